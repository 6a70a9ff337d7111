"""The student's figures."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from chapter_code.common.drawing import Point, arrow, canvas, label, tile
from chapter_code.student.facts import student
from chapter_code.student.settling import settling
from site_build.figures.style import Style


def transitions(style: Style) -> Figure:
    """One diagram for each action. An arrow's thickness is its probability."""
    figure = style.figure(height=3.5 if style.narrow else 1.9)
    panels = figure.subplots(2, 1) if style.narrow else figure.subplots(1, 2)
    for axes, action in zip(panels, student.mdp.actions, strict=True):
        canvas(axes, (-3.35, 3.35) if style.narrow else (-3.6, 3.6), (-1.6, 1.3))
        label(axes, (0, -1.4), str(action).capitalize(), weight="bold", size="large")
        for state, side, colour in zip(student.states, (-1, 1), style.palette.series, strict=False):
            _draw_state(axes, style, state, str(action), side, colour)
    return figure


def _draw_state(axes: Axes, style: Style, state: str, action: str, side: int, colour: str) -> None:
    x = 1.45 * side
    axes.add_patch(Circle((x, 0), 0.72, fc=style.palette.panel, ec=colour, lw=1.8))
    label(axes, (x, -0.17), state, weight="bold", color=colour)
    label(axes, (x, 0.22), f"pays {student.reward(state, action):g}", size=9)
    for after in student.states:
        p = student.chance(state, action, after)
        width = 0.6 + 2.4 * p
        if after == state:
            rim = x + 0.68 * side
            arrow(axes, (rim, -0.36), (rim, 0.36), colour, bend=-1.6 * side, lw=width)
            label(axes, (x + 1.6 * side, 0), f"{p:g}", color=colour)
        else:
            start, end = (0.8 * side, 0.4 * side), (-0.8 * side, 0.4 * side)
            arrow(axes, start, end, colour, bend=-0.3, lw=width)
            label(axes, (0, 0.9 * side), f"{p:g}", color=colour)


def values_by_sweep(style: Style) -> Figure:
    """Each state's estimate climbing to its exact value."""
    figure = style.figure(height=2.8 if style.narrow else 3.1)
    axes, history = figure.subplots(), student.evaluation(50)
    last = len(history) - 1
    for s, (state, colour) in enumerate(zip(student.states, style.palette.series, strict=False)):
        limit, above = settling.exact[s], settling.exact[s] == settling.exact.max()
        axes.axhline(limit, color=colour, lw=1, ls=(0, (4, 3)))
        axes.plot(history[:, s], color=colour, marker="os"[s], ms=2 if style.narrow else 3.2, lw=1)
        axes.annotate(
            f"{state}: {limit:.2f}" if style.narrow else f"{state} settles at {limit:.2f}",
            (last, limit),
            xytext=(0, 6 if above else -19),
            textcoords="offset points",
            ha="right",
            color=colour,
            weight="bold",
        )
    axes.set(xlabel="Sweep", ylabel="Estimated value", xlim=(-0.5, last + 0.5))
    axes.margins(y=0.1)
    axes.set_ylim(bottom=history.min() - 0.4)
    return figure


def error_and_bound(style: Style) -> Figure:
    """The whole run on a log scale, and a close-up of where it crosses the target."""
    colours, bound, errors = style.palette, settling.bound, settling.errors
    real, promised = colours.series[2], colours.series[3]
    figure = style.figure(height=4.6 if style.narrow else 3.1)
    shape = (2, 1) if style.narrow else (1, 2)
    whole, close = figure.subplots(*shape, gridspec_kw={"hspace": 0.08, "wspace": 0.05})
    sweeps = np.arange(len(errors))
    bounds = np.array([bound.after(k) for k in range(len(errors))])

    # The two lines all but coincide, so the real error is a pale band under the dashes.
    whole.plot(errors, color=real, lw=6, alpha=0.4)
    whole.plot(bounds, "--", color=promised, lw=1.5)
    middle = len(sweeps) // 2
    _name_point(whole, "Bound", (middle, bounds[middle]), promised, side=1)
    _name_point(whole, "Real error", (middle, errors[middle]), real, side=-1)
    whole.text(0, bound.target * 1.2, "Target", color=colours.muted)
    whole.set(yscale="log", ylabel="Largest error", title="The whole run")
    whole.minorticks_off()

    near = sweeps[settling.sweeps - 2 : bound.sweeps + 3]
    for name, line, k, colour, dashes, side in (
        ("Real", errors, settling.sweeps, real, "-", -1),
        ("Bound", bounds, bound.sweeps, promised, "--", 1),
    ):
        close.plot(near, line[near], color=colour, ls=dashes, lw=1.5, marker="o", ms=4)
        close.plot(k, line[k], "o", ms=10, mfc="none", color=colour)
        _name_point(close, f"{name}: {k}", (k, line[k]), colour, side)
    close.set(title="Close-up at the target", xticks=near)
    close.locator_params(axis="y", nbins=4)

    for axes in whole, close:
        axes.axhline(bound.target, color=colours.muted, lw=0.8, zorder=0)
        axes.set_xlabel("Sweep")
        axes.yaxis.set_major_formatter("{x:g}")
    return figure


def _name_point(axes: Axes, text: str, at: Point, colour: str, side: int) -> None:
    """A label beside a falling line: on its right for side 1, and on its left for -1."""
    axes.annotate(
        text,
        at,
        xytext=(10 * side, 3 * side),
        textcoords="offset points",
        ha="left" if side > 0 else "right",
        va="center" if side > 0 else "top",
        color=colour,
        weight="bold",
    )


def improvement_loop(style: Style) -> Figure:
    """Policy iteration's path: policies on the left, and their values on the right."""
    colours, steps, pitch = style.palette, student.improvement, 1.9
    evaluate, improve = colours.series[2], colours.series[3]
    figure = style.figure(height=1.45 * len(steps) + 0.2)
    x, size = (1.55, (1.6, 0.95)) if style.narrow else (2.5, (2.1, 0.95))
    edge, half = x - size[0] / 2 - 0.06, x + size[0] / 2 + 0.05
    bottom = pitch * (len(steps) - 1)
    axes = canvas(figure.subplots(), (-half, half), (-0.95, bottom + 1.25))
    label(axes, (-x, -0.75), "Policy", weight="bold")
    label(axes, (x, -0.75), "Its values", weight="bold")
    for step in steps:
        y, final = pitch * (step.number - 1), step is steps[-1]
        actions = [student.mdp.actions[a] for a in step.policy.argmax(axis=1)]
        for centre, items in (-x, actions), (x, [f"{value:.2f}" for value in step.values]):
            tile(axes, (centre, y), size, colours.panel, colours.muted if final else colours.line)
            for dy, state, item in zip((-0.19, 0.19), student.states, items, strict=True):
                label(axes, (centre - 0.66, y + dy), state, ha="left", color=colours.muted)
                label(axes, (centre + 0.66, y + dy), str(item), ha="right", weight="bold")
        arrow(axes, (-edge, y), (edge, y), evaluate)
        label(axes, (0, y - 0.2), "evaluate", color=evaluate, weight="bold")
        if final:
            arrow(axes, (edge, y + 0.4), (-edge, y + 0.4), improve, bend=-0.35 / edge)
            label(axes, (0, y + 1), "improve: no change, so stop", color=improve, weight="bold")
        else:
            arrow(axes, (x, y + 0.55), (-x, y + pitch - 0.55), improve)
            label(
                axes,
                (0.45, y + pitch / 2 + 0.17),
                "improve",
                ha="left",
                color=improve,
                weight="bold",
            )
    return figure
