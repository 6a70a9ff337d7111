"""Diagrams of the ideas: the three kinds of backup, and generalised policy iteration."""

from itertools import pairwise
from math import atan, degrees

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Arc, Circle

from chapter_code.common.drawing import Point, arrow, canvas, label
from chapter_code.lake.facts.race import race
from site_build.figures.style import Style

ACTION_XS = (-1.05, 0, 1.05)
OUTCOME_SHIFTS = (-0.27, 0.27)
ACTION_Y, OUTCOME_Y = 1.05, 2.1
SAMPLED = (1.05, -0.27)


def backup_diagrams(style: Style) -> Figure:
    """The same tree three times, with the branches that each backup reads."""
    kinds = {
        "Expectation": ("average", "average"),
        "Optimality": ("maximum", "average"),
        "Sampled": ("try one", "see one"),
    }
    figure = style.figure(height=6 if style.narrow else 2.35)
    panels = (
        figure.subplots(3, 1, gridspec_kw={"hspace": 0.1})
        if style.narrow
        else figure.subplots(1, 3)
    )
    for axes, (title, words) in zip(panels, kinds.items(), strict=True):
        canvas(axes, (-3.1, 3.1) if style.narrow else (-1.85, 1.85), (-0.3, 2.65))
        axes.set_title(title)
        _draw_tree(axes, style, sampled=title == "Sampled")
        if title == "Optimality":
            arc = Arc((0, 0), 1.15, 1.15, theta1=36, theta2=144, lw=2)
            arc.set_color(style.palette.series[1])
            axes.add_patch(arc)
        # The words stand to the left of the actions' fan, and under the outcomes.
        for word, at, colour in zip(words, ((-1.2, 0.15), (0, 2.52)), (1, 2), strict=True):
            label(axes, at, word, color=style.palette.series[colour], weight="bold")
        if style.narrow or axes is panels[0]:
            names = {"s": (0.33, -0.03), "a": (1.33, ACTION_Y - 0.05), "s′": (1.7, OUTCOME_Y)}
            for name, at in {**names, "r": (1.4, 1.55)}.items():
                label(axes, at, name, style="italic", size="large")
    return figure


def _draw_tree(axes: Axes, style: Style, sampled: bool) -> None:
    colours = style.palette

    def branch(start: Point, end: Point, colour: str, used: bool, state: bool) -> None:
        ink = colours.ink if used else colours.line
        xs, ys = zip(start, end, strict=True)
        axes.plot(xs, ys, color=colour if used else colours.line, lw=2 if used else 1, zorder=1)
        fill = colours.paper if state else ink
        axes.add_patch(Circle(end, 0.16 if state else 0.09, fc=fill, ec=ink, lw=1.4, zorder=2))

    for x in ACTION_XS:
        branch((0, 0), (x, ACTION_Y), colours.series[1], not sampled or x == SAMPLED[0], False)
        for shift in OUTCOME_SHIFTS:
            used = not sampled or (x, shift) == SAMPLED
            branch((x, ACTION_Y), (x + shift, OUTCOME_Y), colours.series[2], used, True)
    axes.add_patch(Circle((0, 0), 0.16, fc=colours.paper, ec=colours.ink, lw=1.4, zorder=2))


def two_pulls(style: Style) -> Figure:
    """A sketch: evaluation pulls towards one line and improvement towards the other."""
    figure = style.figure(height=4.6 if style.narrow else 2.6)
    panels = figure.subplots(2, 1) if style.narrow else figure.subplots(1, 2)
    paths = {"Policy iteration": (1.0, 3), "Value iteration": (0.42, 6)}
    for axes, (title, (reach, turns)) in zip(panels, paths.items(), strict=True):
        canvas(axes, (-0.2, 6.9), (-2.5, 2.2))
        label(axes, (3.3, -2.3), title, weight="bold")
        _draw_zigzag(axes, style, reach, turns)
    return figure


def _draw_zigzag(axes: Axes, style: Style, reach: float, turns: int) -> None:
    """Each evaluation covers `reach` of the way to the upper line."""
    colours, tip, slope = style.palette, 5.7, 0.3
    evaluate, improve = colours.series[2], colours.series[3]
    for side, text, colour in (
        (-1, "values fit the policy", evaluate),
        (1, "policy is greedy for the values", improve),
    ):
        axes.plot([0, tip], [side * slope * tip, 0], color=colours.muted, lw=1)
        turned = {"rotation": side * degrees(atan(slope)), "rotation_mode": "anchor"}
        label(axes, (2.7, side * 1.2), text, color=colour, **turned)
    corners = [(0.3, slope * (tip - 0.3))]
    for _ in range(turns):
        x, y = corners[-1]
        across, up = tip - (tip - x) * 0.74, -slope * (tip - x) * 0.74
        corners.append((x + reach * (across - x), y + reach * (up - y)))
        x = tip - (tip - corners[-1][0]) * (1 - 0.26 * reach)
        corners.append((x, slope * (tip - x)))
    for n, (start, end) in enumerate(pairwise(corners)):
        arrow(axes, start, end, improve if n % 2 else evaluate, mutation_scale=9, lw=1.3)
    axes.plot(tip, 0, "D", color=colours.ink, ms=6)
    label(axes, (tip + 0.2, 0), "optimal", ha="left", size=9.5)


def work_by_depth(style: Style) -> Figure:
    """The action backups that the lake takes at each depth, split by kind of sweep."""
    colours, course = style.palette, race.course()
    figure = style.figure(height=2.9)
    axes = figure.subplots()
    names = ["full" if depth == race.full else str(depth) for depth in race.depths]
    improving = [race.result(depth).improving * course.choices for depth in race.depths]
    evaluating = [race.result(depth).evaluating * course.states for depth in race.depths]
    axes.bar(names, improving, 0.68, color=colours.series[3], label="Improving")
    pale = colours.series[2], 0.45
    bars = axes.bar(names, evaluating, 0.68, improving, label="Evaluating", fc=pale)
    totals = [f"{race.backups(depth):,}" for depth in race.depths]
    if not style.narrow:
        axes.bar_label(bars, totals, padding=2, size=9.5)
    axes.set(xlabel="Evaluation depth", ylabel="Action backups", ylim=(0, 1.1 * improving[0]))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.locator_params(axis="y", nbins=4)
    axes.tick_params(labelsize=9 if style.narrow else None)
    axes.legend(loc="upper center", reverse=True)
    return figure
