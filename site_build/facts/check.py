"""Checks pages: evaluates their comments and judges each numeral and claim."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from site_build.book import Book
from site_build.errors import Fault
from site_build.facts.expressions import Expected
from site_build.facts.quotes import PageQuotes, read_quotes
from site_build.facts.verdict import Verdict, judge, tally
from site_build.jobs.pool import JobFailed, Outcome, Pool
from site_build.pages.page import Page, read_pages
from site_build.pages.scan import Span


class Finding(NamedTuple):
    """A verdict, and the place in the page that it is about."""

    place: Span
    verdict: Verdict


@dataclass
class CheckedPage:
    page: Page
    findings: list[Finding]


class PendingCheck:
    """A page whose expressions are being evaluated in the background."""

    def __init__(self, page: Page, pool: Pool) -> None:
        self.read: PageQuotes = read_quotes(page)
        self.data_files: list[str] = []
        checks = [(quote.kind, quote.source) for quote in self.read.quotes]
        target = "site_build.facts.evaluate:evaluate_checks"
        self._job = pool.submit(target, pool.book.code, checks) if checks else None

    def finish(self) -> CheckedPage:
        """Waits for the values, and adds each mismatch to the page's faults."""
        page = self.read.page
        findings = list(self._findings())
        page.faults += [Fault(page.file, v.line, v.problem) for _, v in findings if v.problem]
        unchecked = Verdict(0, None, None, "not checked")
        return CheckedPage(page, findings + [Finding(p, unchecked) for p in self.read.unaccounted])

    def _findings(self) -> Iterator[Finding]:
        quotes, nowhere = self.read.quotes, Span(0, 0)
        try:
            outcome = self._job.result() if self._job else Outcome([], {})
        except JobFailed as failure:
            yield Finding(nowhere, Verdict(quotes[failure.step].line, None, None, str(failure)))
            return
        self.data_files = [name for name in outcome.files_read() if not name.endswith(".py")]
        for quote, places, result in zip(quotes, self.read.places, outcome.value, strict=True):
            if isinstance(result, str):
                yield Finding(nowhere, Verdict(quote.line, None, None, result))
                continue
            for verdict in judge(quote, [Expected(*item) for item in result]):
                yield Finding(
                    nowhere if verdict.position is None else places[verdict.position], verdict
                )


def check_book(book: Book) -> list[CheckedPage]:
    with Pool(book) as pool:
        pending = [PendingCheck(page, pool) for page in read_pages(book)]
        return [check.finish() for check in pending]


def count_checks(pages: Iterable[CheckedPage]) -> dict[str, int]:
    return tally(verdict for page in pages for _, verdict in page.findings)
