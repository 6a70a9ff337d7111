"""Rewrites stale numerals in place, and no other byte."""

import difflib
import re
import shutil
from pathlib import Path

from site_build.errors import BookError
from site_build.facts.check import CheckedPage
from site_build.facts.find import find_numerals, find_words, readable_text, said_at, surroundings
from site_build.facts.numerals import retyped
from site_build.facts.verdict import Verdict
from site_build.kit.reading import numeral_equals, read_numeral
from site_build.pages.page import Page
from site_build.pages.scan import Span, replace

Edit = tuple[int, int, str]
MISREADINGS = (-1, 100, 1e-3, 1e-6)


def update_page(path: Path, checked: CheckedPage) -> str:
    """Mends a page's file and returns the diff. Bounds and claims are the author's to mend."""
    page = checked.page
    edits = _edits(checked) if page.faults else []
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


def _edits(checked: CheckedPage) -> list[Edit]:
    """Only the edits that read back as one numeral in the same place: [2,3] must not be [3,100]."""
    page = checked.page
    found = (_edit(page.text, place, verdict) for place, verdict in checked.findings)
    edits = sorted(filter(None, found))
    mended = Page(page.name, page.file, replace(page.text, edits))
    readable = readable_text(mended)
    numerals = [*find_numerals(mended, readable), *find_words(readable, 0, len(readable))]
    places, shift, safe = {numeral[:2] for numeral in numerals}, 0, []
    for start, end, new in edits:
        brace = new.startswith("{")
        if (start + shift + brace, start + shift + len(new) - brace) in places:
            safe.append((start, end, new))
        shift += len(new) - (end - start)
    return safe


def _edit(text: str, place: Span, verdict: Verdict) -> Edit | None:
    expected = verdict.expected
    if not (expected and expected.rule == "equal" and verdict.problem.startswith("says")):
        return None
    (start, end, kind), value = place, expected.value
    sign, scale = surroundings(text, place)
    old = said_at(text, place)
    # A number that is right but for its sign or unit was more likely misread than left stale.
    if read_numeral(old)[0] and any(numeral_equals(old, value * f) for f in MISREADINGS):
        return None
    new = retyped(old, value, "−" if kind == "prose" and "−" in text else "-")
    if not (new[0].isalpha() == old[0].isalpha() and numeral_equals(new, value)):
        return None
    if not new.startswith(sign) or re.match(r"(st|nd|rd|th)\b", text[end : end + 3]):
        return None
    new = new.removeprefix(sign).removesuffix(scale)
    bare = kind == "maths" and re.search(
        r"(\^|\\sqrt|\\[dt]?frac\w?)\s*\Z", text[max(0, start - 9) : start]
    )
    return start, end, f"{{{new}}}" if bare and len(new) > 1 else new
