"""The figures about crossing the frozen lake."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from chapter_code.common.cell_drawing import TILE_SIZE
from chapter_code.common.drawing import arrow, canvas, label, tile
from chapter_code.lake.facts.crossing import ice
from chapter_code.lake.figures.lake_map import draw_lake
from chapter_code.worlds.lake import LAKE_LAYOUT
from chapter_code.worlds.lake_odds import lake_states
from site_build.figures.style import Style

NAMES = "Optimal policy", "Shortest path"


def two_plans(style: Style) -> Figure:
    """Both policies, with a ring round each arrow that can slide into a hole."""
    figure = style.figure(height=6.2 if style.narrow else 3.6)
    shape = (2, 1) if style.narrow else (1, 2)
    panels = figure.subplots(*shape, gridspec_kw={"wspace": 0.08, "hspace": 0.04})
    for axes, name, plan in zip(panels[::-1], NAMES, ice.both, strict=True):
        policy = np.eye(len(ice.moves))[list(plan)]
        draw_lake(axes, style, None, policy, ringed=ice.risky_cells(plan), numbered=True, size=11)
        axes.set_title(name)
    return figure


def four_choices(style: Style) -> Figure:
    """Where each move from one cell can end, and what it is worth."""
    figure = style.figure(height=4.0 if style.narrow else 2.0)
    shape = (2, 2) if style.narrow else (1, 4)
    panels = figure.subplots(*shape, gridspec_kw={"wspace": 0.07, "hspace": 0.05}).flat
    for axes, move in zip(panels, ice.moves, strict=True):
        _draw_choice(axes, style, ice.crossroads, move)
    return figure


def _draw_choice(axes: Axes, style: Style, cell: int, move: str) -> None:
    colours, best = style.palette, move in ice.best(cell)
    y, x = LAKE_LAYOUT.cells[cell]
    canvas(axes, (x - 1.5, x + 1.5), (y - 1.5, y + 1.5))
    title = f"{move.capitalize()}: Q = {ice.q(cell, move):.3f}"
    axes.set_title(title, color=colours.accent if best else colours.ink)
    tile(axes, (x, y), TILE_SIZE, colours.panel, colours.ink)
    label(axes, (x, y), str(cell), weight="bold")
    reached = ice.landings(cell, move)
    for after in sorted({s for other in ice.moves for s in ice.landings(cell, other)}):
        (y2, x2), hole = LAKE_LAYOUT.cells[after], after in lake_states("P")
        value = ice.solution.values[after]
        fill = colours.negative if hole else colours.shade(value)
        tile(axes, (x2, y2), TILE_SIZE, fill if after in reached else "none", colours.line, 0.6)
        at = x2 + 0.06 * (x2 - x), y2 + 0.06 * (y2 - y)
        ink = colours.ink if after in reached else colours.muted
        label(axes, at, "Hole" if hole else f"{value:.2f}", size=9.5, color=ink)
        if after in reached:
            start, end = ((x + t * (x2 - x), y + t * (y2 - y)) for t in (0.24, 0.76))
            arrow(axes, start, end, colours.ink, mutation_scale=9)


def chance_by_step(style: Style) -> Figure:
    """The chance of having crossed, as the step limit grows."""
    figure = style.figure(height=2.9 if style.narrow else 3.1)
    axes, colours = figure.subplots(), style.palette
    for name, plan, colour, dashes in zip(NAMES, ice.both, colours.series, "-:", strict=False):
        chances, now = ice.by_step(plan), ice.chance(plan)
        axes.plot(chances, color=colour, ls=dashes)
        axes.plot(ice.limit, now, "o", color=colour)
        axes.annotate(
            f"{name}\n{now:.2%}" if style.narrow else f"{name}: {now:.2%}",
            (ice.limit, now),
            xytext=(8, 6 if now < 0.5 else -6),
            textcoords="offset points",
            va="bottom" if now < 0.5 else "top",
            color=colour,
            weight="bold",
        )
    ever = float(ice.eventually(ice.optimal))
    axes.axhline(ever, color=colours.series[0], lw=1, ls=(0, (4, 3)))
    axes.text(3, ever + 0.025, f"With no limit: {ever:.2%}", color=colours.series[0])
    axes.axvline(ice.limit, color=colours.line, lw=1, zorder=0)
    axes.set(xlabel="Steps allowed", ylabel="Chance of the goal", ylim=(0, 0.9))
    axes.margins(x=0)
    axes.locator_params(axis="x", nbins=4)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def runs(style: Style) -> Figure:
    """Each run's share of crossings, closing in on the exact chance."""
    figure = style.figure(height=3.1)
    axes, colours = figure.subplots(), style.palette
    exact, played = ice.chance(ice.optimal), np.arange(20, ice.episodes + 1, 10)
    errors = np.array([2 * ice.error(ice.optimal, n) for n in played.tolist()])
    axes.fill_between(played, exact - errors, exact + errors, color=colours.muted, alpha=0.17, lw=0)
    axes.axhline(exact, color=colours.ink, lw=1, ls=(0, (4, 3)), label="Exact")
    for run, colour, line in zip(ice.runs, colours.series[2:], (2.2, 1.5, 0.9), strict=False):
        shares = ice.shares(ice.optimal, run)[played - 1]
        axes.plot(played, shares, color=colour, lw=line, label=f"Run {run}")
    axes.set(xlabel="Episodes played", ylabel="Share that crossed")
    axes.set(xlim=(0, ice.episodes), ylim=(exact - 0.15, exact + 0.13))
    axes.locator_params(nbins=5)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(ncols=2 if style.narrow else 4, loc="lower right", columnspacing=1.2)
    return figure
