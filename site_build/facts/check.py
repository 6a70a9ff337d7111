"""Checks pages: evaluates their comments and judges each numeral, claim and worked sum."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from site_build.book import Book
from site_build.errors import BookError
from site_build.facts.expressions import Expected
from site_build.facts.find import Numeral
from site_build.facts.line import with_comma
from site_build.facts.pairing import paired, problem_in_context, reading
from site_build.facts.phrases import Phrase
from site_build.facts.quotes import Check, PageQuotes, read_quotes
from site_build.facts.repeating import Evaluation
from site_build.facts.sums import Sum
from site_build.facts.verdict import UNCOMPARED, Quote, Verdict, judge, tally
from site_build.jobs.pool import JobFailed, Outcome, Pool
from site_build.pages.page import Page

Results = Sequence[str | Sequence[Sequence[object]]]


class Finding(NamedTuple):
    """A verdict, what it is about, and the comment that gave it."""

    subject: Numeral | Phrase | None
    verdict: Verdict
    check: Check


@dataclass
class CheckedPage:
    page: Page
    read: PageQuotes
    results: Results = ()  # What each comment expects, or why it could not be evaluated.
    findings: list[Finding] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)  # For the script that readers download.
    sums: dict[Sum, str] = field(default_factory=dict)  # Those that were checked, and any problem.

    def styled(self, problem: str) -> str:
        """A mismatch, with the book's own decimal mark."""
        has_comma = self.page.book.decimal_mark == "," and re.match(r'says [^"]', problem)
        return with_comma(problem) if has_comma else problem

    def expectations(self) -> dict[Numeral, Expected]:
        return {
            subject: verdict.expected
            for subject, verdict, _ in self.findings
            if isinstance(subject, Numeral) and verdict.expected
        }


class PendingCheck:
    """A page whose expressions are being evaluated in the background."""

    def __init__(self, page: Page, pool: Pool) -> None:
        self.page, self.read = page, read_quotes(page)
        self.data_files: list[str] = []
        checks = [(check.kind, check.source) for check in self.read.checks]
        self._evaluation = Evaluation(pool, checks) if checks else None

    def finish(self) -> CheckedPage:
        """Waits for the values, and adds each mismatch to the page's faults."""
        try:
            outcome = self._evaluation.outcome() if self._evaluation else Outcome([], {})
        except JobFailed as failure:
            self.page.complain(self.read.checks[failure.step].start, str(failure))
            return CheckedPage(self.page, self.read)
        self.data_files = [name for name in outcome.files_read() if not name.endswith(".py")]
        return judged(self.page, self.read, outcome.value)


def judged(page: Page, read: PageQuotes, results: Results) -> CheckedPage:
    checked = CheckedPage(page, read, results)
    for check, result in zip(read.checks, results, strict=True):
        try:
            if isinstance(result, str):
                raise BookError(result)
            checked.findings += _findings(checked, check, [Expected._make(item) for item in result])
        except BookError as error:
            checked.findings.append(Finding(None, Verdict(0, None, None, str(error)), check))
    for subject, verdict, check in checked.findings:
        if verdict.problem:
            start = subject.start if subject else check.start
            page.complain(start, checked.styled(verdict.problem))
    _check_quoted_digits(checked)
    _check_sums(checked)
    return checked


def check_pages(book: Book, pages: Iterable[Page]) -> list[CheckedPage]:
    with Pool(book) as pool:
        pending = [PendingCheck(page, pool) for page in pages]
        return [check.finish() for check in pending]


def count_checks(pages: Iterable[CheckedPage]) -> dict[str, int]:
    return tally(finding.verdict for page in pages for finding in page.findings)


def _findings(checked: CheckedPage, check: Check, expected: list[Expected]) -> Iterator[Finding]:
    page = checked.page
    subjects: Sequence[Numeral | Phrase]
    if check.phrase:
        subjects, texts = [check.phrase], [check.phrase.text]
    else:
        subjects = numerals = (
            check.numerals if check.is_inline else paired(check.numerals, expected)
        )
        texts = [numeral.text for numeral in numerals]
        if len(numerals) == len(expected):
            texts = list(map(reading, numerals, expected))
    said = list(zip((page.line(subject.start) for subject in subjects), texts, strict=True))
    quote = Quote(*page.source.origin(check.start), check.kind, check.source, said)
    checked.quotes.append(quote)
    for verdict in judge(quote, expected):
        subject = None if verdict.position is None else subjects[verdict.position]
        if isinstance(subject, Numeral) and verdict.expected:
            verdict = verdict._replace(
                problem=problem_in_context(subject, verdict.expected) or verdict.problem
            )
        elif verdict.problem and not verdict.expected and _splits_at_comma(page, check):
            verdict = verdict._replace(
                problem=f'{verdict.problem}; for decimal commas, set `decimal_mark: ","`'
            )
        yield Finding(subject, verdict, check)


def _splits_at_comma(page: Page, check: Check) -> bool:
    typed = page.text[check.numerals[0].start : check.start] if check.numerals else ""
    return page.book.decimal_mark == "." and bool(re.search(r"\d(,|\{,\})\d\d?(?!\d)", typed))


def _check_quoted_digits(checked: CheckedPage) -> None:
    """A claim may quote a numeral that has been updated since, but no other changed digit."""
    if any(finding.subject is None for finding in checked.findings):
        return
    compared = [n for n, item in checked.expectations().items() if item.rule not in UNCOMPARED]
    for check in checked.read.checks:
        if check.phrase and not all(_holds_offset(compared, at) for at in check.phrase.changed):
            checked.page.complain(check.start, f'the text above does not say "{check.phrase.text}"')


def _holds_offset(numerals: Iterable[Numeral], offset: int) -> bool:
    """In the source, TeX may make a numeral somewhat longer than it is shown."""
    return any(
        0 <= offset - n.start < len(n.text) + (8 if len(n.text) > 4 else 0) for n in numerals
    )


def _check_sums(checked: CheckedPage) -> None:
    """A sum with a stale numeral is not reported as well."""
    page, expected = checked.page, checked.expectations()
    stale = {
        subject
        for subject, verdict, _ in checked.findings
        if verdict.problem and isinstance(subject, Numeral)
    }
    for worked in checked.read.survey.sums:
        is_marked = any(numeral in expected for numeral in worked.numerals)
        if (page.check == "all" or is_marked) and stale.isdisjoint(worked.numerals):
            checked.sums[worked] = problem = worked.problem(expected)
            if problem:
                page.complain(worked.right.numerals[0].start, problem)
