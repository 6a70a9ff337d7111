"""When to stop sweeping the lake: the change, the true error and the certificate."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from math import log10

from chapter_code.lake.curves import swatch, thinned
from chapter_code.worlds.lake import LAKE_DISCOUNT, frozen_lake
from chapter_code.worlds.lake_sweeps import (
    LAKE_THRESHOLD,
    Crossings,
    Progress,
    crossing_sweeps,
    optimal_from,
    progress_by_sweep,
)
from site_build.kit import (
    Axis,
    Html,
    Plot,
    Step,
    Stops,
    Stroke,
    Widget,
    action,
    counted,
    fixed,
    handle,
    join,
    pad,
    scientific,
    spoken,
    table,
    tag,
)

THRESHOLDS = (1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1)
# For each discount, the sweeps to draw: enough to cross the lowest threshold.
HORIZONS = {0.5: 25, 0.8: 70, 0.9: 140, 0.95: 240, 0.99: 600, 1.0: 800}
MEASURES = {"change": "Change", "error": "True error", "certificate": "Certificate"}
SIZES = Axis("Size", 1e-11, 100, log=True)
TABLE_ROWS = 10


@cache
def lake_history(gamma: float) -> list[Progress]:
    return progress_by_sweep(frozen_lake(), gamma, HORIZONS[gamma])


class Certificate(Widget):
    title = "When to stop"
    stylesheets = ("curves.css", "certificate.css")

    theta = Stops(LAKE_THRESHOLD, THRESHOLDS, label="Threshold", show=scientific)
    gamma = Stops(LAKE_DISCOUNT, list(HORIZONS), label="Discount", show="{:g}".format)

    @property
    def history(self) -> list[Progress]:
        return lake_history(self.gamma)

    @property
    def crossings(self) -> Crossings:
        return crossing_sweeps(self.history, self.theta)

    @property
    def plot(self) -> Plot:
        return Plot(Axis("Sweep", 0, len(self.history), whole=True), SIZES, 440, 320)

    @action()
    def drag(self, stroke: Stroke) -> None:
        _, size = self.plot.under(stroke.points[-1])
        self.theta = min(THRESHOLDS, key=lambda theta: abs(log10(theta / size)))

    @action("No discount")
    def undiscount(self) -> None:
        self.gamma = 1.0

    def disabled(self) -> Collection[str]:
        return ["undiscount"] if self.gamma == 1 else []

    def hidden(self) -> Collection[str]:
        return ["reset"]  # There are only settings here, and no progress to restart.

    def likely(self) -> Iterable[Sequence[Step]]:
        yield [("gamma", 0.99), ("gamma", 1.0)]
        yield [("theta", theta) for theta in THRESHOLDS if theta > self.theta]

    def view(self) -> Html:
        cards = (self._card(series, name) for series, name in enumerate(MEASURES, 1))
        steps = self.history[:: -(len(self.history) // TABLE_ROWS)][::-1]
        rows = ([str(s.number), *(size_text(getattr(s, m)) for m in MEASURES)] for s in steps)
        return join(
            tag("div", self._drawing(), tag("dl", cards), class_="tb-stopping"),
            spoken(table("The three measures by sweep", ["Sweep", *MEASURES.values()], rows)),
        )

    def status(self) -> str:
        change, _, certificate = self.crossings
        assert change is not None, "every horizon reaches every threshold"
        ratio = self.history[change - 1].error / self.theta
        risk = f"Stop on the change, and the error is {fixed(ratio, 1)} times the threshold."
        if certificate is None:
            return f"{risk} Nothing warns you."
        if certificate == change:
            return f"{risk} The certificate stops there too."
        wait = counted(certificate - change, "sweep")
        return f"{risk} The certificate stops {wait} after the change."

    def _card(self, series: int, measure: str) -> Html:
        """Where stopping on this measure would leave us."""
        number = getattr(self.crossings, measure)
        when, left = "never", "it is infinite"
        if number:
            when, left = f"sweep {number}", f"error {size_text(self.history[number - 1].error)}"
        name = tag("dt", swatch(series), MEASURES[measure])
        return tag("div", name, tag("dd", when), tag("dd", left))

    def _drawing(self) -> Html:
        plot, marks = self.plot, []
        for series, (measure, number) in enumerate(self.crossings._asdict().items(), 1):
            sizes = [(step.number, getattr(step, measure)) for step in self.history]
            drop = [sizes[number - 1], (number, SIZES.low)] if number else []
            marks += [
                plot.line(thinned(sizes), series),
                tag("g", plot.line(drop, series), class_="tb-drop"),
                plot.dots(drop[:1], series, 9),
            ]
        (left, y), (right, _) = plot.place((0, self.theta)), plot.place((plot.x.high, 1))
        threshold = (
            tag("path", d=f"M{left:.0f} {y:.1f}H{right:.0f}"),
            tag("rect", x=right - 10, y=y - 11, width=20, height=22, rx=6),
            tag("path", d=f"M{right - 4:.0f} {y - 3:.1f}l4-4 4 4m0 6l-4 4-4-4"),
        )
        return plot.draw(
            "The change, the true error and the certificate by sweep, on a log scale.",
            pad(self.drag),
            self._policy_band(),
            tag("g", threshold, class_="tb-threshold"),
            marks,
            tag("rect", handle(), x=left, y=y - 14, width=right - left + 16, height=28),
        )

    def _policy_band(self) -> Html:
        """A strip above the sweeps whose greedy policy is optimal."""
        # With no discount, a policy of best actions can still walk in circles.
        first = optimal_from(self.history) if self.gamma < 1 else None
        plot = self.plot
        (left, top), (right, _) = (plot.place((x, SIZES.high)) for x in (first or 0, plot.x.high))
        text = f"best arrows found by sweep {first}" if first else "the certificate is infinite"
        return tag(
            "g",
            tag("rect", x=left, y=top - 22, width=right - left, height=22),
            tag("text", text, x=right - 7, y=top - 8),
            class_="tb-band" if first else "tb-band tb-lost",
        )


def size_text(size: float) -> str:
    return "infinite" if size == float("inf") else scientific(size)
