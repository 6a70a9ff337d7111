"""The corridor's ripple, a sweep at a time."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Self

import numpy as np

from chapter_code.common.grid_view import centre, grid_view, ring
from chapter_code.common.working import short, sourced
from chapter_code.dp.explain import Backup, backups
from chapter_code.dp.model import Floats
from chapter_code.dp.stages import sweep_until
from chapter_code.worlds.corridor import CORRIDOR_CELLS, CORRIDOR_DISCOUNT, corridor_mdp
from chapter_code.worlds.layout import Layout
from chapter_code.worlds.rows import Cell
from site_build.kit import (
    Child,
    Html,
    Integer,
    Slider,
    Step,
    Widget,
    action,
    counted,
    join,
    spoken,
    table,
    tag,
)

MODEL = corridor_mdp()
LAYOUT = Layout(("." * len(CORRIDOR_CELLS) + "G",))
NEWS_SERIES, QUIET_SERIES = 1, 6
ANY_CHANGE = 1e-12


@lru_cache(maxsize=8)
def history(gamma: float) -> list[Floats]:
    """The values from the first guess to the sweep that changes nothing."""
    stages = sweep_until(ANY_CHANGE, MODEL, gamma, None, in_place=False)
    return [np.zeros(len(MODEL.states)), *(stage.values for stage in stages)]


class Corridor(Widget):
    title = "The corridor"
    stylesheets = ("../common/grid_view.css", "../common/working.css", "corridor.css")

    gamma = Slider(CORRIDOR_DISCOUNT, 0, 1, label="Discount", step=0.05)
    sweeps = Integer(0, 0, len(CORRIDOR_CELLS) + 1)

    @property
    def last(self) -> int:
        return len(history(self.gamma)) - 1

    @property
    def done(self) -> int:
        return min(self.sweeps, self.last)

    @property
    def latest(self) -> list[Backup]:
        """The latest sweep's backups or, before any, those of the first."""
        return list(backups(MODEL, history(self.gamma)[max(self.done - 1, 0)], self.gamma))

    @property
    def moved(self) -> list[Backup]:
        return [step for step in self.latest if self.done and step.new != step.old]

    @action("Sweep once", primary=True)
    def sweep(self) -> None:
        self.sweeps = self.done + 1

    def changed(self, name: str, before: Self) -> None:
        if before.done == before.last:
            self.sweeps = self.last

    def disabled(self) -> Collection[str]:
        return ("sweep",) if self.done == self.last else ()

    def likely(self) -> Iterable[Sequence[Step]]:
        yield [*["sweep"] * self.last, ("gamma", 0.5)]

    def view(self) -> Html:
        values, moved = history(self.gamma)[self.done], [step.state for step in self.moved]

        def marks(cell: Cell) -> Child:
            state = LAYOUT.state[cell]
            if MODEL.terminal[state]:
                return None
            name = tag("text", str(MODEL.states[state]), x=50, y=27, class_="tb-cell-name")
            return name, ring(NEWS_SERIES) if state in moved else None

        grid = grid_view(
            LAYOUT,
            "The corridor. The table that follows gives its values.",
            tag("g", map(_hop, moved), class_="tb-hop"),
            values=values,
            arrows=dict.fromkeys(LAYOUT.find("."), ("right",)),
            payoffs={"G": "pays +1"},
            each_cell=marks,
        )
        lines = [self.line(step, step.state in moved) for step in self.latest]
        caption = f"Sweep {self.done}" if self.done else "The first sweep will work out"
        working = tag("div", tag("div", caption, class_="tb-aside"), lines, class_="tb-sums")
        rows = zip(CORRIDOR_CELLS, map(short, values), strict=False)
        return join(
            tag("div", grid, working, class_="tb-corridor"),
            spoken(table("Each cell's value", ["Cell", "Value"], rows)),
        )

    def line(self, step: Backup, moved: bool) -> Html:
        [(outcome, next_value, _)] = step.terms[0]
        series = NEWS_SERIES if moved else QUIET_SERIES
        source = sourced(str(MODEL.states[outcome.successor]), next_value, series)
        return tag(
            "div",
            tag("b", f"{MODEL.states[step.state]}: "),
            tag("span", f"{short(outcome.reward)} + {short(self.gamma)} × ", source),
            tag("b" if moved else "span", f" = {short(step.new) if self.done else '?'}"),
        )

    def status(self) -> str:
        if self.done == 0:
            return "No sweeps yet. Every guess is zero."
        if self.done == self.last:
            return f"Nothing changed, so we stop after {counted(self.done, 'sweep')}."
        news = (f"{MODEL.states[step.state]} rises to {short(step.new)}" for step in self.moved)
        return f"Sweep {self.done}: {' and '.join(news)}."


def _hop(state: int) -> Html:
    """An arrow over the corridor, into a cell from the one that it read."""
    x, _ = centre(LAYOUT.cells[state + 1])
    return tag("path", d=f"M{x - 10} -4q-40-34-80 0m3-10l-3 10 10-1")
