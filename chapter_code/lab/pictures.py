"""The lab's two drawings: the grid, and the largest change of each sweep."""

from collections.abc import Callable
from itertools import accumulate

from chapter_code.common.grid_view import PAYOFFS, arrows_of, centre, grid_table, grid_view, ring
from chapter_code.dp.backup import backup, best_actions
from chapter_code.lab.microscope import OWN_SERIES, Slide
from chapter_code.lab.run import Moment, Run
from chapter_code.worlds.rows import Cell
from site_build.kit import Attributes, Axis, Child, Html, Plot, fixed, join, line_plot, tag

SMOOTH_POINTS = 60


def lit_grid(run: Run, moment: Moment, slide: Slide, wire: Callable[[int], Attributes]) -> Html:
    """The grid, with the slide's state and successors ringed. `wire` makes a state clickable."""
    layout, values, focus = run.layout, moment.values, slide.backup.state
    if moment.policy is None:
        arrows = arrows_of(layout, best_actions(backup(run.mdp, values, run.gamma)))
    else:
        arrows = arrows_of(layout, moment.policy > 0)
    # Old values stay in sight for as long as the microscope may quote them.
    overwritten = moment.executed[-1:] if run.in_place else moment.executed
    moved = (step for step in overwritten if fixed(step.old) != fixed(step.new))
    notes = {step.state: f"was {fixed(step.old)}" for step in moved}
    notes |= dict.fromkeys(moment.switched, "switched")

    def note(state: int) -> Html:
        x, y = centre(layout.cells[state])
        return tag("text", notes[state], x=x, y=y + 26)

    def marks(cell: Cell) -> Child:
        state = layout.state[cell]
        series = slide.colours.get(state)
        kind = f"tb-tag tb-lit tb-series-{series}" if series else "tb-tag"
        return (
            wire(state),
            {"aria_pressed": state == focus},
            tag(
                "g",
                ring(series) if series else None,
                tag("rect", x=3, y=3, width=27, height=23, rx=8),
                tag("text", state, x=16.5, y=20),
                class_=f"{kind} tb-focus" if series == OWN_SERIES else kind,
            ),
        )

    grid = grid_view(
        layout,
        "The grid. Choose a state to see its backup. The table that follows gives the values.",
        tag("g", map(note, notes), class_="tb-was", aria_hidden=True),
        values=values,
        arrows=arrows,
        scale=1.7 * max(abs(values).max(), 1),
        payoffs=PAYOFFS if layout.find("P") else {"G": "end"},
        each_cell=marks,
    )
    return join(grid, grid_table(layout, values, arrows))


def change_plot(moment: Moment, theta: float) -> Html:
    """The largest change by sweep, with theta, and an upright line at each improvement."""
    changes = moment.changes
    x = Axis("Sweep", 0, max(len(changes), 10), whole=True)
    y = Axis.around("Largest change", [theta / 10, max([2, *changes])], log=True)
    plot = Plot(x, y)
    points = _thinned(changes, theta)
    swept = accumulate(stage.change is not None for stage in moment.stages)
    improved = [n for n, stage in zip(swept, moment.stages, strict=True) if stage.change is None]
    marks = (
        plot.rule(y=theta),
        plot.note((0, theta), "θ"),
        tag("g", (plot.rule(x=n) for n in improved), class_="tb-improved"),
        plot.note((improved[0], y.high), "improve") if improved else None,
        plot.dots(points, size=5) if len(changes) <= SMOOTH_POINTS else None,
        plot.note(points[-1], "0") if changes and changes[-1] == 0 else None,
    )
    return line_plot("The largest change in each sweep", {"Largest change": points}, x, y, marks)


def _thinned(changes: list[float], theta: float) -> list[tuple[float, float]]:
    """Fewer points on a long smooth fall, but all of the latest and those around each stop."""
    stride = len(changes) // SMOOTH_POINTS + 1
    return [
        (n, change)
        for n, change in enumerate(changes, 1)
        if n % stride == 1
        or n > len(changes) - SMOOTH_POINTS
        or min(change, changes[n - 2]) < theta
    ]
