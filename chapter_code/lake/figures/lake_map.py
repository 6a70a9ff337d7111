"""The frozen lake, with values and arrows, for other figures to draw on their axes."""

from collections.abc import Collection, Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Circle

from chapter_code.common.cell_drawing import TILE_SIZE, grid_canvas, move_arrows
from chapter_code.common.drawing import label, tile
from chapter_code.dp.model import Floats
from chapter_code.worlds.lake import LAKE_LAYOUT, LAKE_MOVES
from site_build.figures.style import Style
from site_build.kit import fixed


def draw_lake(
    axes: Axes,
    style: Style,
    values: Floats | None = None,
    policy: Floats | Sequence[Sequence[bool]] | None = None,
    *,
    ringed: Collection[int] = (),
    numbered: bool = False,
    decimals: int = 2,
    size: float | None = None,
) -> None:
    """Shade each state by `values`, and draw an arrow wherever `policy[state][action]` is not 0.

    `ringed` states get a heavy outline, `numbered` prints each state's number in its corner, and
    `size` is the font size. The default suits two lakes side by side.
    """
    colours, size = style.palette, size or (8 if style.narrow else 11)
    grid_canvas(axes, LAKE_LAYOUT)
    for s, (y, x) in enumerate(LAKE_LAYOUT.cells):
        symbol = LAKE_LAYOUT[y, x]
        shade = 1 if symbol == "G" else 0 if values is None else 0.8 * values[s]
        edge, line = (colours.ink, 2) if s in ringed else (colours.line, 0.5)
        tile(axes, (x, y), TILE_SIZE, colours.shade(shade), edge, line)
        if numbered:
            corner = colours.muted if shade == 0 else colours.ink
            label(axes, (x - 0.41, y - 0.33), str(s), ha="left", size=size - 2, color=corner)
        if symbol == "P":
            axes.add_patch(Circle((x, y + 0.03), 0.35, fc=colours.negative, ec="none"))
            label(axes, (x, y + 0.03), "Hole", size=size - 1)
        elif symbol == "G":
            label(axes, (x, y), "Goal", size=size, weight="bold")
        else:
            if symbol == "S":
                label(axes, (x + 0.32, y - 0.31), "S", size=size - 1, weight="bold")
            if values is not None:
                drop = 0 if policy is None else 0.26
                label(axes, (x, y + drop), fixed(values[s], decimals), size=size)
            if policy is not None:
                moves = [move for move, p in zip(LAKE_MOVES, policy[s], strict=True) if p]
                move_arrows(axes, (x, y if values is None else y - 0.1), moves, colours.ink, size)
