"""Grids drawn as text: `.` floor, `#` wall, `S` start, `G` goal, `P` pit."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

Cell = tuple[int, int]  # (row, column), from (0, 0) at the top left
Item = TypeVar("Item")

MOVES = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}
MAX_CELLS = 250_000


class LayoutError(ValueError):
    """The text does not describe a grid."""


@dataclass(frozen=True)
class Layout:
    """A rectangle of cells. `layout[row, column]` is a symbol; `str(layout)` is its text."""

    rows: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def cells(self) -> list[Cell]:
        """The cell of each state: all but the walls, row by row."""
        return self.find(".SGP")

    @cached_property
    def state(self) -> dict[Cell, int]:
        """The state number of each cell that is not a wall."""
        return {cell: s for s, cell in enumerate(self.cells)}

    @property
    def start(self) -> Cell | None:
        return next(iter(self.find("S")), None)

    def find(self, symbols: str) -> list[Cell]:
        """The cells that hold any of the symbols."""
        return [
            (r, c) for r, row in enumerate(self.rows) for c, x in enumerate(row) if x in symbols
        ]

    def arrange(self, items: Iterable[Item]) -> list[list[Item | None]]:
        """One item for each state, laid out in rows, with None for a wall."""
        remaining = iter(items)
        return [[None if x == "#" else next(remaining) for x in row] for row in self.rows]

    def distances(self) -> dict[Cell, int]:
        """The fewest moves to a goal, for each cell from which one can be reached."""
        distance = dict.fromkeys(self.find("G"), 0)
        floor, frontier = set(self.find(".S")), deque(distance)
        while frontier:
            row, column = frontier.popleft()
            for down, right in MOVES.values():
                if (cell := (row + down, column + right)) in floor and cell not in distance:
                    distance[cell] = distance[row, column] + 1
                    frontier.append(cell)
        return distance

    def goal_is_reachable(self) -> bool:
        """Whether a goal can be reached from the start or, with no start, from any floor."""
        return not self.distances().keys().isdisjoint(self.find("S") or self.find("."))


def parse_layout(text: str) -> Layout:
    """The layout that the text draws. Case, spaces and blank lines make no difference."""
    rows = [row for line in text.lstrip("\ufeff").splitlines() if (row := "".join(line.split()))]
    if (size := sum(map(len, rows))) > MAX_CELLS:
        raise LayoutError(f"the layout has {size:,} cells, and the limit is {MAX_CELLS:,}")

    def fault(row: int, column: int, problem: str) -> LayoutError:
        return LayoutError(f"row {row + 1}, column {column + 1} (counting from 1): {problem}")

    for r, row in enumerate(rows):
        if rest := row.lstrip(".#SGPsgp"):
            key = "use . floor, # wall, S start, G goal or P pit"
            raise fault(r, len(row) - len(rest), f"{rest[0]!r} is not a cell; {key}")
        if len(row) != len(rows[0]):
            problem = f"this row has {len(row)} cells, but the first has {len(rows[0])}"
            raise fault(r, min(len(row), len(rows[0])), problem)
    layout = Layout(tuple(row.upper() for row in rows))
    if len(starts := layout.find("S")) > 1:
        raise fault(*starts[1], "a second start; keep one S")
    if not layout.find("G"):
        raise LayoutError("the layout has no goal, so the goal cannot be reached: add a G")
    return layout
