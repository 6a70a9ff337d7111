"""Arithmetic written out, with each value tagged by the state that it came from.

A widget that uses it lists "../common/working.css" among its stylesheets.
"""

from collections.abc import Sequence

import numpy as np

from chapter_code.dp.backup import best_actions
from site_build.kit import Child, Html, decimals_apart, fixed, tag

DECIMALS = 4
METHODS = {
    "evaluation": "Policy evaluation",
    "policy": "Policy iteration",
    "value": "Value iteration",
}


def short(value: float, decimals: int = DECIMALS) -> str:
    """At most so many decimals, and no trailing zeros."""
    return fixed(value, decimals).rstrip("0").rstrip(".")


def q_decimals(q: Sequence[float]) -> int:
    """Enough decimals that no action which falls short of the best reads as if it tied."""
    best = best_actions(np.array(q))
    beaten = [value for value, is_best in zip(q, best, strict=True) if not is_best]
    return decimals_apart(max(q), beaten, DECIMALS)


def added(values: Sequence[float]) -> str:
    """A sum as it would be written by hand: "−1 − 2 + 3"."""
    return " + ".join(map(short, values)).replace("+ −", "− ")


def badge(name: Child, series: int) -> Html:
    """A state's name on its colour."""
    return tag("span", tag("span", name), class_=f"tb-badge tb-series-{series}")


def sourced(name: str, value: float, series: int) -> Html:
    """A factor in a product, followed by the name of the state that it was read from."""
    number = f"({short(value)})" if value < 0 else short(value)
    source = tag("span", " from state ", class_="tb-spoken"), badge(name, series)
    return tag("span", number, source, class_=f"tb-sourced tb-series-{series}")
