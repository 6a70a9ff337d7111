"""The lake's values, and the policies that come from them."""

from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chapter_code.lake.facts.stopping import stopping
from chapter_code.lake.facts.values import lake_values
from chapter_code.lake.figures.lake_map import draw_lake
from site_build.figures.style import Style


def slippery_and_calm(style: Style) -> Figure:
    """The optimal values with the slip and without it."""
    panels = {"Slippery ice": lake_values.optimal.values, "Calm ice": lake_values.calm}
    # The text refers to the cells' numbers, so a phone gets room to read them.
    figure = style.figure(height=5.8 if style.narrow else 3.6)
    shape = (2, 1) if style.narrow else (1, 2)
    pair = figure.subplots(*shape, gridspec_kw={"wspace": 0.06})
    for axes, (title, values) in zip(pair, panels.items(), strict=True):
        axes.set_title(title)
        draw_lake(axes, style, values, numbered=True, size=10 if style.narrow else None)
    return figure


def early_policy(style: Style) -> Figure:
    """The greedy arrows early on, with the wrong ones ringed, and once they are all right."""
    assert stopping.policy_sweep is not None
    numbers = stopping.glimpse, stopping.policy_sweep
    figure, pair = _side_by_side(style, (f"After sweep {k}" for k in numbers))
    for axes, k in zip(pair, numbers, strict=True):
        arrows = stopping.greedy(k).tolist()
        draw_lake(axes, style, stopping.values(k), arrows, ringed=stopping.mistakes(k))
    return figure


def one_improvement(style: Style) -> Figure:
    """The uniform policy's values, and those of the policy that is greedy for them."""
    uniform, improved = lake_values.rounds
    figure, (before, after) = _side_by_side(style, ["Uniform policy", "Improved once"])
    draw_lake(before, style, uniform.values)
    draw_lake(after, style, improved.values, improved.policy)
    return figure


def _side_by_side(style: Style, titles: Iterable[str]) -> tuple[Figure, list[Axes]]:
    figure = style.figure(height=2.05 if style.narrow else 3.6)
    pair = list(figure.subplots(1, 2, gridspec_kw={"wspace": 0.02 if style.narrow else 0.06}))
    for axes, title in zip(pair, titles, strict=True):
        axes.set_title(title)
    return figure, pair
