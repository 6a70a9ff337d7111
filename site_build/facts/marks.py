"""What a reader sees of the fact-check: a line that counts it, and a mark on each number."""

from site_build.facts.check import CheckedPage, count_checks
from site_build.facts.verdict import Verdict
from site_build.kit.html import Html, tag
from site_build.kit.numerals import counted


def mark_attributes(verdict: Verdict) -> str:
    """The attributes of a numeral's or a claim's mark; none if it needs no mark."""
    expected = verdict.expected
    attributes: dict[str, object]
    if verdict.problem:
        attributes = {"data_wrong": True, "title": verdict.problem}
    elif expected is None or expected.rule in ("exempt", "passed over"):
        return ""
    else:
        value = "True" if expected.rule == "claim" else f"{expected.value:z.12g}".replace("-", "−")
        attributes = {"data_fact": value, "data_source": expected.source}
    return tag("span", attributes).removeprefix("<span ").removesuffix("></span>")


def checked_line(checked: CheckedPage) -> Html | None:
    counts = count_checks([checked])
    parts = [
        counted(counts[f"{noun}s"], noun) for noun in ("number", "claim") if counts[f"{noun}s"]
    ]
    if not parts or checked.page.faults:
        return None
    return tag(
        "div",
        tag("span", f"{' and '.join(parts)} on this page checked against the code."),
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
