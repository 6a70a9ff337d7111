"""The student's two values as a point in a plane, falling to the fixed point."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from chapter_code.common.pacing import quickening
from chapter_code.dp.evaluation import solve_policy
from chapter_code.dp.improvement import policy_iteration
from chapter_code.dp.model import Floats
from chapter_code.dp.sweeping import sweeps
from chapter_code.worlds.student import ALWAYS_REST, STUDENT_DISCOUNT, student_mdp
from site_build.kit import (
    Again,
    Axis,
    Choice,
    Html,
    Integer,
    Key,
    Plot,
    Point,
    Slider,
    Step,
    Stroke,
    Widget,
    action,
    counted,
    fixed,
    handle,
    join,
    keys,
    pad,
    readouts,
    spoken,
    table,
    tag,
)

LOW, HIGH = -10, 40
# The plot's margins leave a square, so that a square of values looks like one.
PLANE = Plot(Axis("Value of Fresh", LOW, HIGH), Axis("Value of Tired", LOW, HIGH), 394, 400)
ARRIVED = 0.05  # An error too small to see in the plane.
MOST_SWEEPS = 100
NUDGES = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
KEY = {
    "fixed": "the fixed point",
    "before": "the error before the sweep",
    "after": "where the sweep must land",
}
POLICIES = {"best": None, "rest": ALWAYS_REST}

student = cache(student_mdp)


class Visit(NamedTuple):
    """Where a sweep leaves the two values, and their distance from the fixed point."""

    point: Point
    error: float


@cache
def fixed_point(method: str, gamma: float) -> Floats:
    policy = POLICIES[method]
    if policy is None:
        return policy_iteration(student(), gamma).values
    return solve_policy(student(), policy, gamma)


@lru_cache(maxsize=32)
def fall(method: str, gamma: float, guess: Point) -> list[Visit]:
    """The guess, then each sweep until it has arrived."""
    limit = fixed_point(method, gamma)
    path = [Visit(guess, float(abs(np.array(guess) - limit).max()))]
    for step in islice(sweeps(student(), gamma, POLICIES[method], start=guess), MOST_SWEEPS):
        fresh, tired = step.values.tolist()
        path.append(Visit((fresh, tired), float(abs(step.values - limit).max())))
        if path[-1].error < ARRIVED:
            break
    return path


class Contraction(Widget):
    title = "Falling to the fixed point"
    stylesheets = ("contraction.css",)

    fresh = Slider(5.0, LOW, HIGH, step=0.5, label="First guess for Fresh")
    tired = Slider(35.0, LOW, HIGH, step=0.5, label="First guess for Tired")
    gamma = Slider(STUDENT_DISCOUNT, 0, 0.9, step=0.05, label="Discount")
    method = Choice("best", {"best": "Value iteration", "rest": "Evaluate resting"}, label="Method")
    sweeps = Integer(0, 0, MOST_SWEEPS)

    @property
    def path(self) -> list[Visit]:
        return fall(self.method, self.gamma, (self.fresh, self.tired))

    @property
    def visited(self) -> list[Visit]:
        return self.path[: self.sweeps + 1]

    @property
    def error_before(self) -> float:
        """The error before the latest sweep or, until there is one, before the first."""
        return self.visited[-2:][0].error

    @property
    def arrived(self) -> bool:
        return self.sweeps >= len(self.path) - 1

    @action("Sweep once", primary=True)
    def sweep(self) -> None:
        if not self.arrived:
            self.sweeps += 1

    @action("Run", runs=True)
    def run(self) -> Again | None:
        self.sweeps = 0 if self.arrived else self.sweeps + 1
        return None if self.arrived else quickening(self.sweeps, 0.5)

    @action()
    def drag(self, stroke: Stroke) -> None:
        self._guess(*PLANE.under(stroke.points[-1]))

    @action()
    def nudge(self, key: Key) -> None:
        across, up = NUDGES[key.name]
        self._guess(self.fresh + across, self.tired + up)

    def _guess(self, *values: float) -> None:
        self.fresh, self.tired = (min(max(round(2 * value) / 2, LOW), HIGH) for value in values)
        self.sweeps = 0

    def changed(self, name: str, before: Self) -> None:
        self.sweeps = 0

    def likely(self) -> Iterable[Sequence[Step]]:
        yield [("gamma", 0.5), *["sweep"] * 4]

    def view(self) -> Html:
        visited = self.visited
        bound = "Its ceiling" if self.sweeps else "Next, at most"
        numbers = {
            "Sweeps": str(len(visited) - 1),
            "Error": fixed(visited[-1].error),
            bound: fixed(self.gamma * self.error_before),
        }
        key = (tag("li", tag("span", class_=f"tb-key-{kind}"), text) for kind, text in KEY.items())
        side = tag("div", readouts(numbers), tag("ul", key, aria_hidden=True))
        rows = (
            [str(k), *map(fixed, (*visit.point, visit.error))]
            for k, visit in list(enumerate(visited))[-5:]
        )
        return join(
            tag("div", self._plane(), side, class_="tb-plane"),
            spoken(table("The latest sweeps", ["Sweep", "Fresh", "Tired", "Error"], rows)),
        )

    def status(self) -> str:
        *earlier, now = self.visited
        goal = pair_text(fixed_point(self.method, self.gamma).tolist())
        if not earlier:
            return f"The guess is {pair_text(now.point)}. The fixed point is {goal}."
        if self.arrived:
            return f"Within {ARRIVED} of {goal} after {counted(len(earlier), 'sweep')}."
        factor = fixed(now.error / earlier[-1].error)
        return f"Now at {pair_text(now.point)}. That sweep multiplied the error by {factor}."

    def _plane(self) -> Html:
        fresh, tired = fixed_point(self.method, self.gamma).tolist()
        whole = [visit.point for visit in self.path]
        so_far, error = whole[: self.sweeps + 1], self.error_before
        (x, y), (guess_x, guess_y) = PLANE.place((fresh, tired)), PLANE.place(whole[0])
        return PLANE.draw(
            "The plane of the two values. Drag in it, or use the arrow keys, to move the guess.",
            pad(self.drag),
            keys(self.nudge, *NUDGES),
            square((fresh, tired), error, "tb-square-before"),
            square((fresh, tired), self.gamma * error, "tb-square-after"),
            tag("g", PLANE.line(whole), PLANE.dots(whole, size=5), class_="tb-ahead"),
            PLANE.line(so_far),
            PLANE.dots(so_far, size=6),
            tag("path", d=f"M{x:.1f} {y - 8:.1f}l8 8-8 8-8-8z", class_="tb-fixed-point"),
            tag("circle", cx=guess_x, cy=guess_y, r=11, class_="tb-guess"),
            PLANE.dots(so_far[-1:], size=11),
            tag("circle", handle(), cx=guess_x, cy=guess_y, r=24),
        )


def square(centre: Point, radius: float, kind: str) -> Html:
    """The points within `radius` in the max norm. A side beyond the plane is left undrawn."""
    (x, y), r = centre, radius
    corners = [(x - r, y - r), (x + r, y - r), (x + r, y + r), (x - r, y + r)]
    places = ["{:.1f} {:.1f}".format(*PLANE.place(corner)) for corner in corners]
    levels = y - r, x + r, y + r, x - r
    sides = (f"M{places[n]}L{places[(n + 1) % 4]}" for n in range(4) if LOW <= levels[n] <= HIGH)
    inside = tag("polygon", points=" ".join(places))
    return tag("g", inside, tag("path", d="".join(sides)), class_=kind)


def pair_text(values: Iterable[float]) -> str:
    return "({}, {})".format(*map(fixed, values))
