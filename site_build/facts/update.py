"""Rewrites stale numerals in place, and no other byte. What could become false is left."""

import difflib
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace as changed
from pathlib import Path

from site_build.errors import BookError, Fault
from site_build.facts.check import CheckedPage, Finding, judged
from site_build.facts.find import Numeral
from site_build.facts.mending import LeftAlone, mended, swapped
from site_build.facts.quotes import read_quotes
from site_build.pages.page import Page
from site_build.source.edits import Edit, replace

Reasons = dict[Numeral, str]
MOST_REREADINGS = 5


def update_pages(pages: Sequence[CheckedPage], folder: Path) -> tuple[list[str], dict[Fault, str]]:
    """Mends the files. Gives their diffs, and why each other stale number was left."""
    by_file: dict[str, set[tuple[int, Edit]]] = defaultdict(set)
    saved: dict[str, str] = {}
    left: dict[Fault, str] = {}
    for checked in pages:
        source = checked.page.source
        edits, reasons = _safe_edits(checked)
        for start, end, new in edits:
            (file, line), column = source.origin(start), source.saved_column(start) or 0
            by_file[file].add((line, (column, column + end - start, new)))
            saved[file] = source.saved[file]
        for subject, verdict, _ in checked.findings:
            if isinstance(subject, Numeral) and subject in reasons:
                left[Fault(*source.origin(subject.start), checked.styled(verdict.problem))] = (
                    reasons[subject]
                )
    return [_rewrite(folder, file, saved[file], by_file[file]) for file in sorted(by_file)], left


def _safe_edits(checked: CheckedPage) -> tuple[list[Edit], Reasons]:
    """Reads the page again as it would be, and takes back each edit that does harm."""
    stale = [finding for finding in checked.findings if _is_stale(finding)]
    reasons = dict.fromkeys(
        swapped(stale), "it fits another expression of the comment, so check their order"
    )
    edits: dict[Numeral, Edit] = {}
    for numeral, verdict, _ in stale:
        if isinstance(numeral, Numeral) and verdict.expected and numeral not in reasons:
            try:
                edits[numeral] = mended(checked.page, numeral, verdict.expected)
            except LeftAlone as reason:
                reasons[numeral] = str(reason)
    for _ in range(MOST_REREADINGS):
        harm = dict(_harm(checked, edits)) if edits else {}
        if not harm:
            return list(edits.values()), reasons
        reasons |= harm
        edits = {numeral: edit for numeral, edit in edits.items() if numeral not in harm}
    return [], reasons


def _is_stale(finding: Finding) -> bool:
    """Bounds, `about` and claims are the author's to mend."""
    expected = finding.verdict.expected
    return bool(
        expected and expected.rule == "equal" and finding.verdict.problem.startswith("says")
    )


def _harm(checked: CheckedPage, edits: dict[Numeral, Edit]) -> Iterator[tuple[Numeral, str]]:
    page = checked.page
    draft = Page(
        changed(page.source, text=replace(page.text, edits.values())), page.book, page.parser
    )
    read = read_quotes(draft)
    misread = "the new number would read as something else here"
    if len(read.checks) != len(checked.read.checks):
        yield from dict.fromkeys(edits, misread).items()
        return
    again = judged(draft, read, checked.results)
    before: dict[Numeral, Numeral] = {}
    for old, new in zip(checked.read.checks, read.checks, strict=True):
        if len(old.numerals) == len(new.numerals):
            before |= zip(new.numerals, old.numerals, strict=True)
    problems = {
        before.get(subject): verdict.problem
        for subject, verdict, _ in again.findings
        if isinstance(subject, Numeral) and verdict.expected
    }
    for numeral in edits:
        if numeral not in problems:
            yield numeral, misread
        elif problems[numeral]:
            yield numeral, f"then it {problems[numeral]}"
    expected = again.expectations()
    for worked in read.survey.sums:
        # A stale numeral that stays is a fault already, but the sum must not be half new.
        if problem := worked.problem(expected):
            touched = (before.get(numeral) for numeral in worked.numerals)
            yield from ((n, f"then {problem}") for n in touched if n and n in edits)


def _rewrite(folder: Path, file: str, text: str, edits: set[tuple[int, Edit]]) -> str:
    path = (folder / file).resolve()
    saved = path.read_bytes().decode("utf-8")
    body = saved.removeprefix("\ufeff")
    if re.sub("\r\n?", "\n", body) != text:
        raise BookError(f"{file} changed while it was being checked; run the check again")
    starts = [len(saved) - len(body), *(end.end() for end in re.finditer("\r\n?|\n", saved))]
    placed = (
        (starts[line - 1] + a, starts[line - 1] + b, new) for line, (a, b, new) in sorted(edits)
    )
    new = replace(saved, placed)
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_bytes(new.encode())
        shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    before, after = (
        re.split("\r\n?|\n", version.removeprefix("\ufeff")) for version in (saved, new)
    )
    return "\n".join(difflib.unified_diff(before, after, file, file, n=0, lineterm=""))
