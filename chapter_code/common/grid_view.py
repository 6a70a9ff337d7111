"""Draws any grid world: shaded values, every best arrow, and whatever a widget adds on top.

A widget that uses it lists "../common/grid_view.css" among its stylesheets.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from chapter_code.dp.model import Flags, Floats
from chapter_code.worlds.layout import Layout
from chapter_code.worlds.rows import MOVES, Cell
from site_build.kit import Attributes, Child, Html, fixed, join, shade, spoken, svg, table, tag

Arrows = Mapping[Cell, tuple[str, ...]]

SIZE = 100  # The side of a cell, in the drawing's units.
GAP = 5
MOST_CELLS_ACROSS_WITH_TEXT = 10
PAYOFFS = {"G": "+1", "P": "−1"}
KINDS = {"#": "wall", "G": "goal", "P": "pit", "S": "start", ".": "floor"}

BRICKS = "M3 26h94M3 50h94M3 74h94M50 3v23M26 26v24M74 26v24M50 50v24M26 74v23M74 74v23"
FLAG = "M39 54V22c9-5 15 5 26 0v18c-11 5-17-5-26 0"


def arrows_of(layout: Layout, best: Flags, moves: Sequence[str] = tuple(MOVES)) -> Arrows:
    """The moves that `best[state, action]` marks, in each cell where the game goes on."""
    return {
        cell: tuple(move for move, chosen in zip(moves, row, strict=True) if chosen)
        for cell, row in zip(layout.cells, best.tolist(), strict=True)
        if layout[cell] not in PAYOFFS
    }


def grid_view(
    layout: Layout,
    label: str,
    *on_top: Child,
    values: Floats | None = None,
    arrows: Arrows | None = None,
    scale: float = 1.0,
    decimals: int = 2,
    payoffs: Mapping[str, str] = PAYOFFS,
    route: bool = False,
    show_values: bool = True,
    each_cell: Callable[[Cell], Child] | None = None,
    beneath: Child = None,
) -> Html:
    """The grid, with one of `values` for each state. A value of `scale` gets the deepest shade.

    `route` traces the arrows from the start. `each_cell` gives attributes and marks for each cell
    that is not a wall, such as `clickable(...)` and `ring(...)`. `on_top` does so for the whole.
    Marks in `beneath` lie on the tiles, under the arrows.
    Without `show_values` the values only shade, and the arrows take the middle of each cell.
    """
    worth = {} if values is None else dict(zip(layout.cells, values.tolist(), strict=True))
    roomy = max(layout.width, layout.height) <= MOST_CELLS_ACROSS_WITH_TEXT
    depths = {cell: round(min(max(value / scale, -1), 1), 2) for cell, value in worth.items()}
    kinds = [
        ((r, c), symbol, depths.get((r, c), 0))
        for r, row in enumerate(layout.rows)
        for c, symbol in enumerate(row)
    ]
    tiles = [_tile(*kind) for kind in kinds] if roomy else _merged_tiles(kinds)
    emblems = [
        _at(cell, _emblem(layout[cell], payoffs.get(layout[cell], ""), roomy))
        for cell in layout.find("#GPS" if roomy else "GPS")
    ]
    numbers = [
        tag("text", fixed(value, decimals), x=centre(cell)[0], y=centre(cell)[1] + 7)
        for cell, value in worth.items()
        if roomy and show_values and layout[cell] not in PAYOFFS
    ]
    at_edges = roomy and show_values and values is not None
    steps = list(_route(layout, arrows)) if route and arrows else []
    picture = (
        tag("g", tiles, class_="tb-tiles"),
        tag("g", beneath),
        tag("g", None if at_edges else _trail(layout, steps)),
        tag("g", emblems),
        tag("g", numbers, class_="tb-values"),
        _arrows(arrows or {}, at_edges, omit=set(steps) if at_edges else set()),
        tag("g", _stepping_stones(steps) if at_edges else None),
    )
    cells = [_at(cell, ring(), each_cell(cell)) for cell in layout.cells] if each_cell else None
    return svg(
        layout.width * SIZE,
        layout.height * SIZE,
        label,
        tag("g", picture, aria_hidden=True),
        tag("g", cells, class_="tb-cells"),
        on_top,
        class_="tb-grid" if roomy else "tb-grid tb-dense",
    )


def grid_table(
    layout: Layout, values: Floats | None, arrows: Arrows | None, decimals: int = 2
) -> Html:
    """What `grid_view` shows, for screen readers."""

    def describe(cell: Cell) -> str:
        symbol = layout[cell]
        words = [] if symbol == "." else [KINDS[symbol]]
        if values is not None and symbol in ".S":
            words.append(fixed(values[layout.state[cell]], decimals))
        if arrows and arrows.get(cell):
            words.append(" or ".join(arrows[cell]))
        return ", ".join(words) or KINDS[symbol]

    columns = range(layout.width)
    rows = ([str(r), *(describe((r, c)) for c in columns)] for r in range(layout.height))
    headings = ["Row", *(f"Column {c}" for c in columns)]
    return spoken(table("Each cell's value and moves", headings, rows))


def centre(cell: Cell) -> tuple[int, int]:
    """The x and y of a cell's middle."""
    return cell[1] * SIZE + SIZE // 2, cell[0] * SIZE + SIZE // 2


def ring(series: int | None = None, cell: Cell = (0, 0)) -> Html:
    """An outline in a series' colour. In `each_cell`, leave out `cell`."""
    return _square(cell, class_=f"tb-ring tb-series-{series}" if series else "tb-target")


def scale_legend(low: float = -1, high: float = 1, scale: float = 1) -> Html:
    """The key to the shading."""
    stops = ",".join(shade((low + (high - low) * n / 2) / scale) for n in range(3))
    bar = tag("span", style=f"background:linear-gradient(90deg,{stops})")
    ends = [tag("span", fixed(end, 0)) for end in (low, high)]
    return tag("div", ends[0], bar, ends[1], class_="tb-scale", aria_hidden=True)


def route_key() -> Html:
    """The key to the discs that `route` draws."""
    disc = tag("svg", _stepping_stones([((0, 0), "right")]), viewBox="89 39 22 22")
    return tag("div", disc, "Best route", class_="tb-route-key", aria_hidden=True)


def _square(cell: Cell, **attributes: object) -> Html:
    x, y, side = cell[1] * SIZE + GAP / 2, cell[0] * SIZE + GAP / 2, SIZE - GAP
    return tag("rect", attributes, x=x, y=y, width=side, height=side, rx=11)


def _at(cell: Cell, *children: Child) -> Html:
    return tag("g", children, transform=f"translate({cell[1] * SIZE} {cell[0] * SIZE})")


@lru_cache(maxsize=8192)
def _tile(cell: Cell, symbol: str, depth: float) -> Html:
    return _square(cell, **_paint(symbol, depth))


def _merged_tiles(kinds: list[tuple[Cell, str, float]]) -> list[Html]:
    """One path for each colour: a browser redraws a hundred elements far sooner than a thousand."""
    paths: dict[tuple[str, float], list[str]] = {}
    for cell, symbol, depth in kinds:
        paths.setdefault((symbol, depth), []).append(_outline(cell))
    return [tag("path", _paint(*kind), d="".join(paths[kind])) for kind in sorted(paths)]


@lru_cache(maxsize=1024)
def _outline(cell: Cell) -> str:
    side = SIZE - GAP
    return f"M{cell[1] * SIZE + GAP // 2} {cell[0] * SIZE + GAP // 2}h{side}v{side}h-{side}z"


def _paint(symbol: str, depth: float) -> Attributes:
    if symbol in ".S":
        return {"style": f"fill:{shade(depth)}"}
    return {"class_": f"tb-{KINDS[symbol]}"}


@lru_cache(maxsize=64)
def _emblem(symbol: str, payoff: str, roomy: bool) -> Html:
    if symbol == "#":
        return tag("path", d=BRICKS, class_="tb-bricks")
    if symbol == "S":
        if roomy:
            return tag("text", "start", x=10, y=90, class_="tb-start")
        return tag("circle", cx=50, cy=50, r=42, class_="tb-start-ring")
    hole = (
        tag("ellipse", cx=50, cy=39, rx=24, ry=13, fill="none"),
        tag("path", d="M31 46a24 13 0 0 1 38 0a24 13 0 0 1-38 0"),
    )
    icon = tag("path", d=FLAG) if symbol == "G" else hole
    if roomy and payoff:
        return tag("g", icon, tag("text", payoff, x=50, y=81), class_="tb-emblem")
    return tag("g", icon, transform="translate(-25 -8) scale(1.5)", class_="tb-emblem")


def _arrows(arrows: Arrows, at_edges: bool, omit: set[tuple[Cell, str]]) -> Html:
    """Two paths for the whole grid, so that a large one stays quick. Total ties are fainter."""
    paths: dict[bool, list[str]] = {False: [], True: []}
    for cell, moves in arrows.items():
        drawn = tuple(m for m in moves if (cell, m) not in omit) if omit else moves
        paths[len(moves) == len(MOVES)].append(_cell_arrows(cell, drawn, at_edges, len(moves) == 1))
    kind = "tb-arrows" if at_edges else "tb-arrows tb-bold"
    return join(
        tag("path", d="".join(paths[False]), class_=kind),
        tag("path", d="".join(paths[True]), class_=f"{kind} tb-tied"),
    )


@lru_cache(maxsize=8192)
def _cell_arrows(cell: Cell, moves: tuple[str, ...], at_edge: bool, alone: bool) -> str:
    x, y = centre(cell)
    return "".join(f"M{x} {y}{_arrow(move, at_edge, alone)}" for move in moves)


def _arrow(move: str, at_edge: bool, alone: bool) -> str:
    """An arrow as a path relative to the cell's middle: a head at the edge, or one with a shaft."""
    step = partial(_offset, move)
    if at_edge:
        return f"m{step(35, -6)}l{step(6, 6)} {step(-6, 6)}"
    tail, tip, head = (-22, 22, 15) if alone else (0, 30, 10)
    barbs = f"m{step(-head, -head)}l{step(head, head)} {step(-head, head)}"
    return f"m{step(tail)}l{step(tip - tail)}{barbs}"


def _neighbour(cell: Cell, move: str) -> Cell:
    return cell[0] + MOVES[move][0], cell[1] + MOVES[move][1]


def _offset(move: str, ahead: int, aside: int = 0) -> str:
    dy, dx = MOVES[move]
    return f"{ahead * dx - aside * dy} {ahead * dy + aside * dx}"


def _stepping_stones(steps: list[tuple[Cell, str]]) -> Iterator[Html]:
    """Each step of a route as an arrow on a disc, across the border of its two cells."""
    for cell, move in steps:
        step = partial(_offset, move)
        here = "M{} {}".format(*centre(cell))
        yield tag(
            "g",
            tag("path", d=f"{here}m{step(50)}h0"),
            tag("path", d=f"{here}m{step(48, -5)}l{step(5, 5)} {step(-5, 5)}"),
            class_="tb-stone",
        )


def _trail(layout: Layout, steps: list[tuple[Cell, str]]) -> Html:
    """A route as a band under the arrows. It stops short of a goal, so as not to cover it."""
    lines = []
    for cell, move in steps:
        length = SIZE // 5 if layout[_neighbour(cell, move)] in PAYOFFS else SIZE
        lines.append("M{} {}l{}".format(*centre(cell), _offset(move, length)))
    return tag("path", d="".join(lines), class_="tb-trail")


def _route(layout: Layout, arrows: Arrows) -> Iterator[tuple[Cell, str]]:
    """The moves of a walker from the start who follows the arrows, never slips or turns back."""
    came_from: dict[Cell, Cell | None] = dict.fromkeys(layout.find("S"))
    frontier = list(came_from)
    for here in frontier:
        moves = arrows.get(here, ())
        for move in moves if len(moves) < len(MOVES) else ():
            there = _neighbour(here, move)
            if there in layout.state and there != came_from[here]:
                yield here, move
                if there not in came_from:
                    came_from[there] = here
                    frontier.append(there)
