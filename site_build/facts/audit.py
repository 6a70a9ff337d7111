"""Holds what is about to be published against what was checked, and marks the numbers in it.

The reader of pages may miss something, and another plugin may add text after it. Either way a
numeral or some TeX is then in the HTML that was not in the passages, and the build fails.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from site_build.errors import BookError
from site_build.facts.check import CheckedPage
from site_build.facts.claim_marks import ENTITY, claim_edits, runs_of
from site_build.facts.find import Numeral, Role
from site_build.facts.line import Line
from site_build.facts.marks import Mark, Marks
from site_build.facts.phrases import Letters
from site_build.facts.raw_tex import raw_tex, raw_tex_fault
from site_build.facts.survey import read_line
from site_build.kit.reading import read_numeral
from site_build.maths.shown import SUBTRACT
from site_build.pages.delimiters import formulas_in_line
from site_build.pages.extension import GENERATED, GENERATED_END
from site_build.pages.html_text import read_html
from site_build.pages.nodes import OBJECT, Formula, Passage, Problem
from site_build.pages.page import Page
from site_build.source.edits import Edit, Span, replace

COUNTING = (Role.COUNTED, Role.RESULT, Role.OPERAND)


def audit_formula(checked: CheckedPage, formula: Formula, typeset: Sequence[str]) -> None:
    """Its digits and their signs must be those that KaTeX typeset."""
    page, read = checked.page, checked.read.survey.digits.get(formula.start, [])
    if read == typeset:
        return
    # What was read as negative may be subtracted for KaTeX. That is the stricter reading.
    missed = Counter(n.replace(SUBTRACT, "−") for n in typeset)
    missed.subtract(n.replace(SUBTRACT, "−") for n in read)
    signs = Counter(n for n in typeset if n[0] == "−") - Counter(read)
    if not (any(missed.values()) or signs):
        return
    rules = [
        e.rule for numeral, e in checked.expectations().items() if numeral.formula == formula.start
    ]
    is_ignored = any(re.search(pattern, formula.tex) for pattern in page.book.ignore)
    if (page.check == "all" or rules) and set(rules) != {"exempt"} and not is_ignored:
        shown, taken = (", ".join(n).replace(SUBTRACT, "− ") or "none" for n in (typeset, read))
        raise BookError(
            f"the numbers typeset ({shown}) are not those that the check read ({taken}); "
            "write them more plainly, or match this formula under `ignore`"
        )


def audit_html(checked: CheckedPage, marks: Marks, html: str) -> tuple[str, list[Problem]]:
    audit = _Audit(checked, marks, html)
    # Where marks meet, one ends before the next starts, and a claim's goes around a numeral's.
    edits = sorted(
        audit.edits(), key=lambda edit: (edit[2] != "</span>", "tb-claim" not in edit[2])
    )
    marked = replace(html, edits).replace(GENERATED, "").replace(GENERATED_END, "")
    return marked, audit.problems


def audit_rewrite(page: Page, before: str, after: str) -> list[Problem]:
    """Numerals and TeX that a plugin added to the article after its audit."""

    def article(html: str) -> list[Passage]:
        return read_html(html[max(html.find("<article"), 0) : html.rfind("</article>")]).passages

    def numerals(passages: list[Passage]) -> Iterator[tuple[Passage, Numeral]]:
        for passage in passages:
            yield from ((passage, n) for n in _numerals(page, passage) if n.role in COUNTING)

    old, new = article(before), article(after)
    old_texts, new_texts = ({" ".join(p.text.split()) for p in side} for side in (old, new))
    gone = [passage for passage in old if " ".join(passage.text.split()) not in new_texts]
    added = [passage for passage in new if " ".join(passage.text.split()) not in old_texts]
    known, had_tex = {_value(n) for _, n in numerals(gone)}, "".join(p.text for p in gone)
    problems = [problem for p in added for problem in _leftover_tex(p, had_tex, 0)]
    unseen = (_unseen(page, p, n, 0) for p, n in numerals(added) if _value(n) not in known)
    return [*problems, *unseen] if page.check == "all" else problems


class _Audit:
    def __init__(self, checked: CheckedPage, marks: Marks, html: str) -> None:
        self.page, self.marks, self.html = checked.page, marks, html
        self.problems: list[Problem] = []
        self.passages = checked.page.document.passages
        survey = checked.read.survey
        self.numerals: dict[int, list[Numeral]] = defaultdict(list)  # In prose, by passage.
        for numeral in (*survey.numerals, *survey.words):
            if numeral.formula is None:
                self.numerals[numeral.passage].append(numeral)
        attributes = (n.text for n in survey.numerals if self.passages[n.passage].is_attribute)
        self.attribute_digits = set(re.findall(r"\d+", " ".join(attributes)))

    def edits(self) -> Iterator[Edit]:
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for number, passage in enumerate(self.passages):
            waiting[passage.text].append(number)
        found: dict[int, Passage] = {}
        altered: list[tuple[Passage, int]] = []  # Each with the last passage found before it.
        last = 0
        for published in read_html(self.html).passages:
            if numbers := waiting.get(published.text):
                last = numbers[0] if published.is_attribute else numbers.popleft()
                found[last] = published
            else:
                altered.append((published, last))
        for number, published in found.items():
            for numeral in self.numerals[number]:
                yield from self._mark(published, numeral.shown, numeral)
        lost = [
            n for n, passage in enumerate(self.passages) if not (n in found or passage.is_attribute)
        ]
        yield from self._altered(altered, lost)
        yield from claim_edits(list(self._claims(found, altered)))

    def _altered(
        self, altered: Sequence[tuple[Passage, int]], lost: Sequence[int]
    ) -> Iterator[Edit]:
        """Text that has changed since it was read may show only the numerals that it had."""
        spare = deque(
            n for number in lost for n in self.numerals[number] if not n.text[0].isalpha()
        )
        had_tex = "".join(self.passages[number].text for number in lost)
        for published, before in altered:
            near = self.passages[before].offset(0) if self.passages else 0
            self.problems += _leftover_tex(published, had_tex, near)
            for numeral in _numerals(self.page, published):
                if published.is_attribute:
                    is_known = self.attribute_digits.issuperset(re.findall(r"\d+", numeral.text))
                    is_known = is_known or published.element == "abbr title"
                elif known := next((n for n in spare if _value(n) == _value(numeral)), None):
                    while spare.popleft() is not known:
                        pass
                    yield from self._mark(published, numeral.shown, known)
                    is_known = True
                else:
                    is_known = False
                if numeral.role in COUNTING and not is_known and self.page.check == "all":
                    self.problems.append(_unseen(self.page, published, numeral, near))

    def _claims(
        self, found: dict[int, Passage], altered: Sequence[tuple[Passage, int]]
    ) -> Iterator[tuple[Span, Mark]]:
        for phrase, mark in self.marks.claims:
            for number, shown in phrase.shown:
                if number in found:
                    places: Iterable[tuple[Passage, Span]] = [(found[number], shown)]
                else:
                    words = self.passages[number].text[shown.start : shown.end]
                    nearest = sorted(altered, key=lambda item: abs(item[1] + 1 - number))
                    places = ((p, span) for p, _ in nearest for span in Letters(p.text).find(words))
                for published, span in islice(places, 1):
                    if not published.is_attribute:
                        yield from ((run, mark) for run in runs_of(self.html, published, span))

    def _mark(self, published: Passage, shown: Span, numeral: Numeral) -> Iterator[Edit]:
        """As much of a numeral as no tag parts from its first digit."""
        attributes = self.marks.numerals.get(numeral)
        if not attributes or published.is_attribute:
            return
        anchors, text = published.anchors, published.text
        digit = next((n for n in range(*shown) if text[n].isalnum()), shown.start)
        piece = bisect_right(anchors, digit, key=lambda anchor: anchor[0])
        start = published.offset(max(shown.start, anchors[piece - 1][0]))
        end = self._end_in_html(
            published, min([shown.end, *(i for i, _ in anchors[piece : piece + 1])])
        )
        yield start, start, f"<span {attributes}>"
        yield end, end, "</span>"

    def _end_in_html(self, published: Passage, index: int) -> int:
        """The place just after the character before an index."""
        last = published.offset(index - 1)
        if entity := ENTITY.match(self.html, last):
            return entity.end()
        if self.html.startswith('<span data-tb-slot="', last):
            return self.html.index("</span>", last) + len("</span>")
        return last if self.html[last] == "<" else last + 1


def _numerals(page: Page, published: Passage) -> list[Numeral]:
    return read_line(Line(published, {}, page.book.decimal_mark), page.book)[0]


def _leftover_tex(published: Passage, known: str, near: int) -> list[Problem]:
    """`known` is the text as it was read, whose dollars were found to be no maths."""
    text = published.text
    typed = (text[formula.start : formula.end] for formula in formulas_in_line(text))
    if tex := next((tex for tex in typed if tex not in known), None):
        return [Problem(near, raw_tex_fault(tex[:30]))]
    return [Problem(near, left[1])] if (left := raw_tex(text)) else []


def _unseen(page: Page, published: Passage, numeral: Numeral, near: int) -> Problem:
    start, end = numeral.shown
    context = " ".join(published.text[max(start - 30, 0) : end + 30].replace(OBJECT, "…").split())
    return Problem(
        max(page.text.find(context[:20], near), near),
        f'the published page shows {numeral.text}, in "{context}", which is not checked: a plugin '
        "or an extension adds it after the check; write it in the page, or match it under `ignore`",
    )


def _value(numeral: Numeral) -> object:
    try:
        return read_numeral(numeral.text)[0], numeral.subtracted
    except ValueError:
        return numeral.text
