"""Three methods race to the optimal values, on a clock that counts backups."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from chapter_code.lake.curves import swatch, thinned
from chapter_code.worlds.racing import FINISH_ERROR, FULL_DEPTH, RACE_DEPTHS, Split, race_course
from site_build.kit import (
    Again,
    Axis,
    Choice,
    Html,
    Integer,
    Plot,
    Point,
    Step,
    Stops,
    Widget,
    action,
    counted,
    join,
    scientific,
    spoken,
    table,
    tag,
)

FRAMES = 50
MOST_DOTS_ACROSS = 50  # Any closer, and they merge.
WORLDS = {"lake": "Lake", "calm": "Calm ice", "grid": "Slippery grid"}


class Lane(NamedTuple):
    """A method's run so far."""

    name: str
    splits: list[Split]

    @property
    def latest(self) -> Split:
        return self.splits[-1]

    @property
    def finished(self) -> bool:
        return self.latest.error < FINISH_ERROR


def depth_text(depth: int) -> str:
    return "until settled" if depth == FULL_DEPTH else counted(depth, "sweep")


class Race(Widget):
    title = "A race in backups"
    stylesheets = ("curves.css", "race.css")

    depth = Stops(FULL_DEPTH, RACE_DEPTHS, label="Evaluation depth", show=depth_text)
    world = Choice("lake", WORLDS, label="World")
    unit = Choice("action", {"action": "Actions", "state": "States"}, label="Count backups of")
    frame = Integer(FRAMES, 0, FRAMES)

    @action("Race", primary=True, runs=True)
    def race(self) -> Again | None:
        self.frame = (self.frame + 1) % (FRAMES + 1)
        return Again(0.08) if self.frame < FRAMES else None

    def changed(self, name: str, before: Self) -> None:
        self.frame = FRAMES

    def reset(self, start: Self) -> None:
        """Back to the starting line, although the page opens on a finished race."""
        self.frame = 0

    def likely(self) -> Iterable[Sequence[Step]]:
        yield [("depth", depth) for depth in RACE_DEPTHS[-2::-1]]

    def cost(self, split: Split) -> int:
        return race_course(self.world).backups(split, of_actions=self.unit == "action")

    @property
    def prices(self) -> tuple[int, int]:
        """The backups in a sweep that improves, and in one that evaluates."""
        return self.cost(Split(1, 0, 0)), self.cost(Split(0, 1, 0))

    def lanes(self) -> list[Lane]:
        course = race_course(self.world)
        runs = {
            "Value iteration": course.by_values(),
            "In-place value iteration": course.by_values(in_place=True),
            "Policy iteration": course.by_policies(self.depth),
        }
        clock = max(self.cost(run[-1]) for run in runs.values()) * self.frame / FRAMES
        return [
            Lane(name, run[: bisect_right(run, clock, key=self.cost)]) for name, run in runs.items()
        ]

    def view(self) -> Html:
        course, lanes = race_course(self.world), self.lanes()
        # The slowest run of any depth sets the scale, so it holds still under the slider.
        slowest = course.by_values(), course.by_policies(FULL_DEPTH)
        length = max(self.cost(run[-1]) for run in slowest)
        worst = max(split.error for run in slowest for split in run)
        bars = (self._bar(lane, series, length) for series, lane in enumerate(lanes, 1))
        headings = ["Method", "Improving sweeps", "Evaluating sweeps", "Backups", "True error"]
        rows = (
            [name, str(s.improving), str(s.evaluating), f"{self.cost(s):,}", scientific(s.error)]
            for name, (*_, s) in lanes
        )
        return join(
            tag("div", self._plot(lanes, length, worst), class_="tb-race"),
            tag("div", bars, self._key(), class_="tb-lanes", aria_hidden=True),
            spoken(table("The race so far", headings, rows)),
        )

    def status(self) -> str:
        lanes = self.lanes()
        costs = {lane.name: self.cost(lane.latest) for lane in lanes if lane.finished}
        if not costs:
            verb = "Racing" if self.frame else "Ready to race"
            return f"{verb} to a true error below {scientific(FINISH_ERROR)}."
        least = min(costs.values())
        winners = [name for name, cost in costs.items() if cost == least]
        verdict = f"{winners[0]} wins" if len(winners) == 1 else "First place is a tie"
        return f"{verdict}, after {counted(least, f'{self.unit} backup')}."

    def _plot(self, lanes: list[Lane], length: int, worst: float) -> Html:
        x = Axis(f"{self.unit.capitalize()} backups", 0, length, whole=True)
        plot = Plot(x, Axis("True error", FINISH_ERROR / 10, 2 * worst, log=True), 440, 250)

        def points(splits: Iterable[Split]) -> list[Point]:
            return [(self.cost(split), split.error) for split in splits]

        end = race_course(self.world).by_policies(self.depth)[-1]
        has_room = self.cost(end) / end.improving >= length / MOST_DOTS_ACROSS
        improvements = [a for a, b in pairwise(lanes[-1].splits) if b.improving > a.improving]
        curves = (
            (plot.line(points(thinned(lane.splits)), n), plot.dots(points([lane.latest]), n, 9))
            for n, lane in enumerate(lanes, 1)
        )
        exact = [lane.latest for lane in lanes if lane.latest.error == 0]
        return plot.draw(
            "Each method's true error against its backups. A table follows.",
            plot.rule(y=FINISH_ERROR),
            plot.note((0, FINISH_ERROR), "finish"),
            curves,
            plot.dots(points(improvements), len(lanes), 6) if has_room else None,
            None if has_room else plot.note((length, plot.y.high), "too many improvements to dot"),
            (plot.note(point, "0") for point in dict.fromkeys(points(exact))),
        )

    def _key(self) -> Html:
        kinds = zip(("Improving", "Evaluating"), self.prices, strict=True)
        items = (tag("span", tag("i"), f"{kind} sweeps × {price} backups") for kind, price in kinds)
        return tag("span", items, class_="tb-legend")

    def _bar(self, lane: Lane, series: int, length: int) -> Html:
        """A lane's bill: sweeps times the backups in each, with the evaluating ones paler."""
        counts = lane.latest.improving, lane.latest.evaluating
        items = list(zip(counts, self.prices, strict=True))
        terms = " + ".join(f"{count} × {price}" for count, price in items if count)
        total = tag("b", f"{self.cost(lane.latest):,}")
        parts = (tag("span", style=f"width:{count * price / length:.1%}") for count, price in items)
        return tag(
            "div",
            tag("span", swatch(series), lane.name, class_="tb-lane-name"),
            tag("div", parts, class_=f"tb-track tb-series-{series}"),
            tag("span", terms and f"{terms} = ", total, class_="tb-bill"),
        )
