"""The reader paints a world, and its solution follows."""

from contextlib import suppress
from typing import Self

from chapter_code.common.grid_view import route_key
from chapter_code.workshop.editing import (
    carried,
    layout_of,
    painted,
    resized,
    script_with,
    typed_layout,
)
from chapter_code.workshop.turn_search import TurnSearch
from chapter_code.workshop.world_view import (
    BRUSHES,
    brush_palette,
    cursor_mark,
    describe_cell,
    describe_world,
    world_map,
    world_table,
)
from chapter_code.worlds.grid import GRID_DISCOUNT, GRID_LAYOUT, GRID_SLIP, GRID_STEP_REWARD
from chapter_code.worlds.layout import Layout
from chapter_code.worlds.rows import MOVES
from chapter_code.worlds.workshop import EXAMPLE_LAYOUTS, LONGEST_SIDE, World, plan_for
from site_build.kit import (
    Choice,
    Copy,
    Download,
    Html,
    Integer,
    Key,
    Number,
    Refusal,
    Slider,
    Stroke,
    Text,
    Toggle,
    action,
    fixed,
    join,
    keys,
    pad,
    readouts,
    tag,
)

SCRIPT = "gridworld_dp.py"
OWN = "Your own"
TOOLS = ("example", "rows", "columns", "brush", "cursor", "carrying", "rested")
SET_ASIDE = {"cells": "own", "cost": "own_cost", "gamma": "own_gamma", "slip": "own_slip"}
ROW = rf"[.#SGP]{{1,{LONGEST_SIDE}}}"
GRID = rf"{ROW}(\n{ROW}){{0,{LONGEST_SIDE - 1}}}"
ARROW_KEYS = {f"Arrow{name.title()}": move for name, move in MOVES.items()}
LETTER_KEYS = {key: name for name in BRUSHES for key in (name[0], name[0].upper())}
TOUCH_HELP = "Tap, or drag sideways, to paint. To paint up or down, hold still for a moment first."
KEY_HELP = "Arrow keys move. Space paints. W, P, G, S and F paint wall, pit, goal, start and floor."


class WorldEditor(TurnSearch):
    title = "World editor"
    stylesheets = ("../common/grid_view.css", "world_editor.css", "turn_search.css")
    downloads = (SCRIPT,)
    remembered = True
    transient = (*TurnSearch.transient, *TOOLS)
    unshared = tuple(SET_ASIDE.values())

    cells = Text(str(GRID_LAYOUT), 1000, pattern=GRID)
    cost = Slider(-GRID_STEP_REWARD, -0.2, 2, label="Step cost")
    gamma = Slider(GRID_DISCOUNT, 0, 1, label="Discount")
    text = Text("", 20_000, label="Layout", rows=5)
    typed = Toggle(False)  # Whether `text` is the reader's. Otherwise it follows `cells`.

    # The hand-made world that was last set aside.
    own = Text("", 1000, pattern=f"({GRID})?")
    own_cost = Number(cost.default, cost.low, cost.high)
    own_gamma = Number(gamma.default, gamma.low, gamma.high)
    own_slip = Number(GRID_SLIP, 0, TurnSearch.slip.high)

    example = Choice(OWN, {name: name for name in (OWN, *EXAMPLE_LAYOUTS)}, label="World")
    rows = Integer(1, 1, LONGEST_SIDE, label="Rows")
    columns = Integer(1, 1, LONGEST_SIDE, label="Columns")
    brush = Choice("wall", {name: name for name in BRUSHES}, label="Paint")
    cursor = Integer(-1, -1, LONGEST_SIDE**2 - 1)  # The keyboard's cell, or -1 before any key.
    carrying = Toggle(False)  # Whether the stroke under way drags the start.
    rested = Toggle(False)  # Until the reader rests, the plan is a hasty one.

    def __init__(self, **values: object) -> None:
        super().__init__(**values)
        self._follow_cells()

    @property
    def layout(self) -> Layout:
        return layout_of(self.cells)

    @property
    def world(self) -> World:
        return World(self.layout, 0.0 - self.cost, self.gamma, self.slip)

    @property
    def cell(self) -> tuple[int, int]:
        row, column = divmod(max(self.cursor, 0), LONGEST_SIDE)
        return min(row, self.rows - 1), min(column, self.columns - 1)

    @property
    def problem(self) -> str:
        """Why the reader's text is not a layout."""
        try:
            if self.typed:
                typed_layout(self.text)
        except ValueError as error:
            return f"{str(error)[0].upper()}{str(error)[1:]}."
        return ""

    @action()
    def paint(self, stroke: Stroke) -> None:
        self.cursor = -1
        cells, symbol = stroke.cells(self.rows, self.columns), BRUSHES[self.brush]
        if stroke.begins:
            if symbol == "S":
                self._set(painted(self.layout, cells[:1], symbol))
            self.carrying = self.layout[cells[0]] == "S" and symbol != "."
        layout = self.layout
        self._set(carried(layout, cells) if self.carrying else painted(layout, cells, symbol))

    @action()
    def press(self, key: Key) -> None:
        (row, column), (down, right) = self.cell, ARROW_KEYS.get(key.name, (0, 0))
        row = min(max(row + down, 0), self.rows - 1)
        column = min(max(column + right, 0), self.columns - 1)
        self.cursor = row * LONGEST_SIDE + column
        if key.name not in ARROW_KEYS:
            self.brush = LETTER_KEYS.get(key.name, self.brush)
            self._set(painted(self.layout, [self.cell], BRUSHES[self.brush]))

    @action("Download script", primary=True)
    def download(self) -> Download:
        self._require_valid_text()
        if not self.layout.find("G"):
            raise Refusal("The script needs a goal. Paint one first.")
        return Download(SCRIPT, script_with(self.download_text(SCRIPT), self.world))

    @action("Copy layout")
    def copy(self) -> Copy:
        self._require_valid_text()
        return Copy(self.cells + "\n")

    @action("Discard text")
    def discard(self) -> None:
        self.typed = False
        self._follow_cells()

    def changed(self, name: str, before: Self) -> None:
        if name in ("rows", "columns"):
            self._set(resized(self.layout, self.rows, self.columns))
        elif name == "example" and self.example == OWN:
            self._take_up()
        elif name == "example":
            self._set_aside()
            self._set(EXAMPLE_LAYOUTS[self.example])
        elif name == "text":
            self.typed = True
            with suppress(ValueError):
                self._set(typed_layout(self.text), by_typing=True)
        elif name in ("cost", "gamma"):
            self.restart_search()
        if name in ("cost", "gamma", "slip"):
            self.rested = False

    def validate(self) -> None:
        for cells in (self.cells, self.own):
            if len(set(map(len, cells.split()))) > 1 or cells.count("S") > 1:
                raise Refusal("A world is a rectangle with one start at most.")

    def hidden(self) -> list[str]:
        return [] if self.problem else ["discard"]

    def reset(self, start: Self) -> None:
        self._set_aside()
        for name in self.fields.keys() - {"brush", *self.unshared}:
            setattr(self, name, getattr(start, name))

    def summary(self) -> str:
        rules = f"Slip {self.slip:g}, step cost {self.cost:g}, discount {self.gamma:g}"
        parts = [f"{self.cells}\n{rules}"]
        if self.problem:
            parts.append(f"Unfinished text:\n{self.text}")
        if self.own:
            parts.append(f"Under {OWN}:\n{self.own}")
        return "\n\n".join(parts)

    def displaced(self, before: Self) -> Self | None:
        if before.own in ("", self.own) or not self.own:
            return None
        before._take_up()
        return before

    def has_work(self) -> bool:
        return not self.rested or super().has_work()

    def work(self) -> None:
        if self.rested:
            super().work()
        self.rested = True

    def control(self, name: str) -> Html:
        return brush_palette(self.brush) if name == "brush" else super().control(name)

    def view(self) -> Html:
        world, hasty = self.world, not self.rested
        plan, start = plan_for(world, hasty), world.layout.start
        board = tag(
            "div",
            world_map(world, hasty, () if hasty else self.turning_cells()),
            cursor_mark(world.layout, self.cell),
            pad(self.paint),
            keys(self.press, *ARROW_KEYS, *LETTER_KEYS, "Space", "Enter"),
            role="application",
            aria_label=f"The map. {KEY_HELP}",
            class_="tb-board",
            style=f"--rows:{self.rows};--columns:{self.columns}",
        )
        numbers = {
            "Start value": fixed(plan.values[world.layout.state[start]]) if plan and start else "–",
            "Sweeps": f"{plan.sweeps:,}" if plan else "–",
        }
        control = self.control
        advice = (
            tag("span", KEY_HELP, class_="tb-for-keys"),
            tag("span", TOUCH_HELP, class_="tb-for-touch"),
        )
        problem = tag("p", self.problem, aria_live="polite")
        return join(
            tag("div", control("brush"), class_="tb-tools"),
            tag("div", map(control, ("example", "rows", "columns")), class_="tb-shape"),
            tag("div", board, tag("p", advice, aria_hidden=True), class_="tb-stage"),
            tag("div", readouts(numbers), route_key(), class_="tb-results"),
            tag("div", control("text"), problem, control("discard"), class_="tb-layout-text"),
            self.slip_axis(),
            tag("div", control("cost"), control("gamma"), class_="tb-rules"),
            # A screen reader has no use for a table in mid-stroke, and a large one is slow.
            tag("div", None if hasty else world_table(world), class_="tb-spoken"),
        )

    def status(self) -> str:
        world, hasty = self.world, not self.rested
        plan = plan_for(world, hasty)
        here = f"{describe_cell(world, plan, self.cell)} " if self.cursor >= 0 else ""
        return here + describe_world(world, hasty)

    def _set(self, layout: Layout, by_typing: bool = False) -> None:
        """Text that is not yet a layout is the reader's only copy, so it stays."""
        if layout != self.layout:
            self.cells, self.rested = str(layout), False
            self.typed = by_typing or bool(self.problem)
            self.restart_search()
        self._follow_cells()

    def _set_aside(self) -> None:
        if self.layout not in EXAMPLE_LAYOUTS.values():
            for name, shelf in SET_ASIDE.items():
                setattr(self, shelf, getattr(self, name))

    def _take_up(self) -> None:
        if self.own:
            self.cost, self.gamma, self.slip = self.own_cost, self.own_gamma, self.own_slip
            self._set(layout_of(self.own))
            self.own = ""
        self._follow_cells()

    def _require_valid_text(self) -> None:
        if self.problem:
            raise Refusal("The Layout text is not a world yet. Mend it, or press Discard text.")

    def _follow_cells(self) -> None:
        layout = self.layout
        self.rows, self.columns = layout.height, layout.width
        self.example = next((name for name, x in EXAMPLE_LAYOUTS.items() if x == layout), OWN)
        if not self.typed:
            self.text = self.cells
