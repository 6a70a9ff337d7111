"""The fact-check of the real chapter: complete, and able to fail."""

import re

import pytest

from site_build.book import load_book
from site_build.cli import main
from site_build.facts.check import check_book, count_checks
from site_build.facts.numerals import retyped
from site_build.facts.quotes import read_quotes
from site_build.facts.verdict import judge
from site_build.kit.reading import read_numeral
from site_build.pages.page import Page
from tests.books import REPOSITORY, copy_chapter, mkdocs, python, snapshot


@pytest.fixture(scope="module")
def chapter():
    pages = [one for one in check_book(load_book(REPOSITORY)) if one.page.checked]
    assert not [fault for one in pages for fault in one.page.faults]
    return pages


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_under_five_per_cent_of_the_numerals_are_exempt(chapter):
    counts = count_checks(chapter)
    assert counts["exempt"] < 0.05 * (counts["numbers"] + counts["exempt"])


def nudged(text, expected):
    """The numeral changed by one in its last digit, or moved just past its tolerance."""
    typed, place = read_numeral(text)
    unit = 10.0**place if place is not None else 1 / typed.denominator
    if expected.rule == "equal":
        return retyped(text, float(typed) + unit)
    direction = -1 if expected.rule == "at most" else 1
    return retyped(text, expected.value + direction * (expected.within + unit))


def test_changing_any_checked_numeral_is_caught(chapter):
    changed = 0
    for one in chapter:
        text = one.page.text
        expected = {place: v.expected for place, v in one.findings}
        original = read_quotes(one.page)
        for index, places in enumerate(original.places):
            values = [expected[place] for place in places]
            for position, ((start, end, _), value) in enumerate(zip(places, values, strict=True)):
                if value.rule in ("claim", "exempt", "passed over"):
                    continue
                # The page is read again from its changed Markdown. The code has not changed.
                mutant = text[:start] + nudged(text[start:end], value) + text[end:]
                quote = read_quotes(Page("a", "a", mutant)).quotes[index]
                assert [v.position for v in judge(quote, values) if v.problem] == [position], quote
                changed += 1
    assert changed == count_checks(chapter)["numbers"] > 800


def test_a_changed_number_or_reward_fails_the_build(tmp_path):
    copy_chapter(tmp_path)
    edit(tmp_path / "docs/planning.md", "20.09", "20.19")
    built = mkdocs(tmp_path, "build")
    assert built.returncode == 1
    assert re.search(r"docs/planning.md:\d+: says 20.19\d*, computed 20.09", built.stdout)
    edit(tmp_path / "docs/planning.md", "20.19", "20.09")
    edit(tmp_path / "chapter_code/worlds/student.py", "(3.0,", "(4.0,")
    checked = python(tmp_path, "chapter_code/check_numbers.py")
    assert checked.returncode == 1 and "says 3, computed 4" in checked.stdout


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
