"""Small parts for widgets that plot a run. One that uses them lists "curves.css"."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from site_build.kit import Html, tag

Item = TypeVar("Item")

MOST_POINTS = 80


def thinned(items: Sequence[Item]) -> list[Item]:
    """Enough of a long run to draw it, with both its ends."""
    return [*items[: -1 : ceil(len(items) / MOST_POINTS) or 1], *items[-1:]]


def swatch(series: int) -> Html:
    """A sample of a series' line, to stand before its name."""
    line = tag("path", d="M2 4H26", class_=f"tb-line tb-series-{series}")
    return tag("svg", line, viewBox="0 0 28 8", aria_hidden=True, class_="tb-swatch")
