"""The fact-check of the real chapter: complete, and able to fail."""

import re
import textwrap

import pytest

from site_build.cli import main
from site_build.facts.check import check_pages, count_checks, judged
from site_build.facts.find import Numeral
from site_build.facts.mending import _digits
from site_build.facts.quotes import read_quotes
from site_build.facts.retype import retyped
from site_build.facts.verdict import UNCOMPARED
from site_build.hosts.unbuilt import read_book
from site_build.kit.reading import read_numeral
from site_build.source.edits import replace
from tests.books import REPOSITORY, copy_chapter, mkdocs, needs_a_build, python, snapshot
from tests.pages import page

pytestmark = needs_a_build


@pytest.fixture(scope="module")
def chapter():
    pages = [one for one in check_pages(*read_book(REPOSITORY)) if one.page.check == "all"]
    assert not [fault for one in pages for fault in one.page.faults]
    return pages


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_under_five_per_cent_of_the_numerals_are_exempt(chapter):
    counts = count_checks(chapter)
    assert counts["exempt"] < 0.05 * (counts["numbers"] + counts["exempt"])


def test_changing_any_checked_numeral_is_caught(chapter):
    """Each paragraph is read again with one digit changed. The code has not changed."""
    changed = 0
    for one in chapter:
        text, blocks = one.page.text, [*one.read.blocks, len(one.page.text)]
        for numeral, verdict, check in one.findings:
            if isinstance(numeral, Numeral) and verdict.expected.rule not in UNCOMPARED:
                start = max(block for block in blocks if block <= check.numerals[0].start)
                end = text.index("-->", check.start) + 3
                edit = nudged(one.page, numeral, verdict.expected)
                mutant = replace(text[start:end], [(edit[0] - start, edit[1] - start, edit[2])])
                mutant = re.sub(r"(?m)^(?::::.*|:(?!alt)\w+:.*)", ".", textwrap.dedent(mutant))
                read = page(mutant, check="marked")
                quotes = read_quotes(read)
                quotes.checks = quotes.checks[-1:]
                result = one.results[one.read.checks.index(check)]
                findings = judged(read, quotes, [result]).findings
                wrong = [v.position for _, v, _ in findings if v.problem]
                assert wrong == [verdict.position], mutant
                changed += 1
    assert changed == count_checks(chapter)["numbers"] > 800


def nudged(read, numeral, expected):
    """The numeral changed by one in its last digit, or moved just past its tolerance."""
    typed, place = read_numeral(numeral.text)
    unit = 10.0**place if place is not None else 1 / typed.denominator
    value = float(typed) + (unit if typed >= 0 else -unit)
    if expected.rule != "equal":
        direction = -1 if expected.rule == "at most" else 1
        value = expected.value + direction * (expected.within + unit)
        value = value if value * expected.value > 0 else expected.value / 4
    if numeral.text[0].isalpha():
        return numeral.start, numeral.start + len(numeral.text), retyped(numeral.text, value)
    return _digits(read, numeral, numeral.text, value)


def test_a_changed_number_or_reward_fails_the_build(tmp_path):
    copy_chapter(tmp_path)
    edit(tmp_path / "docs/planning.md", "20.09", "20.19")
    built = mkdocs(tmp_path, "build")
    assert built.returncode == 1
    assert re.search(r"docs/planning.md:\d+: says 20.19\d*, computed 20.09", built.stdout)
    edit(tmp_path / "docs/planning.md", "20.19", "20.09")
    edit(tmp_path / "chapter_code/worlds/student.py", "[3.0,", "[4.0,")
    checked = python(tmp_path, "chapter_code/check_numbers.py")
    assert checked.returncode == 1 and "says 3, computed 4" in checked.stdout


def test_a_step_cost_that_changes_the_story_leaves_no_false_sum(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(copy_chapter(tmp_path))
    edit(tmp_path / "chapter_code/worlds/grid.py", "-0.04", "-0.2")
    assert main(["check", "--update"]) == 1
    assert "IndexError" not in capsys.readouterr().out
    pages = b"".join(snapshot(tmp_path / "docs").values())
    assert b"$-0.04 / (1 - 0.9) = -0.4$" in pages and b"takes zero sweeps" not in pages


def test_a_new_step_cost_is_listed_and_then_mended(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(copy_chapter(tmp_path))
    before = snapshot(tmp_path / "docs")
    edit(tmp_path / "chapter_code/worlds/grid.py", "-0.04", "-0.05")
    assert main(["check"]) == 1
    stale = r"docs/(\S+):(\d+): says [^\"]"
    listed = set(re.findall(stale, capsys.readouterr().out))
    main(["check", "--update"])
    assert not re.search(stale, capsys.readouterr().out)
    mended = {
        (name, str(number))
        for name, after in snapshot(tmp_path / "docs").items()
        for number, lines in enumerate(
            zip(before[name].split(b"\n"), after.split(b"\n"), strict=True), 1
        )
        if lines[0] != lines[1]
    }
    assert mended == listed and len(listed) >= 5
