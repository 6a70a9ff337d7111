"""All the numerals, number words and worked sums that a page shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from site_build.book import Book
from site_build.facts.algebra import mark_algebra
from site_build.facts.find import Numeral, find_numerals, find_words, signed_digits
from site_build.facts.find_sums import find_sums
from site_build.facts.line import Line
from site_build.facts.raw_tex import raw_tex
from site_build.facts.structure import mark_structure, own_references
from site_build.facts.sums import Sum
from site_build.pages.nodes import Problem
from site_build.pages.page import Page
from site_build.source.edits import around


@dataclass
class Survey:
    numerals: list[Numeral] = field(default_factory=list)  # In the order of the source.
    words: list[Numeral] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    digits: dict[int, list[str]] = field(default_factory=dict)  # Of each formula, for the audit.
    problems: list[Problem] = field(default_factory=list)


def survey(page: Page) -> Survey:
    found, document = Survey(), page.document
    if not document.problems:  # An unclosed delimiter leaves TeX too, and has been reported.
        found.problems += _leftover_tex(page)
    if page.check == "all" or any(comment.is_check for comment in document.comments):
        _add_numerals(page, found)
    if page.check == "all":
        found.problems += _lost_numbers(page)
    return found


def read_line(
    line: Line, book: Book, references: Sequence[str] = ()
) -> tuple[list[Numeral], list[Sum]]:
    """The numerals of a line, each with its role, and its sums."""
    numerals = list(find_numerals(line))
    if numerals:
        mark_algebra(line, numerals)
        mark_structure(line, numerals, book.ignore, references)
    return numerals, list(find_sums(line, numerals))


def _add_numerals(page: Page, found: Survey) -> None:
    maths = page.maths.formulas
    formulas = {f.start: (f, maths[f.start]) for f in page.document.formulas if f.start in maths}
    references = own_references(page.document.passages, maths.values())
    for number, passage in enumerate(page.document.passages):
        line = Line(passage, formulas, page.book.decimal_mark)
        (numerals, sums), words = read_line(line, page.book, references), list(find_words(line))
        for numeral in (*numerals, *words):
            numeral.passage = number
            if numeral.formula is not None:
                digits = found.digits.setdefault(numeral.formula, [])
                if not around(numeral.shown.start, maths[numeral.formula].shown.names):
                    digits += signed_digits(numeral, line)
        found.numerals += numerals
        found.words += words
        found.sums += sums
    found.numerals.sort(key=lambda numeral: numeral.start)
    found.words.sort(key=lambda word: word.start)


def _leftover_tex(page: Page) -> Iterator[Problem]:
    for passage in page.document.passages:
        if left := raw_tex(passage.text):
            # Markup before it moves it further on in the source.
            index, near = left[0], passage.offset(left[0])
            at = page.text.find(passage.text[index : index + 3], near, near + 2000)
            yield Problem(max(at, near), left[1])


def _lost_numbers(page: Page) -> Iterator[Problem]:
    """A sentence that opens with "99." becomes the first item of a list."""
    items = page.document.list_numbers
    numbers = [int(page.text[start:end][:18]) for start, end in items]
    typed = set(numbers)
    for (start, _), number in zip(items, numbers, strict=True):
        if number > 1 and not typed & {number - 1, number + 1}:
            yield Problem(
                start,
                f'Markdown takes "{number}." at the start of a line for the number of a list item, '
                f"so it is neither shown as typed nor checked; write `{number}\\.` or reword it",
            )
