"""What a figure function is given: a colour scheme and a width."""

from dataclasses import dataclass
from typing import Any

from cycler import cycler
from matplotlib.figure import Figure

from site_build.kit.palette import Palette


@dataclass(frozen=True)
class Style:
    """Each figure is drawn four times: light and dark, for a wide page and for a phone."""

    palette: Palette
    narrow: bool

    @property
    def width(self) -> float:
        """In inches."""
        return 3.6 if self.narrow else 7.0

    def figure(self, height: float = 3.0) -> Figure:
        return Figure(figsize=(self.width, height), layout="constrained")

    def settings(self) -> dict[Any, Any]:
        """The Matplotlib settings that are in force while a figure is drawn."""
        colours = self.palette
        return {
            "font.size": 10 if self.narrow else 10.5,
            "text.color": colours.ink,
            "axes.edgecolor": colours.line,
            "axes.facecolor": "none",
            "axes.labelcolor": colours.muted,
            "axes.prop_cycle": cycler(color=colours.series),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlesize": "medium",
            "axes.titleweight": "bold",
            "axes.axisbelow": True,
            "figure.facecolor": "none",
            "grid.color": colours.line,
            "grid.linewidth": 0.5,
            "legend.frameon": False,
            "lines.linewidth": 2,
            "patch.edgecolor": colours.ink,
            "xtick.color": colours.line,
            "xtick.labelcolor": colours.muted,
            "ytick.color": colours.line,
            "ytick.labelcolor": colours.muted,
            "svg.fonttype": "none",
            "svg.hashsalt": "textbook",
        }
