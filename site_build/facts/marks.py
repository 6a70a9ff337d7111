"""What a reader sees of the fact-check: a line that counts it, and a mark on each number."""

from collections import defaultdict
from typing import NamedTuple

from site_build.errors import distinct
from site_build.facts.check import CheckedPage, count_checks
from site_build.facts.find import Numeral, Role
from site_build.facts.notes import FactNote, Note, SumNote
from site_build.facts.phrases import Phrase
from site_build.facts.verdict import UNCOMPARED
from site_build.kit.html import Html, tag
from site_build.kit.numerals import counted
from site_build.source.edits import Span

IN_SUMS = (Role.RESULT, Role.OPERAND)


class Mark(NamedTuple):
    """A problem, or else a computed value and the number of the note that explains it."""

    problem: str = ""
    value: str = ""
    note: int = 0


class Marks:
    """The marks on a page. Those of numerals are written out as attributes."""

    def __init__(self, checked: CheckedPage) -> None:
        self.notes: list[Note] = []
        self.claims: list[tuple[Phrase, Mark]] = []
        numerals = self._sums(checked)
        values = defaultdict(set)  # That each expression gave.
        for given in checked.expectations().values():
            values[given.source].add(given.value)
        for subject, (_, _, expected, problem), _ in checked.findings:
            if subject and problem:
                mark = Mark(problem)
            elif subject and expected and expected.rule not in UNCOMPARED:
                note = FactNote(expected, subject.text, len(values[expected.source]) > 1)
                is_claim = expected.rule == "claim"
                mark = self._noted("True" if is_claim else f"{expected.value:z.12g}", note)
            else:
                continue
            if isinstance(subject, Phrase):
                self.claims.append((subject, mark))
            else:
                numerals[subject] = mark
        if checked.page.check == "all":
            numerals |= dict.fromkeys(checked.read.unmarked, Mark("not checked"))
        self.numerals = {numeral: attributes_of(mark) for numeral, mark in numerals.items()}
        self.in_maths: dict[int, list[tuple[Span, str]]] = defaultdict(list)  # By formula.
        for numeral, attributes in self.numerals.items():
            if numeral.formula is not None:
                self.in_maths[numeral.formula].append((numeral.shown, attributes))

    def _sums(self, checked: CheckedPage) -> dict[Numeral, Mark]:
        marks: dict[Numeral, Mark] = {}
        for worked, problem in checked.sums.items():
            for side, other in ((worked.left, worked.right), (worked.right, worked.left)):
                first = side.numerals[0]
                if problem and side is worked.right:
                    marks[first] = Mark(problem)
                elif first.role is Role.RESULT and not problem and first not in marks:
                    marks[first] = self._noted(other.value, SumNote(other.value))
        return marks

    def _noted(self, value: str, note: Note) -> Mark:
        self.notes.append(note)
        return Mark(value=value.replace("-", "−"), note=len(self.notes) - 1)


def attributes_of(*marks: Mark) -> str:
    """Of an element that bears one mark or several."""
    if problems := [mark.problem for mark in marks if mark.problem]:
        element = tag("span", data_wrong=True, title="; ".join(problems))
    else:
        notes = " ".join(str(mark.note) for mark in marks)
        element = tag("span", data_fact=marks[0].value, data_note=notes)
    return element.removeprefix("<span ").removesuffix("></span>")


def note_under_title(checked: CheckedPage) -> Html | None:
    """The count of checks or, in a draft, the faults."""
    page = checked.page
    if not page.faults:
        return _checked_line(checked)
    items = (
        tag(
            "li",
            f"Line {fault.line}: {fault.message}" if fault.file == page.source.file else str(fault),
        )
        for fault in distinct(page.faults)
    )
    return tag(
        "div", tag("strong", "This page will not build"), tag("ul", items), class_="tb-faults"
    )


def _checked_line(checked: CheckedPage) -> Html | None:
    counts = count_checks([checked])
    parts = [
        counted(counts[f"{noun}s"], noun) for noun in ("number", "claim") if counts[f"{noun}s"]
    ]
    sentences = [f"{' and '.join(parts)} on this page checked against the code."] if parts else []
    if checked.sums:
        sentences.append(f"{counted(len(checked.sums), 'sum')} recomputed.")
    if not sentences:
        return None
    if left_out := _left_out(checked):
        sentences.append(f"Not checked: {', '.join(left_out)}.")
    return tag(
        "div",
        tag("span", " ".join(sentences)),
        tag(
            "button",
            "Show",
            type="button",
            role="switch",
            aria_checked=False,
            aria_label="Show the checked numbers and claims",
            hidden=True,
        ),
        tag("p", "Choose a marked number or phrase to see how it was checked."),
        class_="tb-checked",
    )


def _left_out(checked: CheckedPage) -> list[str]:
    expected = checked.expectations()
    summed = {numeral for worked in checked.sums for numeral in worked.numerals}
    unmarked = exempt = quiet = 0
    for numeral in checked.read.survey.numerals:
        rule = expected[numeral].rule if numeral in expected else ""
        if rule == "exempt":
            exempt += 1
        elif rule not in ("", *UNCOMPARED) or (numeral in summed and numeral.role in IN_SUMS):
            continue
        elif numeral.role in (Role.COUNTED, *IN_SUMS):
            unmarked += 1
        else:
            quiet += numeral.role is not Role.NAME
    kinds = [
        (unmarked, counted(unmarked, "unmarked number")),
        (exempt, f"{exempt:,} exempt"),
        (quiet, f"{quiet:,} in references, names or algebra"),
    ]
    return [words for count, words in kinds if count]
