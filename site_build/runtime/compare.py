"""Decides whether a result in the browser really differs from the build's, and says how."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from html import unescape
from importlib.metadata import version
from itertools import takewhile, zip_longest
from platform import python_version

from site_build.jobs.pool import JobFailed, Pool
from site_build.runtime.probes import Probe
from site_build.runtime.wheels import PINS, PYTHON_VERSION

DIFFERS = "the browser disagrees with the build"
NATIVE = "site_build.runtime.native:native_results"
NUMBER = re.compile(r"[-−]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d*)?(?:[eE][-+]?\d{1,3}(?!\d))?")
TOKEN = re.compile(rf"{NUMBER.pattern}(?: × 10[⁻⁰¹²³⁴-⁹]+)?|[^\W\d]+|\S")
# These differ, but tell the reader nothing else.
INCIDENTAL = re.compile(r"0x[0-9a-fA-F]+|, dtype=u?int(?:32|64)|(?<=int)(?:32|64)")
SUPERSCRIPTS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
LONG = re.compile(r"[1-9][\d,]{7}")
NOISE, NOISE_AT_ZERO = Decimal("1e-5"), Decimal("1e-12")  # The first allows for float32.
CONTEXT = 60


def differences(pool: Pool, results: Sequence[tuple[Probe, str]]) -> dict[str, str]:
    """By label, the first of these results from the browser that the build would never give."""
    by_label: dict[str, list[tuple[Probe, str]]] = defaultdict(list)
    for probe, result in results:
        by_label[probe.label].append((probe, result))
    jobs = {
        label: [pool.submit(NATIVE, [p[1:3] for p, _ in found], fast) for fast in (False, True)]
        for label, found in by_label.items()
    }
    messages = {}
    for label, (first, second) in jobs.items():
        try:
            runs = zip(by_label[label], first.result().value, second.result().value, strict=True)
        except JobFailed as failure:
            messages[label] = f"{DIFFERS}, and the build could not run it again: {failure}"
            continue
        found = (_message(p, got, a[0], b[0], a[1]) for (p, got), a, b in runs)
        if message := next(filter(None, found), ""):
            messages[label] = message
    return messages


def first_difference(
    browser: str, native: str, again: str, is_random: bool = False
) -> tuple[str, str] | None:
    """The build's text and the browser's, around it. What differs in `again` is not compared.

    Random output may be the same twice by luck, so there only long numbers are.
    """
    texts = [INCIDENTAL.sub("", text) for text in (browser, native, again)]
    theirs, ours, others = ([*TOKEN.finditer(text)] for text in texts)
    if len(ours) != len(others):  # Only their common start is sure.
        pairs = takewhile(lambda pair: pair[0][0] == pair[1][0], zip(ours, others, strict=False))
        ours = ours[: len(list(pairs))]
        theirs, others = theirs[: len(ours)], ours
    for their, our, other in zip_longest(theirs, ours, others):
        if is_random and not (our and len(theirs) == len(ours) and LONG.search(our[0])):
            continue
        if not (their and our) or (our[0] == other[0] and not _agree(their[0], our[0])):
            return _around(texts[1], our), _around(texts[0], their)
    return None


def _message(probe: Probe, browser: str, native: str, again: str, is_random: bool) -> str:
    is_widget = probe.target.endswith(":respond")
    texts = [_view(text) if is_widget else text for text in (browser, native, again)]
    if not (found := first_difference(texts[0], texts[1], texts[2], is_random)):
        return ""
    event = json.loads(probe.argument) if is_widget else {"name": ":"}
    when = "" if event["name"].startswith(":") else f" after `{event['name']}`"
    return (
        f"{DIFFERS}{when}: the page shows `{found[0]}`, but readers would get `{found[1]}`. "
        + _likely_cause(texts[0], texts[1])
    )


def _view(reply: str) -> str:
    """What a reader sees of a widget's reply. Its state may spell noise in any way."""
    fields = json.loads(reply)
    return unescape(" ".join(fields.get(key, "") for key in ("html", "status", "notice")))


def _agree(one: str, other: str) -> bool:
    """Numbers that are not whole may differ by noise, or by how that rounds in the last digit."""
    if one == other or not (NUMBER.match(one) and NUMBER.match(other)):
        return one == other
    a, b = (Decimal(n.replace(" × 10", "e").translate(SUPERSCRIPTS)) for n in (one, other))
    if not re.search("[.eE×]", one + other):
        return a == b
    place = min(int(number.as_tuple().exponent) for number in (a, b))
    last_digit = Decimal(1).scaleb(place) if place < 0 else Decimal(0)
    return abs(a - b) <= max(NOISE * max(abs(a), abs(b)), NOISE_AT_ZERO, last_digit)


def _around(text: str, token: re.Match[str] | None) -> str:
    start, end = token.span() if token else (len(text.rstrip()),) * 2
    before = text[max(start - CONTEXT, 0) : start].rpartition("\n")[2]
    return (before + text[start : end + CONTEXT].partition("\n")[0]).strip()


def _likely_cause(browser: str, native: str) -> str:
    theirs, ours = TOKEN.findall(browser), TOKEN.findall(native)
    if any(len(re.sub(r"\D", "", n)) > 9 and "." not in n for n in set(ours) ^ set(theirs)):
        return "NumPy's integers have 32 bits there unless asked: pass dtype=np.int64"
    if sorted(theirs) == sorted(ours):
        return "The order of a set differs there: sort it"
    pinned = re.findall(r"^numpy==([\w.]+)", PINS.read_text(encoding="utf-8"), re.MULTILINE)[0]
    return (
        f"The browser has Python {PYTHON_VERSION}, NumPy {pinned} and 32-bit integers, and the "
        f"build {python_version()} and {version('numpy')}; or rounding has tipped the result"
    )
