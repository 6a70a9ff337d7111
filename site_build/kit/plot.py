"""SVG plots on linear and logarithmic axes. What the axes cannot hold is marked at their edge."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from math import atan2, ceil, cos, dist, floor, isfinite, isnan, log10, nan, sin
from typing import NamedTuple, Self

from site_build.kit.html import Child, Html, join, spoken, svg, table, tag
from site_build.kit.numerals import compact, fixed, scientific

Point = tuple[float, float]

LEFT, RIGHT, TOP, BOTTOM = 52, 16, 30, 44
MOST_TICKS = 6
MOST_TABLE_ROWS = 20
# As shares of an axis: what rounding may put past its end, and where an infinity is taken to lie.
SLACK, JUST_PAST = 1e-9, 1e-6
FARTHEST = 1e6  # Any further, and rounding would move the place where a line meets the edge.
EDGE_MARK_GAP = 22
GREY_SERIES = 6
# The class of each kind of mark at the edge, with its sign and its meaning.
EDGE_KEYS = {"tb-beyond": ("△", "off the axes"), "tb-undefined": ("×", "not a number")}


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

    def reach(self, value: float) -> float:
        """As `share`, but below 0 or above 1 for a value beyond the axis, and NaN for NaN."""
        if isnan(value):
            return nan
        if not _drawable(value, self.log):
            return 1 + JUST_PAST if value > 0 else -JUST_PAST
        scale = log10 if self.log else float
        reach = (scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low))
        return min(max(reach, -FARTHEST), FARTHEST)

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1. Values beyond it stop at its ends."""
        return _clamped(self.reach(value))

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
        return self._placed(self._reach(point))

    def under(self, pointer: Point) -> Point:
        """The point under a `Stroke`'s point, when the whole drawing is the pad."""
        across = (pointer[0] * self.width - LEFT) / (self.width - LEFT - RIGHT)
        down = (pointer[1] * self.height - TOP) / (self.height - TOP - BOTTOM)
        return self.x.value(across), self.y.value(1 - down)

    def line(self, points: Iterable[Point], series: int = 1) -> Html:
        """A line. Off the axes it runs faintly along their edge, and a NaN breaks it."""
        reaches = [self._reach(point) for point in points]
        paths = {True: "", False: ""}  # on the axes, and off them
        pen: tuple[bool, Point] | None = None
        for ends in pairwise(reaches):
            for start, end in _cut_at_edges(*ends):
                inside = _is_inside(_along(start, end))
                move = "" if pen == (inside, start) else f"M{self._written(start)}"
                paths[inside] += f"{move}L{self._written(end)}"
                pen = inside, end
        return join(
            tag("path", d=paths[True], class_=f"tb-line tb-series-{series}"),
            paths[False] and tag("path", d=paths[False], class_=f"tb-edge tb-series-{series}"),
            self._edge_marks(reaches, series, EDGE_MARK_GAP),
            self._stranded(reaches, series),
        )

    def dots(self, points: Iterable[Point], series: int = 1, size: float = 7) -> Html:
        """A dot for each point. One off the axes is an arrowhead at their edge, and NaN a cross."""
        reaches = [self._reach(point) for point in points]
        return join(self._dots(reaches, series, size), self._edge_marks(reaches, series))

    def rule(self, *, x: float | None = None, y: float | None = None) -> Html:
        """A thin line across the plot at one value of x, or of y."""
        middle = self.x.value(0.5) if x is None else x, self.y.value(0.5) if y is None else y
        if mark := self._edge_marks([self._reach(middle)], GREY_SERIES):
            return mark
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
        parts = list(_flattened(marks))
        drawn = join(parts)
        used = [key for kind, key in EDGE_KEYS.items() if f'class="{kind} ' in drawn]
        signs = ", ".join(f"{sign} {meaning}" for sign, meaning in used)
        key = tag("text", signs, x=4, y=self.height - 5) if used else None
        label += "".join(f" (marks at the edge: {meaning})" for _, meaning in used)
        axes = tag("g", self._axes(), key, class_="tb-axes", aria_hidden=True)
        return svg(self.width, self.height, label, axes, parts, class_="tb-plot")

    def _reach(self, point: Point) -> Point:
        return self.x.reach(point[0]), self.y.reach(point[1])

    def _placed(self, reach: Point) -> Point:
        return (
            LEFT + _clamped(reach[0]) * (self.width - LEFT - RIGHT),
            TOP + (1 - _clamped(reach[1])) * (self.height - TOP - BOTTOM),
        )

    def _written(self, reach: Point) -> str:
        return "{:.1f} {:.1f}".format(*self._placed(reach))

    def _dots(self, reaches: Iterable[Point], series: int, size: float) -> Html:
        path = "".join(f"M{self._written(reach)}h0" for reach in reaches if _is_inside(reach))
        return tag("path", d=path, stroke_width=size, class_=f"tb-dots tb-series-{series}")

    def _stranded(self, reaches: Sequence[Point], series: int) -> Html | None:
        """Dots for the points of a line that have no neighbour to be joined to."""
        runs = (list(run) for is_nan, run in groupby(reaches, _is_nan) if not is_nan)
        alone = [run[0] for run in runs if len(run) == 1]
        return self._dots(alone, series, 4) if alone else None

    def _edge_marks(self, reaches: Iterable[Point], series: int, gap: float = 0) -> Html:
        """Marks for those points that the axes do not hold. Like marks keep `gap` apart."""
        paths = dict.fromkeys(EDGE_KEYS, "")
        latest: dict[str, Point] = {}
        for reach in reaches:
            if _is_inside(reach):
                latest.clear()
                continue
            kind, shape = _edge_shape(reach)
            if shape not in latest or dist(latest[shape], self._placed(reach)) >= gap:
                latest[shape] = self._placed(reach)
                paths[kind] += f"M{self._written(reach)}{shape}"
        return join(
            tag("path", d=d, class_=f"{kind} tb-series-{series}") for kind, d in paths.items() if d
        )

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


def _flattened(children: Iterable[Child]) -> Iterator[Child]:
    for child in children:
        if isinstance(child, Iterable) and not isinstance(child, str | dict):
            yield from _flattened(child)
        else:
            yield child


# The rest works in reaches, where the axes make a square from (0, 0) to (1, 1).


def _clamped(reach: float) -> float:
    return 0 if isnan(reach) else min(max(reach, 0), 1)


def _side(reach: float) -> int:
    """-1 before an axis, 1 past it, and otherwise 0."""
    return int(reach > 1 + SLACK) - int(reach < -SLACK)


def _is_nan(point: Point) -> bool:
    return isnan(point[0]) or isnan(point[1])


def _is_inside(point: Point) -> bool:
    return -SLACK <= point[0] <= 1 + SLACK and -SLACK <= point[1] <= 1 + SLACK


def _along(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _cut_at_edges(start: Point, end: Point) -> list[tuple[Point, Point]]:
    """A segment in pieces that each lie wholly on or off the axes. NaN leaves none."""
    if _is_nan(start) or _is_nan(end):
        return []
    shares = sorted(
        (edge - a) / (b - a)
        for a, b in zip(start, end, strict=True)
        for edge in (0, 1)
        if min(a, b) < edge < max(a, b) and _side(a) != _side(b)
    )
    return list(pairwise([start, *(_along(start, end, share) for share in shares), end]))


def _edge_shape(point: Point) -> tuple[str, str]:
    """A class and a relative path: a cross for NaN, or else an arrowhead that points outwards."""
    if _is_nan(point):
        return "tb-undefined", "m-4 -4l8 8m0 -8l-8 8"
    angle = atan2(-_side(point[1]), _side(point[0]))
    x, y = cos(angle), sin(angle)
    moves = [(5 * x, 5 * y), (-8 * x - 4.5 * y, -8 * y + 4.5 * x), (9 * y, -9 * x)]
    return "tb-beyond", "m{}l{}l{}z".format(*(f"{dx:z.1f} {dy:z.1f}" for dx, dy in moves))
