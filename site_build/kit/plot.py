"""SVG plots on linear and logarithmic axes."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor, isfinite, log10
from typing import NamedTuple, Self

from site_build.kit.html import Child, Html, join, spoken, svg, table, tag
from site_build.kit.numerals import compact, fixed, scientific

Point = tuple[float, float]

LEFT, RIGHT, TOP, BOTTOM = 52, 16, 30, 44
MOST_TICKS = 6
MOST_TABLE_ROWS = 20


class Axis(NamedTuple):
    """A named range. `whole` keeps the ticks to whole numbers."""

    label: str
    low: float
    high: float
    log: bool = False
    whole: bool = False

    @classmethod
    def around(cls, label: str, values: Iterable[float], *, log: bool = False) -> Self:
        """An axis that holds the values. A linear one holds zero too."""
        usable = [value for value in values if _drawable(value, log)]
        if log:
            low, high = floor(log10(min(usable, default=1))), ceil(log10(max(usable, default=1)))
            return cls(label, 10.0 ** min(low, high - 1), 10.0**high, log=True)
        bottom, top = min([0, *usable]), max([0, *usable])
        whole = all(isinstance(value, int) for value in usable)
        return cls(label, bottom, top if top > bottom else 1, whole=whole)

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1. Values beyond it stop at its ends."""
        value = min(max(value, self.low), self.high)
        if self.log:
            return log10(value / self.low) / log10(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def value(self, share: float) -> float:
        share = min(max(share, 0), 1)
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + share * (self.high - self.low)

    def ticks(self) -> dict[float, str]:
        if self.log:
            low, high = ceil(log10(self.low) - 1e-9), floor(log10(self.high) + 1e-9)
            powers = range(high, low - 1, -max(ceil((high - low + 1) / MOST_TICKS), 1))
            return {10.0**n: f"{10**n}" if 0 <= n <= 2 else scientific(10.0**n) for n in powers}
        least = max((self.high - self.low) / MOST_TICKS, 1 if self.whole else 0)
        unit = 10.0 ** floor(log10(least))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
        decimals = max(-floor(log10(step) + 1e-9), 0)
        counts = range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)
        return {n * step: fixed(n * step, decimals) for n in counts}


class Plot(NamedTuple):
    """Two axes. Make marks with `line`, `dots`, `rule` and `note`, and hand them to `draw`.

    A `series` from 1 to 6 picks a colour and a dash pattern.
    """

    x: Axis
    y: Axis
    width: float = 400
    height: float = 250

    def place(self, point: Point) -> Point:
        """Where a point lies in the drawing."""
        across, down = self.x.share(point[0]), 1 - self.y.share(point[1])
        return (
            LEFT + across * (self.width - LEFT - RIGHT),
            TOP + down * (self.height - TOP - BOTTOM),
        )

    def under(self, pointer: Point) -> Point:
        """The point under a `Stroke`'s point, when the whole drawing is the pad."""
        across = (pointer[0] * self.width - LEFT) / (self.width - LEFT - RIGHT)
        down = (pointer[1] * self.height - TOP) / (self.height - TOP - BOTTOM)
        return self.x.value(across), self.y.value(1 - down)

    def line(self, points: Iterable[Point], series: int = 1) -> Html:
        """A line that stops at the edge where it leaves the axes."""
        path, was_inside = "", False
        for x, y in points:
            if _drawable(x, self.x.log) and _drawable(y, self.y.log):
                inside = self._holds((x, y))
                path += ("L" if path and (inside or was_inside) else "M") + self._written((x, y))
                was_inside = inside
        return tag("path", d=path, class_=f"tb-line tb-series-{series}")

    def dots(self, points: Iterable[Point], series: int = 1, size: float = 7) -> Html:
        path = "".join(f"M{self._written(point)}h0" for point in points if self._holds(point))
        return tag("path", d=path, stroke_width=size, class_=f"tb-dots tb-series-{series}")

    def rule(self, *, x: float | None = None, y: float | None = None) -> Html:
        """A thin line across the plot at one value of x, or of y."""
        x1, y1 = self.place((self.x.low if x is None else x, self.y.low if y is None else y))
        x2, y2 = self.place((self.x.high if x is None else x, self.y.high if y is None else y))
        return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, class_="tb-rule")

    def note(self, point: Point, text: str) -> Html:
        """Text above a point, on the side that has more room."""
        x, y = self.place(point)
        anchor, shift = ("end", -6) if self.x.share(point[0]) > 0.6 else ("start", 6)
        return tag("text", text, x=x + shift, y=y - 7, text_anchor=anchor, class_="tb-note")

    def draw(self, label: str, *marks: Child) -> Html:
        """The axes and the marks. A dict among the marks, such as `pad(...)`, goes on the SVG."""
        axes = tag("g", self._axes(), class_="tb-axes", aria_hidden=True)
        return svg(self.width, self.height, label, axes, marks, class_="tb-plot")

    def _holds(self, point: Point) -> bool:
        return self.x.holds(point[0]) and self.y.holds(point[1])

    def _written(self, point: Point) -> str:
        return "{:.1f} {:.1f}".format(*self.place(point))

    def _axes(self) -> Iterable[Html]:
        right, bottom = self.width - RIGHT, self.height - BOTTOM
        for value, text in self.y.ticks().items():
            _, y = self.place((self.x.low, value))
            yield tag("line", x1=LEFT, x2=right, y1=y, y2=y)
            yield tag("text", text, x=LEFT - 8, y=y + 4, text_anchor="end")
        for value, text in self.x.ticks().items():
            x, _ = self.place((value, self.y.low))
            yield tag("line", x1=x, x2=x, y1=bottom, y2=bottom + 5)
            yield tag("text", text, x=x, y=bottom + 20, text_anchor="middle")
        yield tag("line", x1=LEFT, x2=right, y1=bottom, y2=bottom)
        yield tag("text", self.y.label, x=4, y=15)
        yield tag("text", self.x.label, x=right, y=self.height - 5, text_anchor="end")


def legend(names: Iterable[str]) -> Html:
    """A key to series 1, 2 and so on."""

    def sample(series: int) -> Html:
        line = tag("path", d="M2 4H30", class_=f"tb-line tb-series-{series}")
        return tag("svg", line, viewBox="0 0 32 8", aria_hidden=True)

    items = (tag("span", sample(series), name) for series, name in enumerate(names, 1))
    return tag("div", items, class_="tb-legend")


def line_plot(
    label: str,
    lines: Mapping[str, Sequence[Point]],
    x: Axis,
    y: Axis,
    *marks: Child,
    size: Point | None = None,
) -> Html:
    """Named lines, each with a dot at its end, with a legend and a table for screen readers.

    `size` is the drawing's width and height, as in `Plot`.
    """
    plot = Plot(x, y, *size) if size else Plot(x, y)
    drawn = (
        (plot.line(points, series), plot.dots(points[-1:], series))
        for series, points in enumerate(lines.values(), 1)
    )
    key = legend(lines) if len(lines) > 1 else None
    parts = join(plot.draw(label, drawn, marks), key, spoken(_samples(label, lines, x)))
    return tag("div", parts, class_="tb-chart")


def _samples(label: str, lines: Mapping[str, Sequence[Point]], axis: Axis) -> Html | None:
    columns = [dict(points) for points in lines.values()]
    xs = sorted({x for column in columns for x in column})
    if not xs:
        return None
    kept = xs[::-1][:: ceil(len(xs) / MOST_TABLE_ROWS)][::-1]
    rows = ([f"{x:g}", *(compact(c[x]) if x in c else "none" for c in columns)] for x in kept)
    return table(label, [axis.label, *lines], rows)


def _drawable(value: float, log: bool) -> bool:
    return isfinite(value) and (value > 0 or not log)
