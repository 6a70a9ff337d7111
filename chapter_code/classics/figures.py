"""The figures of the three classic problems."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from chapter_code.classics.corners_facts import corners
from chapter_code.classics.gambler_facts import gambler
from chapter_code.classics.rental_facts import rental
from chapter_code.common.cell_drawing import TILE_SIZE, grid_canvas, move_arrows
from chapter_code.common.drawing import label, tile
from chapter_code.dp.model import Floats, Indices
from chapter_code.worlds.rows import MOVES
from site_build.figures.style import Style
from site_build.kit import fixed


def random_walk(style: Style) -> Figure:
    """The random walker's values as the sweeps go by, and the moves that are greedy for them."""
    stages = {f"Sweep {k}": corners.after(k) for k in (1, 2, corners.first_optimal)}
    stages["Settled"] = corners.limit
    figure = style.figure(height=7.4 if style.narrow else 3.7)
    shape = (len(stages), 2) if style.narrow else (2, len(stages))
    panels = figure.subplots(*shape, gridspec_kw={"wspace": 0.04})
    pairs = panels if style.narrow else panels.T
    for (title, values), (numbers, arrows) in zip(stages.items(), pairs, strict=True):
        numbers.set_title(title)
        if style.narrow:
            arrows.set_title("Greedy moves", weight="normal")
        _draw_stage(numbers, arrows, style, values)
    return figure


def _draw_stage(numbers: Axes, arrows: Axes, style: Style, values: Floats) -> None:
    colours, layout = style.palette, corners.layout
    greedy, optimal = corners.greedy(values), corners.greedy(corners.optimal)
    for axes in numbers, arrows:
        grid_canvas(axes, layout)
    for s, (y, x) in enumerate(layout.cells):
        if layout[y, x] == "G":
            for axes in numbers, arrows:
                tile(axes, (x, y), TILE_SIZE, colours.line)
                label(axes, (x, y), "End", size=8)
            continue
        tile(numbers, (x, y), TILE_SIZE, colours.shade(-((values[s] / corners.limit.min()) ** 0.6)))
        label(numbers, (x, y), fixed(values[s], 0 if values.min() < -10 else 1), size=8.5)
        wrong = (greedy[s] > optimal[s]).any()
        tile(arrows, (x, y), TILE_SIZE, colours.panel, colours.series[1] if wrong else "none", 1.3)
        moves = [move for move, chosen in zip(MOVES, greedy[s], strict=True) if chosen]
        move_arrows(arrows, (x, y), moves, colours.ink, 6, scale=1.3)


def gambler_values(style: Style) -> Figure:
    """The first few sweeps, and the values that they rise to."""
    figure = style.figure(height=3.0 if style.narrow else 3.3)
    axes, colours, capitals = figure.subplots(), style.palette, gambler.capitals
    history = gambler.history(3)
    for k, dashes in zip((1, 2, 3), (":", "--", "-"), strict=True):
        [line] = axes.step(capitals, history[k, capitals], where="post", label=f"Sweep {k}")
        line.set(color=colours.series[k], linestyle=dashes, linewidth=1.3)
    axes.plot(capitals, gambler.solution.values[capitals], color=colours.accent, label="Settled")
    axes.set(xlabel="Capital", ylabel="Chance of winning", xlim=(0, gambler.goal), ylim=(-0.02, 1))
    axes.set_xticks(np.linspace(0, gambler.goal, 5))
    axes.legend(loc="upper left")
    return figure


def gambler_stakes(style: Style) -> Figure:
    """Every best stake, and under it two ways of picking one."""
    figure, colours = style.figure(height=4.3 if style.narrow else 4.9), style.palette
    panels = figure.subplot_mosaic("AA;SL", height_ratios=(3, 2), gridspec_kw={"hspace": 0.08})
    tied = {capital: gambler.stakes(capital) for capital in gambler.capitals}
    pairs = [(capital, stake) for capital, stakes in tied.items() for stake in stakes]
    size = 2.2 if style.narrow else 3.8
    panels["A"].plot(*np.transpose(pairs), "o", ms=size, color=colours.series[2])
    panels["A"].set(title="Every best stake", ylabel="Stake")
    for key, pick, title in ("S", min, "The smallest"), ("L", max, "The largest"):
        stakes = [pick(stakes) for stakes in tied.values()]
        panels[key].fill_between(list(tied), stakes, step="mid", color=colours.series[2], lw=0)
        panels[key].set_title(title)
    for axes in panels.values():
        axes.set(xlabel="Capital", xlim=(0, gambler.goal), ylim=(0, gambler.goal / 2 + 2))
        axes.set_xticks(np.linspace(0, gambler.goal, 5))
        axes.set_yticks(np.linspace(0, gambler.goal / 2, 3))
    return figure


def rental_policies(style: Style) -> Figure:
    """Each policy on the way to the optimum, which is large enough to carry its numbers."""
    *early, final = rental.policies
    figure = style.figure(height=7.0 if style.narrow else 4.3)
    mosaic = "01;23;FF" if style.narrow else "01F;23F"
    ratios = {"height_ratios": (1, 1, 2.3)} if style.narrow else {"width_ratios": (1, 1, 2.9)}
    panels = figure.subplot_mosaic(mosaic, gridspec_kw=ratios | {"wspace": 0.06})
    for number, policy in enumerate(early):
        _draw_moves(panels[str(number)], style, policy, f"π{'₀₁₂₃'[number]}")
    axes = panels["F"]
    _draw_moves(axes, style, final, f"π{'₀₁₂₃₄₅'[len(early)]}: optimal")
    for (first, second), moved in np.ndenumerate(final):
        if moved:
            label(axes, (second, first), str(abs(moved)), size=8)
    for (x, y), text, colour in (
        ((0.585, 0.75), "← To the second site", style.palette.series[0]),
        ((0.64, 0.47), "Move nothing", style.palette.muted),
        ((0.47, 0.15), "To the first site →", style.palette.series[1]),
    ):
        label(axes, (x * rental.most, y * rental.most), text, color=colour, size=9.5)
    axes.set(xlabel="Cars at the second site", ylabel="Cars at the first site")
    return figure


def _draw_moves(axes: Axes, style: Style, policy: Indices, title: str) -> None:
    # One shape for each number of cars keeps the file small. A mesh would have hundreds.
    for moved in np.unique(policy):
        bars = [
            Path.unit_rectangle().transformed(
                Affine2D().scale(length, 1).translate(x - 0.5, y - 0.5)
            )
            for y, x, length in _stretches(policy, moved)
        ]
        fill = style.palette.shade(moved / rental.most_moved)
        axes.add_patch(PathPatch(Path.make_compound_path(*bars), fc=fill, ec=fill, lw=0.3))
    axes.set(xlim=(-0.5, rental.most + 0.5), ylim=(-0.5, rental.most + 0.5))
    ticks = np.linspace(0, rental.most, 3)
    axes.set(title=title, aspect="equal", xticks=ticks, yticks=ticks)


def _stretches(policy: Indices, moved: int) -> Iterator[tuple[int, int, int]]:
    """The row, first column and length of each unbroken stretch of one action."""
    for y, row in enumerate(policy):
        for action, group in groupby(range(len(row)), key=row.item):
            if action == moved:
                columns = list(group)
                yield y, columns[0], len(columns)
