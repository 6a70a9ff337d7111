"""The figures of the backup lab's page."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chapter_code.common.cell_drawing import TILE_SIZE
from chapter_code.common.drawing import arrow, canvas, label, tile
from chapter_code.dp.model import Floats
from chapter_code.lab.facts import big_lab, lab
from chapter_code.worlds.rows import MOVES
from site_build.figures.style import Style
from site_build.kit import fixed


def first_sweep(style: Style) -> Figure:
    """The small square before the first sweep, and after each of its backups."""
    figure = style.figure(height=3.7 if style.narrow else 2.0)
    panels = figure.subplots(*((2, 2) if style.narrow else (1, 4)))
    for done, axes in enumerate(panels.flat):
        values = np.where(np.arange(len(lab.states)) < done, lab.after(1), 0)
        _square(axes, style, values, [f"{v:g}".replace("-", "−") for v in values], scale=2.5)
        axes.set_title(f"After state {done - 1}" if done else "First guess")
        for state in lab.states:
            y, x = divmod(state, lab.size)
            label(axes, (x - 0.32, y - 0.3), str(state), size=8.5)
            if state == done - 1:
                tile(axes, (x, y), TILE_SIZE, "none", style.palette.ink, 2)
    return figure


def three_uses(style: Style) -> Figure:
    """One lookahead, from the top-right state, and what each method makes of it."""
    colours, state, q = style.palette, 1, lab.q(1)
    pitch = 1.0 if style.narrow else 1.75
    figure = style.figure(height=3.2 if style.narrow else 3.5)
    axes = canvas(figure.subplots(), (-2.05 * pitch, 2.05 * pitch), (-0.35, 3.35))
    tile(axes, (0, 0), (1.1, 0.5), colours.panel, colours.ink, 1.5)
    label(axes, (0, 0), f"State {state}", weight="bold")
    for n, move in enumerate(lab.moves):
        x, successor = (n - 1.5) * pitch, lab.worked(state, move)[0]
        # The lab's colours: a neighbour's by its direction, and ink for a bump.
        colour = colours.ink if successor == state else colours.series[n]
        arrow(axes, (x * 0.15, 0.3), (x * 0.9, 0.72), colour)
        tile(axes, (x, 1.22), (0.9 * pitch, 0.86), "none", colour, 1.5)
        label(
            axes, (x, 1.05), move if style.narrow else f"{move}, to state {successor}", color=colour
        )
        label(axes, (x, 1.4), f"Q = {fixed(q[n], 0)}", weight="bold")
    edge = 1.95 * pitch
    axes.plot([-edge, -edge, edge, edge], [1.75, 1.87, 1.87, 1.75], color=colours.muted, lw=1.2)
    uses = (
        ("average", fixed(lab.step(state).new), "Evaluation"),
        ("maximum", fixed(max(q), 0), "Value iteration"),
        ("argmax", lab.best(q)[0], "Improvement"),
    )
    for n, (rule, result, method) in enumerate(uses):
        x = (n - 1) * 1.35 * pitch
        arrow(axes, (x, 1.87), (x, 2.2), colours.muted, lw=1.2)
        tile(axes, (x, 2.62), (1.2 * pitch, 0.76), colours.panel, colours.line)
        label(axes, (x, 2.46), rule)
        label(axes, (x, 2.78), result, weight="bold")
        label(axes, (x, 3.2), method, color=colours.muted)
    return figure


def rise(style: Style) -> Figure:
    """The largest change through policy iteration on the small square."""
    colours, changes, first = style.palette, lab.changes("policy"), lab.sweeps("evaluation")
    figure = style.figure(height=2.9)
    axes = figure.subplots()
    floor = lab.theta / 10
    axes.plot(range(1, len(changes) + 1), np.maximum(changes, floor), "o-", lw=1.2, ms=3.5)
    axes.axhline(lab.theta, color=colours.muted, lw=0.9, ls="--")
    axes.axvline(first + 0.5, color=colours.series[3], lw=1.2, zorder=0)
    axes.text(0.5, lab.theta * 1.3, "Threshold θ", color=colours.muted)
    axes.text(first - 0.5, 4, "Improvement", color=colours.series[3], ha="right", weight="bold")
    axes.text(
        9, changes[6], "Evaluating the\nuniform policy", color=colours.series[0], va="baseline"
    )
    axes.text(len(changes) + 1, floor, "0", va="center_baseline", color=colours.series[0])
    axes.set(xlabel="Sweep", ylabel="Largest change", yscale="log", xlim=(0, len(changes) + 3))
    axes.set_yticks([lab.theta * 10**n for n in range(5)])
    axes.yaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    return figure


def larger_world(style: Style) -> Figure:
    """The large square's values at random, and at best with every best move."""
    figure = style.figure(height=6.0 if style.narrow else 3.4)
    left, right = figure.subplots(*((2, 1) if style.narrow else (1, 2)))
    for axes, title, values, decimals in (
        (left, "Uniform policy", big_lab.random_values(), 2),
        (right, "Optimal", big_lab.optimal_values(), 0),
    ):
        texts = [fixed(value, decimals) for value in values]
        _square(axes, style, values, texts, scale=1.3 * abs(values).max())
        axes.set_title(title)
    for state, moves in enumerate(big_lab.arrows(big_lab.optimal_values())):
        y, x = divmod(state, big_lab.size)
        for dy, dx in (MOVES[move] for move in moves):
            tail, head = (x + 0.28 * dx, y + 0.28 * dy), (x + 0.66 * dx, y + 0.66 * dy)
            arrow(right, tail, head, style.palette.ink, mutation_scale=9, lw=1.2)
    return figure


def _square(axes: Axes, style: Style, values: Floats, texts: Sequence[str], scale: float) -> None:
    colours, size = style.palette, round(len(values) ** 0.5)
    canvas(axes, (-0.55, size - 0.45), (-0.55, size - 0.45))
    for state, (value, text) in enumerate(zip(values, texts, strict=True)):
        y, x = divmod(state, size)
        ends = state == len(values) - 1
        fill = colours.positive if ends else colours.shade(value / scale)
        tile(axes, (x, y), TILE_SIZE, fill, colours.line, 0.5)
        label(
            axes, (x, y), "end" if ends else text, weight="bold" if size == lab.size else "normal"
        )
