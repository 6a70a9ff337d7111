"""The three methods on the student, with the arithmetic filled in."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from chapter_code.common.pacing import quickening
from chapter_code.common.working import DECIMALS, METHODS, badge, q_decimals, short, sourced
from chapter_code.dp.backup import best_actions
from chapter_code.dp.explain import Backup, explain_backup
from chapter_code.dp.improvement import rounds
from chapter_code.dp.model import Floats
from chapter_code.dp.policy import policy_weights
from chapter_code.dp.sweeping import has_settled, sweeps
from chapter_code.worlds.student import ALWAYS_REST, STUDENT_DISCOUNT, STUDY_WHEN_FRESH, student_mdp
from site_build.kit import (
    Again,
    Axis,
    Child,
    Choice,
    Html,
    Integer,
    Plot,
    Slider,
    Step,
    Toggle,
    Widget,
    action,
    counted,
    fixed,
    join,
    line_plot,
    tag,
)

MODEL = student_mdp()
NAMES = [str(state) for state in MODEL.states]
TOLERANCE = 1e-5  # finer than the four decimals on show
MOST_STEPS = 1_000
MOST_DOTS = 30
PLOT_SIZE = (280, 260)


class Frame(NamedTuple):
    """One step. `kind` is start, sweep, evaluate or improve; `number` counts sweeps or rounds."""

    kind: str
    number: int
    read: Floats
    values: Floats
    policy: Floats | None


@lru_cache(maxsize=8)
def frames(method: str, gamma: float) -> list[Frame]:
    zeros = np.zeros(len(NAMES))
    plan = ALWAYS_REST if method == "policy" else STUDY_WHEN_FRESH
    policy = None if method == "value" else policy_weights(MODEL, plan)
    found = [Frame("start", 0, zeros, zeros, policy)]
    if method == "policy":
        for number, policy, values, _, improved in rounds(MODEL, gamma, plan):
            found.append(Frame("evaluate", number, values, values, policy))
            found.append(Frame("improve", number, values, values, policy_weights(MODEL, improved)))
        return found
    for number, values, change in sweeps(MODEL, gamma, policy):
        found.append(Frame("sweep", number, found[-1].values, values, policy))
        if has_settled(change, gamma, TOLERANCE):
            break
    return found


class Student(Widget):
    title = "The student"
    stylesheets = ("../common/working.css", "student.css")

    method = Choice("evaluation", METHODS, label="Method")
    gamma = Slider(STUDENT_DISCOUNT, 0, 0.95, label="Discount")
    settings = Toggle(True, keep=True)  # off where the page has not yet met the other methods
    steps = Integer(0, 0, MOST_STEPS)

    @property
    def shown(self) -> list[Frame]:
        return frames(self.method, self.gamma)[: self.steps + 1]

    @property
    def last(self) -> int:
        return len(frames(self.method, self.gamma)) - 1

    @property
    def finished(self) -> bool:
        return self.steps >= self.last

    @action("Step", primary=True)
    def step(self) -> None:
        self.steps += 1

    @action("Run", runs=True)
    def run(self) -> Again | None:
        """Slowly at first, then faster. A finished run starts again."""
        self.steps = 0 if self.finished else self.steps + 1
        again = Again(1.5) if self.method == "policy" else quickening(self.steps, 0.6)
        return None if self.finished else again

    @action("Solve")
    def solve(self) -> None:
        self.steps = self.last

    def changed(self, name: str, before: Self) -> None:
        self.steps = self.last if name == "gamma" and before.finished else 0

    def hidden(self) -> Collection[str]:
        return () if self.settings else ("method", "gamma")

    def disabled(self) -> Collection[str]:
        return ("step", "solve") if self.finished else ()

    def likely(self) -> Iterable[Sequence[Step]]:
        if self.settings:
            yield [("method", "value"), "step", "step"]

    def view(self) -> Html:
        cards = [self.card(self.shown[-1], state) for state in range(len(NAMES))]
        parts = tag("div", cards), self.plot()
        return join(tag("div", self.control("method")), tag("div", parts, class_="tb-student"))

    def card(self, frame: Frame, state: int) -> Html:
        step = explain_backup(MODEL, frame.read, self.gamma, state, frame.policy)
        if frame.policy is not None:
            used = frame.policy[state] > 0
        else:
            used = best_actions(np.array(list(step.q.values()))) | (frame.kind == "start")
        name = tag("b", badge(NAMES[state][0], state + 1), f" {NAMES[state]}")
        value = tag("b", fixed(frame.values[state], 4))
        lines = (self.line(frame, step, action, bool(used[action])) for action in step.q)
        return tag("div", tag("div", name, value), lines, class_="tb-day")

    def line(self, frame: Frame, step: Backup, action: int, used: bool) -> Html:
        """One action's arithmetic. Evaluation works out only the policy's action."""
        comparing = frame.policy is None or frame.kind == "improve"
        name = tag("span", str(MODEL.actions[action]))
        if not (used or comparing):
            return tag("div", name, tag("span", "not the policy's action"), class_="tb-aside")
        # Policy iteration solves for the values, so its equations hold unknowns.
        unknowns = self.method == "policy" and not comparing
        terms: list[Child] = []
        for outcome, value, _ in step.terms[action]:
            letter, series = NAMES[outcome.successor][0], outcome.successor + 1
            factor = badge(letter, series) if unknowns else sourced(letter, value, series)
            terms += [" + " if terms else "", f"{short(outcome.probability)} × ", factor]
        reward = MODEL.R[step.state, action]
        subject = (badge(NAMES[step.state][0], step.state + 1), " = ") if unknowns else None
        working = tag("span", subject, f"{short(reward)} + {short(self.gamma)} (", terms, ")")
        chosen = used and frame.kind != "start"
        mark = tag("span", " best", class_="tb-aside") if chosen and comparing else None
        decimals = q_decimals(list(step.q.values())) if comparing else DECIMALS
        result = tag("span", "?" if frame.kind == "start" else short(step.q[action], decimals))
        return tag("div", tag("span", name, mark), working, result, class_=chosen and "tb-used")

    def plot(self) -> Html:
        by_rounds = self.method == "policy"
        history = {frame.number: frame.values.tolist() for frame in self.shown}
        final = frames(self.method, self.gamma)[-1]
        reach = final.number if by_rounds else max(len(history) - 1, 10)
        x = Axis("Round" if by_rounds else "Sweep", 0, reach, whole=True)
        y = Axis("Value", 0, 1.1 * final.values.max())
        plot = Plot(x, y, *PLOT_SIZE)
        lines = {name: [(k, v[s]) for k, v in history.items()] for s, name in enumerate(NAMES)}
        few = len(history) <= MOST_DOTS
        dots = [plot.dots(line, s, size=6) for s, line in enumerate(lines.values(), 1) if few]
        return line_plot("The two values so far", lines, x, y, dots, size=PLOT_SIZE)

    def status(self) -> str:
        kind, number, _, values, policy = self.shown[-1]
        worth = " and ".join(f"{n} {fixed(v, 4)}" for n, v in zip(NAMES, values, strict=True))
        if kind == "sweep":
            settled = f"Settled after {counted(number, 'sweep')}"
            return f"{settled if self.finished else f'Sweep {number}'}: {worth}."
        if policy is None:
            return "Both guesses start at zero. Each step is one sweep."
        choices = zip(NAMES, policy.argmax(axis=1), strict=True)
        plan = ", ".join(f"{MODEL.actions[a]} when {name.lower()}" for name, a in choices)
        if kind == "start":
            return f"The policy is to {plan}."
        if kind == "evaluate":
            return f"Round {number}, evaluate: the equations give {worth}."
        verdict = "no change, so stop" if self.finished else "the policy changes"
        return f"Round {number}, improve: {verdict}. {plan.capitalize()}."
