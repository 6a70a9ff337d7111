"""Rewrites stale numerals in place, and no other byte."""

import difflib
import re
import shutil
from pathlib import Path

from site_build.errors import BookError
from site_build.facts.check import CheckedPage
from site_build.facts.numerals import numeral_equals, retyped
from site_build.pages.scan import replace


def update_page(path: Path, checked: CheckedPage) -> str:
    """Mends a page's file and returns the diff. Bounds and claims are the author's to mend."""
    page = checked.page
    edits = sorted(_edits(checked))
    if not edits:
        return ""
    saved = path.read_bytes().decode("utf-8")
    body = saved.removeprefix("\ufeff")
    if re.sub("\r\n?", "\n", body) != page.text:
        raise BookError(f"{page.file} changed while it was being checked; run the check again")
    starts = [len(saved) - len(body), *(end.end() for end in re.finditer("\r\n?|\n", saved))]

    def saved_offset(offset: int) -> int:
        return starts[page.line(offset) - 1] + page.column(offset)

    mended = replace(saved, ((saved_offset(a), saved_offset(b), text) for a, b, text in edits))
    real = path.resolve()
    draft = real.with_name(f".{real.name}.draft")
    draft.write_bytes(mended.encode())
    shutil.copymode(real, draft)
    draft.replace(real)
    before, after = page.text.split("\n"), replace(page.text, edits).split("\n")
    return "\n".join(difflib.unified_diff(before, after, page.file, page.file, n=0, lineterm=""))


def _edits(checked: CheckedPage) -> list[tuple[int, int, str]]:
    text = checked.page.text
    edits = []
    for (start, end, kind), verdict in checked.findings:
        expected = verdict.expected
        if not (expected and expected.rule == "equal" and verdict.problem.startswith("says")):
            continue
        minus = "−" if kind == "prose" and "−" in text else "-"
        new = retyped(text[start:end], expected.value, minus)
        # A number word has no spelling for 250, nor a fraction for an irrational value.
        if new[0].isalpha() == text[start].isalpha() and numeral_equals(new, expected.value):
            bare_exponent = kind == "maths" and text[start - 1] == "^" and len(new) > 1
            edits.append((start, end, f"{{{new}}}" if bare_exponent else new))
    return edits
