"""The slippery grid's figures."""

from collections.abc import Collection

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chapter_code.common.cell_drawing import TILE_SIZE, grid_canvas, move_arrows
from chapter_code.common.drawing import label, tile
from chapter_code.grid.facts import grid
from chapter_code.worlds.rows import Cell
from site_build.figures.style import Style
from site_build.kit import fixed


def caution(style: Style) -> Figure:
    """Values and best moves at rising slips, with a ring round each arrow that has changed."""
    figure = style.figure(height=3.3 if style.narrow else 5.3)
    slips = grid.tour
    panels = figure.subplots(2, 2, gridspec_kw={"hspace": 0.06, "wspace": 0.04}).flat
    for axes, before, slip in zip(panels, [slips[0], *slips], slips, strict=False):
        _draw_grid(axes, style, slip, grid.changed(before, slip))
    return figure


def care(style: Style) -> Figure:
    """The firmest floor beside the most slippery."""
    figure = style.figure(height=1.7 if style.narrow else 2.7)
    for axes, slip in zip(figure.subplots(1, 2), (grid.tour[0], grid.tour[-1]), strict=True):
        _draw_grid(axes, style, slip, ringed=())
    return figure


def _draw_grid(axes: Axes, style: Style, slip: float, ringed: Collection[Cell]) -> None:
    colours, layout = style.palette, grid.layout
    size = 8 if style.narrow else 11
    grid_canvas(axes, layout)
    axes.set_title(f"Slip {slip:g}")
    for y, x in layout.find("#"):
        tile(axes, (x, y), TILE_SIZE, colours.line)
        label(axes, (x, y), "Wall", size=size)
    for symbol, name, reward in ("G", "Goal", grid.goal_reward), ("P", "Pit", grid.pit_reward):
        for y, x in layout.find(symbol):
            tile(axes, (x, y), TILE_SIZE, colours.shade(reward))
            label(axes, (x, y - 0.17), name, size=size, weight="bold")
            label(axes, (x, y + 0.2), f"{reward:+g}".replace("-", "−"), size=size)
    for cell in grid.floor:
        (y, x), value = cell, grid.value(slip, cell)
        edge, line = (colours.ink, 2) if cell in ringed else (colours.line, 0.5)
        tile(axes, (x, y), TILE_SIZE, colours.shade(0.8 * value), edge, line)
        label(axes, (x, y + 0.26), fixed(value), size=size)
        if cell == grid.start:
            label(axes, (x + 0.3, y - 0.3), "S", size=size - 1, weight="bold")
        move_arrows(axes, (x, y - 0.14), grid.best(slip, cell), colours.ink, size)
