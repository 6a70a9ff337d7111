"""What Show tells a reader about each mark. The page fetches it, and then the code, on request."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from site_build.facts.check import PendingCheck
from site_build.facts.explanation import Explanation
from site_build.facts.expressions import Expected
from site_build.facts.line import with_comma
from site_build.jobs.pool import JobFailed, Pool
from site_build.kit.html import Child, Html, join, tag
from site_build.kit.reading import read_numeral
from site_build.pages.assets import Assets

MOST_SENTENCES = 3
LEADS = {
    "same": "What it is:",
    "part": "It is taken from:",
    "count": "It counts:",
    "uses": "It is worked out using:",
}


class FactNote(NamedTuple):
    expected: Expected
    typed: str
    is_one_of_several: bool = False  # Its expression gave other values too.


class SumNote(NamedTuple):
    value: str


Note = FactNote | SumNote


class PendingNotes:
    """A page whose expressions are being explained in the background."""

    def __init__(self, pending: PendingCheck, pool: Pool) -> None:
        self._page = pending.page
        checks = [(check.kind, check.source) for check in pending.read.checks]
        target = "site_build.facts.explain:explain_checks"
        self._job = pool.submit(target, pool.book.code, checks) if checks else None

    def publish(self, notes: list[Note], assets: Assets) -> str:
        """Adds the two files, and gives the Markdown that tells web/show.js of them."""
        if not notes:
            return ""
        explained = self._explained()
        # Notes share listings, so each holds only their numbers.
        listings: dict[tuple[str, str], int] = defaultdict(lambda: len(listings))
        written: list[tuple[Html, list[int]]] = []
        for note in notes:
            if isinstance(note, SumNote):
                written.append((self._about_sum(note), []))
                continue
            found = explained.get(note.expected.source)
            code = [("The check", found.expression)] if found else []
            if found and self._page.book.show_code:
                code += [(file, source) for file, source in found.functions]
            written.append((self._about_fact(note, found), [listings[part] for part in code]))
        files = {"notes": written, "code": [_listing(*part) for part in listings]}
        urls: dict[str, object] = {
            f"data_fact_{name}": assets.publish("facts", name, ".json", json.dumps(content))
            for name, content in files.items()
        }
        return f"\n\n{assets.block(tag('div', urls, hidden=True))}\n"

    def _explained(self) -> dict[str, Explanation]:
        try:
            found = self._job.result().value if self._job else {}
        except JobFailed:  # The check itself reports code that cannot be imported.
            return {}
        return {source: Explanation._make(fields) for source, fields in found.items()}

    def _about_sum(self, note: SumNote) -> Html:
        return join(
            tag("strong", "The sum gives ", self._shown(note.value)),
            tag("p", "The arithmetic on the other side of the sign was done again, and agrees."),
        )

    def _about_fact(self, note: FactNote, found: Explanation | None) -> Html:
        return join(tag("strong", self._result(note)), _meaning(note, found) if found else None)

    def _result(self, note: FactNote) -> Iterator[Child]:
        value, rule, within = note.expected[:3]
        if rule == "claim":
            yield "The code confirms these words"
            return
        yield "The code gives "
        scale, unit = (100, "%") if _is_share(note) else (1, "")
        yield self._shown(_digits(value * scale)), unit
        if rule == "about":
            yield ", which is within ", self._shown(_digits(within * scale)), unit, " of this"
        elif rule != "equal":
            yield f", which is {rule} this"

    def _shown(self, number: str) -> Child:
        number = with_comma(number) if self._page.book.decimal_mark == "," else number
        digits, _, power = number.partition("e")
        scale = [" × 10", tag("sup", str(int(power)).replace("-", "−"))] if power else []
        return digits.replace("-", "−"), scale


def _digits(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) and abs(value) < 10**30 else f"{value:z,.12g}"


def _is_share(note: FactNote) -> bool:
    """Whether a percentage stands for the value itself, as 50% does for 0.5."""
    if "%" not in note.typed:
        return False
    typed, value = float(read_numeral(note.typed)[0]), note.expected.value
    return abs(value - typed) < abs(value / 100 - typed)


def _meaning(note: FactNote, found: Explanation) -> Html:
    if not found.sentences:
        names = [tag("code", name) for name in found.names[:MOST_SENTENCES]]
        using = [" It uses ", Html(", ".join(names)), "."] if names else []
        return tag("p", "The book's code does not describe this in words.", using)
    if note.expected.rule == "claim":
        lead = "What was checked:" if found.relation == "same" else "It was checked using:"
    elif note.is_one_of_several:
        lead = "It is one of several numbers from:"
    else:
        lead = LEADS[found.relation]
    first, *others = sentences = [_prose(text) for text in found.sentences[:MOST_SENTENCES]]
    if others:
        return join(tag("p", tag("span", lead)), tag("ul", (tag("li", one) for one in sentences)))
    outcome = [" ", tag("span", "It found:"), f" {found.outcome}."] if found.outcome else []
    return tag("p", tag("span", lead), " ", first, outcome)


def _prose(sentence: str) -> Html:
    """Text, but for `code`."""
    parts = re.split(r"`+([^`]+)`+", sentence)
    return join(tag("code", part) if n % 2 else part for n, part in enumerate(parts))


def _listing(title: str, highlighted: str) -> Html:
    code = tag("div", tag("pre", tag("code", Html(highlighted))), class_="highlight")
    return join(tag("div", title, class_="tb-code-title"), code)
