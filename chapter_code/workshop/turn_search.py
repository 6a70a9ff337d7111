"""A slip slider whose strip marks where the best policy changes, found as the reader rests."""

from collections.abc import Collection
from itertools import pairwise
from typing import ClassVar

from chapter_code.workshop.world_view import turn_buttons, turn_strip
from chapter_code.worlds.grid import GRID_SLIP
from chapter_code.worlds.rows import Cell
from chapter_code.worlds.turns import (
    LAST_THOUSANDTH,
    MOST_STATES_TO_STRIDE,
    PER_SLIP,
    Unsettled,
    hop_from,
    turned_cells,
)
from chapter_code.worlds.workshop import World
from site_build.kit import (
    Html,
    Integer,
    Slider,
    Text,
    Toggle,
    Widget,
    action,
    clickable,
    fixed,
    join,
    tag,
)

# A sweep takes as long as if there were this many more states. A step of work spends the budget.
OVERHEAD_STATES = 300
STEP_BUDGET = 100_000
MARK_REACH = 30  # How far from a mark a press still counts, in thousandths of slip.


class TurnSearch(Widget):
    transient: ClassVar[Collection[str]] = ("searched", "turns", "asked", "stuck")

    slip = Slider(GRID_SLIP, 0, LAST_THOUSANDTH / PER_SLIP, label="Slip", step=1 / PER_SLIP)
    searched = Integer(0, 0, LAST_THOUSANDTH)
    turns = Text("", 4 * LAST_THOUSANDTH, pattern=r"( [1-9]\d{0,2})*")
    asked = Toggle(False)  # A large world takes a while, so it is searched only on request.
    stuck = Toggle(False)

    @property
    def world(self) -> World:
        raise NotImplementedError

    @property
    def found(self) -> list[int]:
        return [int(turn) for turn in self.turns.split()]

    @property
    def thousandths(self) -> int:
        return round(self.slip * PER_SLIP)

    @property
    def searching(self) -> bool:
        wanted = self.asked or len(self.world.layout.cells) <= MOST_STATES_TO_STRIDE
        return wanted and not self.stuck and self.searched < LAST_THOUSANDTH

    @action()
    def search(self) -> None:
        self.asked = not self.asked

    def restart_search(self) -> None:
        self.searched, self.turns, self.asked, self.stuck = 0, "", False, False

    def has_work(self) -> bool:
        return self.searching

    def work(self) -> None:
        world, spent = self.world, 0
        while self.searching and spent < STEP_BUDGET:
            try:
                hop = hop_from(world, self.searched)
            except Unsettled:
                self.stuck = True
                return
            self.searched = hop.end
            self.turns += f" {hop.end}" if hop.turns else ""
            spent += max(hop.sweeps, 20) * (len(world.layout.cells) + OVERHEAD_STATES)

    def turning_cells(self) -> tuple[Cell, ...]:
        """The cells that turn at exactly this slip."""
        here = self.thousandths
        return tuple(turned_cells(self.world, here - 1, here)) if here in self.found else ()

    def slip_axis(self) -> Html:
        bands = turn_strip(self.found, self.searched, self.thousandths)
        strip = tag("div", bands, self._marks(), class_="tb-turn-strip")
        caption = tag("div", self._caption(), class_="tb-turns", role="group", aria_label="Turns")
        return tag("div", self.control("slip"), strip, caption, class_="tb-axis")

    def _marks(self) -> Html:
        """A button over each mark of the strip. A press between two goes to the nearer."""
        turns = self.found
        borders = [0, *((a + b) / 2 for a, b in pairwise(turns)), LAST_THOUSANDTH]

        def mark(turn: int, before: float, after: float) -> Html:
            low, high = max(before, turn - MARK_REACH), min(after, turn + MARK_REACH)
            box = f"left:{low / LAST_THOUSANDTH:.2%};width:{(high - low) / LAST_THOUSANDTH:.2%}"
            return tag(
                "button",
                clickable(self.go_to, turn, label=f"Mark at slip {fixed(turn / PER_SLIP, 3)}"),
                type="button",
                aria_pressed=turn == self.thousandths,
                style=f"{box};--tb-at:{(turn - low) / (high - low):.1%}",
            )

        marks = map(mark, turns, borders, borders[1:])
        return tag("div", marks, class_="tb-turn-marks", role="group", aria_label="Marks")

    def _caption(self) -> Html:
        if self.searched == LAST_THOUSANDTH:
            return turn_buttons(
                self.found, self.thousandths, lambda n: {"data_action": "go_to", "data_arg": n}
            )
        if self.stuck:
            reached = fixed(self.searched / PER_SLIP, 3)
            return tag("span", f"The search stopped at slip {reached}: the values do not settle.")
        looking = tag("span", "Looking for the slips where the best policy changes…")
        if self.searching and not self.asked:
            return looking
        label = "Stop" if self.asked else "Find where the best policy changes"
        button = tag("button", label, type="button", data_action="search")
        return join(button, looking if self.asked else None)

    @action()
    def go_to(self, thousandths: int) -> None:
        self.slip = thousandths / PER_SLIP
