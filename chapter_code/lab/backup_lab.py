"""The three methods, one backup at a time, with the arithmetic under a microscope."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

from chapter_code.common.working import METHODS, short
from chapter_code.lab.microscope import Slide, microscope, q_table, slide_of
from chapter_code.lab.pictures import change_plot, lit_grid
from chapter_code.lab.run import MOST_STEPS, WORLDS, Moment, Run, cached_run
from chapter_code.lab.source import source_view
from chapter_code.worlds.grid import GRID_DISCOUNT, GRID_SLIP, GRID_STEP_REWARD
from chapter_code.worlds.squares import LAB_DISCOUNT, LAB_THETA
from site_build.kit import (
    Again,
    Attributes,
    Choice,
    Html,
    Integer,
    Refusal,
    Slider,
    Step,
    Stops,
    Widget,
    action,
    clickable,
    compact,
    counted,
    join,
    readouts,
    tag,
)


class Pace(NamedTuple):
    unit: str
    per_second: int

    def __str__(self) -> str:
        return f"{counted(self.per_second, self.unit)} a second"


PACES = Pace("step", 1), Pace("step", 3), Pace("step", 12), Pace("sweep", 5), Pace("sweep", 30)
THETAS = (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1)
ORDERS = {"in-place": "In place", "synchronous": "Synchronous"}
TABS = {"microscope": "Microscope", "q": "Q table", "python": "Python"}
Q_SOURCES = {"executed": "As executed", "recomputed": "Recomputed"}
SETTINGS = ("world", "method", "order", "gamma", "theta")
SLIP_RULES = (
    f"The robot's grid, with numbered cells. Set γ to {short(GRID_DISCOUNT)} to match it. "
    f"A move goes as meant with chance {short(1 - GRID_SLIP)}, and to each side with "
    f"{short(GRID_SLIP / 2)}. It pays {short(GRID_STEP_REWARD)} unless it ends the game."
)
FOLLOW = -1  # No state is selected, so the microscope follows the run.


class BackupLab(Widget):
    title = "Backup lab"
    stylesheets = (
        "../common/grid_view.css",
        "../common/working.css",
        "backup_lab.css",
        "microscope.css",
    )

    world = Choice("2x2", WORLDS, label="World")
    method = Choice("evaluation", METHODS, label="Method")
    order = Choice("in-place", ORDERS, label="Sweeps")
    gamma = Slider(LAB_DISCOUNT, 0, 1, label="Discount γ")
    theta = Stops(LAB_THETA, THETAS, label="Threshold θ", show=lambda x: f"{x:f}".rstrip("0"))
    speed = Stops(1, range(len(PACES)), label="Speed", show=lambda n: str(PACES[n]))
    tab = Choice("microscope", TABS, label="Show")
    q_source = Choice("executed", Q_SOURCES, label="Which Q")
    steps = Integer(0, 0, MOST_STEPS)
    selected = Integer(FOLLOW, FOLLOW, 15)

    @property
    def course(self) -> Run:
        return cached_run(self.world, self.method, self.order == "in-place", self.gamma, self.theta)

    @property
    def moment(self) -> Moment:
        return self.course.at(self.steps)

    @property
    def finished(self) -> bool:
        return self.course.is_over(self.steps)

    def go_to(self, steps: int) -> None:
        self.steps = self.course.clamp(steps)

    @action("Step state", primary=True)
    def step(self) -> None:
        """The microscope goes back to following, to show the backup that was asked for."""
        self.go_to(self.steps + 1)
        self.selected = FOLLOW

    @action("Full sweep")
    def sweep(self) -> None:
        self.go_to(self.course.end_of_stage(self.steps))

    @action("Run", runs=True)
    def run(self) -> Again | None:
        """A finished run starts again. An improvement stays on show for a second."""
        pace = PACES[self.speed]
        if self.finished:
            self.go_to(0)
        elif pace.unit == "step":
            self.go_to(self.steps + 1)
        else:
            self.sweep()
        seconds = 1 if self.moment.switched else round(1 / pace.per_second, 2)
        return None if self.finished else Again(seconds)

    @action("Solve")
    def solve(self) -> None:
        self.go_to(MOST_STEPS)

    @action()
    def select(self, state: int) -> None:
        self.selected = FOLLOW if state == self.selected else state

    def changed(self, name: str, before: Self) -> None:
        if name in SETTINGS:
            self.steps, self.selected = 0, FOLLOW

    def validate(self) -> None:
        if self.selected >= len(self.course.mdp.states):
            raise Refusal(f"This world has no state {self.selected}.")

    def hidden(self) -> Collection[str]:
        return () if self.tab == "q" else ("q_source",)

    def disabled(self) -> Collection[str]:
        return ("step", "sweep", "solve") if self.finished else ()

    def likely(self) -> Iterable[Sequence[Step]]:
        yield ["step", "step", "sweep", "solve"]
        yield ["step", ("select", 1), "step"]

    def view(self) -> Html:
        moment = self.moment
        slide = self.slide(moment)
        numbers = {
            "Sweep": str(moment.sweep),
            "Backups": f"{self.course.clamp(self.steps) - moment.improvements:,}",
            "Largest change": compact(moment.changes[-1]) if moment.changes else "–",
        }
        grid = lit_grid(self.course, moment, slide, self.wire)
        rules = tag("div", SLIP_RULES, class_="tb-aside") if self.world == "slippery" else None
        stage = (
            tag("div", grid, readouts(numbers), rules, class_="tb-lab-grid"),
            tag("div", self.control("tab"), class_="tb-lab-tabs"),
            self.pane(moment, slide),
        )
        return join(
            tag("div", self.control("world"), self.control("method"), class_="tb-lab-setup"),
            tag("div", stage, class_=f"tb-lab tb-lab-{self.tab} tb-lab-{self.world}"),
            change_plot(moment, self.theta),
        )

    def slide(self, moment: Moment) -> Slide:
        return slide_of(self.course, moment, None if self.selected == FOLLOW else self.selected)

    def wire(self, state: int) -> Attributes:
        return clickable(self.select, state, label=f"State {state}")

    def pane(self, moment: Moment, slide: Slide) -> Html:
        if self.tab == "python":
            content = source_view(self.course, self.steps)
        elif self.tab == "q":
            executed = self.course.last_backups(self.steps) if self.q_source == "executed" else None
            content = join(self.control("q_source"), q_table(self.course, moment, executed))
        else:
            content = microscope(self.course, moment, slide)
        region: Attributes = {"role": "group", "aria_label": TABS[self.tab], "tabindex": 0}
        return tag("div", content, region, class_="tb-lab-pane")

    def status(self) -> str:
        moment = self.moment
        if self.selected != FOLLOW:
            stopped = f"Stopped after {counted(moment.sweep, 'sweep')}. " if self.finished else ""
            return stopped + _selection(self.slide(moment))
        if self.steps == 0:
            return "Every value starts at zero. State 0 is next."
        if moment.replaced is not None:
            if switched := len(moment.switched):
                return f"Improvement {moment.improvements}: {counted(switched, 'state')} switched."
            return f"No state switched, so policy iteration stops after {moment.sweep} sweeps."
        if moment.mid_sweep:
            state, _, _, old, new = moment.executed[-1]
            following = self.course.order[len(moment.executed)]
            went = f"state {state} went from {short(old)} to {short(new)}"
            return f"Sweep {moment.sweep}: {went}. State {following} is next."
        change = moment.changes[-1]
        if self.finished:
            return f"Stopped after {counted(moment.sweep, 'sweep')}: the largest change is below θ."
        if change < self.theta:
            return f"Sweep {moment.sweep}: the largest change is below θ. Improvement is next."
        return f"Sweep {moment.sweep} is complete. Its largest change was {compact(change)}."


def _selection(slide: Slide) -> str:
    state, _, _, old, new = slide.backup
    return {
        "Executed": f"State {state} just went from {short(old)} to {short(new)}.",
        "Preview": f"Preview only: state {state} would go to {short(new)}.",
        "Improvement": f"State {state} has just chosen its action.",
        "Terminal": f"State {state} is terminal, so it is never backed up.",
    }[slide.kind]
