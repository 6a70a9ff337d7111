"""A grid's rows, with what the figures and widgets look up in them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from chapter_code.worlds.rows import Cell, distances, find, goal_is_reachable, read_rows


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
        return find(self.rows, symbols)

    def distances(self) -> dict[Cell, int]:
        """The fewest moves to a goal, for each cell from which one can be reached."""
        return distances(self.rows, "G")

    def goal_is_reachable(self) -> bool:
        """Whether a goal can be reached from the start or, with no start, from any floor."""
        return goal_is_reachable(self.rows)


def parse_layout(text: str) -> Layout:
    """The layout that the text draws. A ValueError names the row and column of a fault."""
    return Layout(tuple(read_rows(text.lstrip("\ufeff"))))
