"""The drawings of "Beat the ice": marks on the lake, bars of the odds, and a run's progress."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from chapter_code.common.grid_view import centre
from chapter_code.dp.model import Floats
from chapter_code.worlds.lake import LAKE_LAYOUT, LAKE_MOVES
from chapter_code.worlds.lake_odds import (
    LAKE_EPISODES,
    LAKE_START,
    LAKE_STEP_LIMIT,
    holes_in_reach,
    lake_states,
    standard_error,
)
from site_build.kit import Axis, Html, Plot, fixed, join, spoken, table, tag

FATES = {"goal": "Goal", "hole": "Hole", "late": "Out of time"}
PLOT_SPAN = 20  # in percentage points


class Odds(NamedTuple):
    """Each state's chance of the goal, and of a hole, within the step limit."""

    goal: Floats
    hole: Floats

    def fates(self) -> tuple[float, float, float]:
        goal, hole = float(self.goal[LAKE_START]), float(self.hole[LAKE_START])
        return goal, hole, max(1 - goal - hole, 0)


def percent(share: float, decimals: int = 2) -> str:
    return f"{fixed(100 * share, decimals)}%"


def place(state: int) -> tuple[int, int]:
    return centre(LAKE_LAYOUT.cells[state])


def cell_notes(plan: Sequence[int], odds: Odds) -> Html:
    """Each cell's number and chance, and a spike from each hole that its arrow risks."""
    ice, numbers, chances, spikes = lake_states("S."), [], [], []
    for s in range(len(plan)):
        x, y = place(s)
        numbers.append(
            tag("text", s, x=x - 41, y=y - 29, class_=None if s in ice else "tb-ice-end")
        )
        if s in ice:
            chances.append(tag("text", percent(odds.goal[s], 0), x=x + 42, y=y - 29))
            spikes += [_spike(s, hole) for hole in holes_in_reach(s, plan[s])]
    return join(
        tag("g", numbers, class_="tb-ice-numbers"),
        tag("g", chances, class_="tb-ice-chances"),
        tag("path", d="".join(spikes), class_="tb-ice-risks"),
    )


def _spike(state: int, hole: int) -> str:
    (x, y), (x2, y2) = place(state), place(hole)
    dx, dy = (x2 > x) - (x2 < x), (y2 > y) - (y2 < y)
    corners = (53, -13), (34, 0), (53, 13)
    return "M" + " ".join(f"{x + a * dx - b * dy} {y + a * dy + b * dx}" for a, b in corners) + "z"


def walker(path: Sequence[int]) -> Html | None:
    """A ring on the last cell of a path, and a track along the steps that led there."""
    if not path:
        return None
    steps = sorted({tuple(sorted(step)) for step in pairwise(path) if step[0] != step[1]})
    track = "".join("M{} {}L{} {}".format(*_reach(a, b), *_reach(b, a)) for a, b in steps)
    # A bump moves nothing, so the ring's size shows each step.
    radius = 27 if len(path) % 2 else 30
    outline = tag("circle", r=radius)
    if path[-1] not in lake_states("S."):  # A ring would cover the word in a hole or the goal.
        outline = tag("rect", x=-49, y=-49, width=98, height=98, rx=12)
    ring = tag("g", outline, outline)
    at = "transform:translate({}px,{}px)".format(*place(path[-1]))
    return join(
        tag("path", d=track, class_="tb-ice-track"),
        tag("g", ring, style=at, class_="tb-ice-walker"),
    )


def _reach(state: int, neighbour: int) -> tuple[int, int]:
    """Where a track from a neighbour ends: mid-cell on ice, and at the edge of a hole or goal."""
    (x, y), (x2, y2) = place(state), place(neighbour)
    return (x, y) if state in lake_states("S.") else ((x + x2) // 2, (y + y2) // 2)


def lake_table(plan: Sequence[int], odds: Odds) -> Html:
    def row(s: int) -> list[str]:
        holes = ", ".join(map(str, sorted(holes_in_reach(s, plan[s])))) or "none"
        return [str(s), LAKE_MOVES[plan[s]], percent(odds.goal[s], 0), holes]

    headings = ["Cell", "Arrow", "Chance of the goal", "Holes in reach"]
    return spoken(table("Your arrows", headings, map(row, lake_states("S."))))


def odds_bars(policies: Mapping[str, Odds]) -> Html:
    """One bar for each policy, split among the three ways in which an episode can end."""

    def bar(name: str, odds: Odds) -> Html:
        shares = zip(FATES, odds.fates(), strict=True)
        parts = (tag("i", class_=f"tb-ice-{k}", style=f"width:{p:.2%}") for k, p in shares)
        return tag("div", tag("span", name), tag("b", percent(odds.fates()[0])), tag("div", parts))

    caption = f"Exact odds within {LAKE_STEP_LIMIT} steps"
    key = (tag("span", tag("i", class_=f"tb-ice-{k}"), name) for k, name in FATES.items())
    picture = (
        tag("span", caption, class_="tb-ice-caption"),
        [bar(name, odds) for name, odds in policies.items()],
        tag("span", key, class_="tb-legend"),
    )
    rows = ([name, *map(percent, odds.fates())] for name, odds in policies.items())
    return join(
        tag("div", picture, class_="tb-ice-bars", aria_hidden=True),
        spoken(table(caption, ["Policy", *FATES.values()], rows)),
    )


def run_plot(chance: float, wins: Sequence[int], batch: int) -> Html:
    """The share that has crossed after each batch, in a band of two standard errors."""
    played = range(batch, LAKE_EPISODES + 1, batch)
    shares = [(n, 100 * total / n) for n, total in zip(played, accumulate(wins), strict=False)]
    low = min(max(5 * round((100 * chance - PLOT_SPAN / 2) / 5), 0), 100 - PLOT_SPAN)
    plot = Plot(
        Axis("Episodes played", 0, LAKE_EPISODES),
        Axis("Per cent that crossed", low, low + PLOT_SPAN),
        width=330,
        height=215,
    )
    rim = [
        plot.place((n, 100 * (chance + errors * standard_error(chance, n))))
        for errors, sizes in ((2, played), (-2, played[::-1]))
        for n in sizes
    ]
    band = tag("path", d="M" + " ".join(f"{x:.0f} {y:.1f}" for x, y in rim), class_="tb-ice-band")
    label = "The share of a run that has crossed, against the exact chance"
    clear = low + (PLOT_SPAN - 4 if 100 * chance < low + PLOT_SPAN / 2 else 0)
    hint = f"Press Run {LAKE_EPISODES:,} to fill this in"
    marks = (
        band,
        plot.rule(y=100 * chance),
        plot.note((LAKE_EPISODES, 100 * chance), "exact chance"),
        None if shares else plot.note((LAKE_EPISODES, clear), hint),
        plot.line(shares),
        plot.dots(shares[-1:]),
    )
    rows = [[f"{n:,}", percent(share / 100)] for n, share in shares[4::5]]
    summary = spoken(table(label, ["Episodes played", "Crossed"], rows)) if rows else None
    return tag("div", plot.draw(label, marks), summary)
