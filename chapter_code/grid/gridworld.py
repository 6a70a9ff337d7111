"""Value iteration on the chapter's grid, a sweep at a time."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from chapter_code.common.grid_view import arrows_of, grid_table, grid_view, route_key, scale_legend
from chapter_code.common.pacing import quickening
from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.model import MDP
from chapter_code.dp.sweeping import Sweep, sweeps
from chapter_code.worlds.grid import (
    GRID_DISCOUNT,
    GRID_LAYOUT,
    GRID_SLIP,
    GRID_THETA,
    slippery_grid,
)
from site_build.kit import (
    Again,
    Html,
    Integer,
    Slider,
    Step,
    Widget,
    action,
    compact,
    counted,
    fixed,
    join,
    readouts,
    svg,
    tag,
)

MOST_SWEEPS = 10_000
START = GRID_LAYOUT.state[GRID_LAYOUT.find("S")[0]]


class Solved(NamedTuple):
    """A model and all its sweeps, from the zeros before the first to the one that settles."""

    mdp: MDP
    history: list[Sweep]


@lru_cache(maxsize=32)
def solved(slip: float, gamma: float) -> Solved:
    mdp = slippery_grid(slip)
    history = [Sweep(0, np.zeros(len(mdp.states)), change=np.inf)]
    for step in islice(sweeps(mdp, gamma), MOST_SWEEPS):
        history.append(step)
        if step.change < GRID_THETA:
            break
    return Solved(mdp, history)


class Gridworld(Widget):
    title = "Grid world"
    stylesheets = ("../common/grid_view.css", "gridworld.css")

    slip = Slider(0.0, 0, 0.6, label="Slip")
    gamma = Slider(GRID_DISCOUNT, 0, 1, label="Discount")
    sweeps = Integer(0, 0, MOST_SWEEPS)

    @property
    def history(self) -> list[Sweep]:
        return solved(self.slip, self.gamma).history

    @property
    def latest(self) -> Sweep:
        return self.history[min(self.sweeps, len(self.history) - 1)]

    @property
    def settled(self) -> bool:
        return self.latest.change < GRID_THETA

    @action("Sweep once", primary=True)
    def sweep(self) -> None:
        if not self.settled:
            self.sweeps += 1

    @action("Run", runs=True)
    def run(self) -> Again | None:
        """Slowly while value spreads, then faster. On a settled grid it starts again."""
        self.sweeps = 0 if self.settled else self.sweeps + 1
        return None if self.settled else quickening(self.sweeps, 0.55)

    @action("Solve")
    def solve(self) -> None:
        self.sweeps = self.history[-1].number

    def changed(self, name: str, before: Self) -> None:
        if before.settled:
            self.solve()
        else:
            self.sweeps = 0

    def likely(self) -> Iterable[Sequence[Step]]:
        yield [("slip", GRID_SLIP), "solve"]
        yield ["solve", ("slip", GRID_SLIP), ("slip", 0.3), ("slip", 0.4)]
        yield [("slip", GRID_SLIP), "run"]

    def view(self) -> Html:
        number, values, change = self.latest
        q = backup(solved(self.slip, self.gamma).mdp, values, self.gamma)
        arrows = arrows_of(GRID_LAYOUT, best_actions(q))
        label = "The grid. The table that follows gives its values and best moves."
        grid = grid_view(GRID_LAYOUT, label, values=values, arrows=arrows, route=self.settled)
        numbers = {
            "Sweeps": str(number),
            "Largest change": compact(change) if number else "–",
            "Start value": fixed(values[START]),
        }
        side = tag("div", readouts(numbers), odds_of_a_move(self.slip), route_key(), scale_legend())
        return join(
            tag("div", grid, side, class_="tb-gridworld"), grid_table(GRID_LAYOUT, values, arrows)
        )

    def status(self) -> str:
        number, values, change = self.latest
        if number == 0:
            return "No sweeps yet. Every value starts at zero."
        start = f"The start is worth {fixed(values[START])}."
        if self.settled:
            return f"Settled after {counted(number, 'sweep')}. {start}"
        return f"Sweep {number}: the largest change was {compact(change)}. {start}"


def odds_of_a_move(slip: float) -> Html:
    """Where a move meant to go up may go. An arrow's weight grows with its chance."""

    def arrow(path: str, chance: float, x: int, y: int) -> Html:
        return join(
            tag("path", d=path, stroke_width=1 + 4 * chance, opacity=1 if chance else 0.25),
            tag("text", f"{round(100 * chance, 1):g}%", x=x, y=y),
        )

    return svg(
        142,
        88,
        f"A move goes as meant {1 - slip:.0%} of the time.",
        tag("text", "A move up goes", x=0, y=12, class_="tb-caption"),
        arrow("M71 68V42m-6 6l6-6 6 6", 1 - slip, 71, 34),
        arrow("M62 77H42m5-5l-5 5 5 5", slip / 2, 19, 82),
        arrow("M80 77h20m-5-5l5 5-5 5", slip / 2, 123, 82),
        tag("circle", cx=71, cy=77, r=4),
        class_="tb-odds",
    )
