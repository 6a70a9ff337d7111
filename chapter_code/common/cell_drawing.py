"""What is drawn in the cells of any grid world."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from chapter_code.common.drawing import Point, arrow, canvas
from chapter_code.worlds.layout import Layout
from chapter_code.worlds.rows import MOVES

TILE_SIZE = (0.93, 0.93)


def grid_canvas(axes: Axes, layout: Layout) -> Axes:
    """Bare axes on which the cell (row, column) is centred at x = column, y = row."""
    return canvas(axes, (-0.55, layout.width - 0.45), (-0.55, layout.height - 0.45))


def move_arrows(
    axes: Axes, at: Point, moves: Iterable[str], colour: str, size: float, scale: float = 1
) -> None:
    """Tied arrows share a tail, and the group as a whole is centred."""
    steps = [MOVES[move] for move in moves]
    back = 0.19 * scale
    tail = at[0] - back * sum(dx for _, dx in steps), at[1] - back * sum(dy for dy, _ in steps)
    for dy, dx in steps:
        reach = scale * (0.3 if (-dy, -dx) in steps else 0.4)
        head = tail[0] + reach * dx, tail[1] + reach * dy
        arrow(axes, tail, head, colour, mutation_scale=size, lw=size / 8)
