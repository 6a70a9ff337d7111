"""What a reader sees of the fact-check: a line that counts it, and a mark on each number."""

from collections import defaultdict

from site_build.errors import distinct
from site_build.facts.check import CheckedPage, count_checks
from site_build.facts.find import Numeral, Role
from site_build.facts.phrases import Phrase
from site_build.facts.verdict import UNCOMPARED, Verdict
from site_build.kit.html import Html, tag
from site_build.kit.numerals import counted
from site_build.pages.edits import Span

IN_SUMS = (Role.RESULT, Role.OPERAND)


class Marks:
    """The attributes of each mark on a page."""

    def __init__(self, checked: CheckedPage) -> None:
        self.numerals: dict[Numeral, str] = {}
        self.claims: list[tuple[Phrase, str]] = []
        for worked, problem in checked.sums.items():
            for side, other in ((worked.left, worked.right), (worked.right, worked.left)):
                if problem and side is worked.right:
                    self.numerals[side.numerals[0]] = _wrong(problem)
                elif side.numerals[0].role is Role.RESULT and not problem:
                    self.numerals.setdefault(side.numerals[0], _fact(other.value, other.text))
        for subject, verdict, _ in checked.findings:
            if subject and (attributes := _attributes(verdict)):
                if isinstance(subject, Phrase):
                    self.claims.append((subject, attributes))
                else:
                    self.numerals[subject] = attributes
        if checked.page.check == "all":
            self.numerals |= dict.fromkeys(checked.read.unmarked, _wrong("not checked"))
        self.in_maths: dict[int, list[tuple[Span, str]]] = defaultdict(list)  # By formula.
        for numeral, attributes in self.numerals.items():
            if numeral.formula is not None:
                self.in_maths[numeral.formula].append((numeral.shown, attributes))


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
            aria_label="Show the checked numbers",
            hidden=True,
        ),
        tag("div", tag("strong"), tag("code"), class_="tb-fact-panel", role="status", hidden=True),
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


def _attributes(verdict: Verdict) -> str:
    expected = verdict.expected
    if verdict.problem:
        return _wrong(verdict.problem)
    if expected is None or expected.rule in UNCOMPARED:
        return ""
    return _fact("True" if expected.rule == "claim" else f"{expected.value:z.12g}", expected.source)


def _fact(value: str, source: str) -> str:
    return _written(data_fact=value.replace("-", "−"), data_source=source)


def _wrong(problem: str) -> str:
    return _written(data_wrong=True, title=problem)


def _written(**attributes: object) -> str:
    return tag("span", attributes).removeprefix("<span ").removesuffix("></span>")
