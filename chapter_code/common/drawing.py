"""The shapes that the diagrams share."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch

Point = tuple[float, float]


def canvas(axes: Axes, x: tuple[float, float], y: tuple[float, float]) -> Axes:
    """Bare axes with square units, and y running down the page."""
    axes.set(xlim=x, ylim=y[::-1], aspect="equal")
    axes.set_axis_off()
    for axis in axes.xaxis, axes.yaxis:
        axis.set_visible(False)  # Otherwise its ticks are still made and measured.
    return axes


def tile(
    axes: Axes, centre: Point, size: Point, fill: str, edge: str = "none", line: float = 1
) -> None:
    """A rectangle with rounded corners."""
    corner = centre[0] - size[0] / 2, centre[1] - size[1] / 2
    shape = f"round,pad=0,rounding_size={min(size) / 9}"
    axes.add_artist(FancyBboxPatch(corner, *size, boxstyle=shape, fc=fill, ec=edge, lw=line))


def label(axes: Axes, at: Point, text: str, **style: Any) -> None:
    axes.text(*at, text, **{"ha": "center", "va": "center_baseline", **style})


def arrow(axes: Axes, start: Point, end: Point, colour: str, bend: float = 0, **style: Any) -> None:
    patch = FancyArrowPatch(start, end, arrowstyle="-|>", shrinkA=0, shrinkB=0, zorder=3)
    patch.set(connectionstyle=f"arc3,rad={bend}", color=colour, mutation_scale=12, linewidth=1.5)
    patch.set(**style)
    axes.add_artist(patch)
