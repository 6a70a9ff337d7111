import linecache
import random
import re
import sys

import numpy as np
import pytest

from chapter_code.common.working import METHODS
from chapter_code.dp import stages, value_iteration
from chapter_code.lab.backup_lab import THETAS, BackupLab
from chapter_code.lab.run import MOST_STEPS, WORLDS, Run
from site_build.kit.serve import OPEN_LINK, answer
from site_build.kit.state import encode
from tests.chapter_code.events import after, texts


def lab(*events):
    return after(BackupLab, *events)


@pytest.mark.parametrize(
    ("settings", "sweeps", "values", "within"),
    [
        ("", 39, [-8, -6, -6, 0], 0.005),
        ("method=value", 3, [-2, -1, -1, 0], 0),
        ("method=policy", 42, [-2, -1, -1, 0], 0),
        ("gamma=0.5 theta=0", None, [-1.8824, -1.6471, -1.6471, 0], 5e-5),
        ("gamma=0.5 method=value", 3, [-1.5, -1, -1, 0], 0),
        ("gamma=0", 2, [-1, -1, -1, 0], 0),
        ("gamma=0 method=value", 2, [-1, -1, -1, 0], 0),
        ("world=4x4", 240, [-59.4286, -57.4286, -54.2857, -51.7143], 0.031),
        ("world=4x4 method=value", 7, [-6, -5, -4, -3], 0),
        ("world=slippery gamma=0.9 method=policy theta=0", None, [0.6105, 0.7662, 0.9282, 0], 5e-5),
    ],
)
def test_the_reference_values(settings, sweeps, values, within):
    solved = lab(*settings.split(), "solve")
    assert solved.finished and sweeps in (None, solved.moment.sweep)
    assert solved.moment.values[:4] == pytest.approx(values, abs=within)


@pytest.mark.parametrize("order", ["in-place", "synchronous"])
@pytest.mark.parametrize(("method", "combine"), [("evaluation", np.mean), ("value", max)])
def test_every_step_equals_a_plain_loop(order, method, combine):
    v, steps = [0.0] * 16, 0
    for _ in range(4):
        read = v if order == "in-place" else v.copy()
        for s in range(15):
            row, column = divmod(s, 4)
            near = s - (column > 0), s - 4 * (row > 0), s + (column < 3), s + 4 * (row < 3)
            settings = {"world": "4x4", "method": method, "order": order, "gamma": 0.7}
            before = BackupLab(**settings, steps=steps, selected=s)
            v[s] = combine([-1 + 0.7 * read[n] for n in near])
            steps += 1
            assert before.slide(before.moment).backup.new == pytest.approx(v[s])
            assert BackupLab(**settings, steps=steps).moment.values == pytest.approx(v)


def test_full_sweep_does_the_rest_of_the_sweep():
    assert lab("step", "sweep").moment.values.tolist() == [-1, -1.25, -1.25, 0]
    assert [lab(*["step"] * n, "sweep").steps for n in range(5)] == [3, 3, 3, 6, 6]


def test_improvement_is_a_step_of_its_own_and_then_the_change_rises():
    before, improved, swept = (lab("method=policy", *["sweep"] * n) for n in (39, 40, 41))
    assert before.status().endswith("Improvement is next.")
    assert improved.steps == before.steps + 1
    assert improved.status() == "Improvement 1: 3 states switched."
    assert improved.moment.values.tolist() == before.moment.values.tolist()
    assert texts(improved, "tb-verdict")[0].endswith("take the firstState 0 switches to right")
    assert swept.moment.changes[-1] > 1000 * swept.moment.changes[-2]


def test_the_microscope_shows_what_the_backup_read_and_lights_those_cells():
    second = lab("step", "step")
    assert texts(second, "tb-kind") == ["Executed"]
    assert texts(second, "tb-sourced") == [
        "(−1) from state 0",
        "0 from state 1",
        "0 from state 1",
        "0 from state 3",
    ]
    on_grid, _, in_sum, _ = texts(second, "tb-series-4")
    assert (on_grid, in_sum) == ("3", "0 from state 3")
    assert texts(second, "tb-lit") == ["0", "1", "3"]


def test_selecting_labels_what_it_shows_and_changes_no_value():
    selections = [lab("step", "step", f"select={state}") for state in range(4)]
    kinds = [texts(selected, "tb-kind")[0] for selected in selections]
    assert kinds == ["Preview", "Executed", "Preview", "Terminal"]
    assert {tuple(selected.moment.values) for selected in selections} == {(-1, -1.25, 0, 0)}


def test_the_q_table_says_which_q_it_shows():
    executed, recomputed = (
        texts(lab("solve", "tab=q", f"q_source={source}"), "tb-lab-pane")[0]
        for source in ("executed", "recomputed")
    )
    assert "last backup" in executed and "0−8.9953−8.9953−6.9970−6.9970" in executed
    assert "on show now" in recomputed and "0−8.9961−8.9961−6.9975−6.9975" in recomputed
    assert "0−1.0000−1.0000−1.0000−1.00001––––" in texts(lab("step", "tab=q"), "tb-lab-pane")[0]


def test_only_the_problems_settings_restart_the_run():
    assert lab("step", "tab=python", "speed=4", "select=2").steps == 1
    for change in ("world=4x4", "method=value", "order=synchronous", "gamma=0.5", "theta=1"):
        assert lab("step", change).steps == 0


def traced_steps(run):
    """The lines that really run in each step. A step begins when a lookahead does."""
    steps = [[]]

    def trace(frame, event, _):
        if frame.f_code.co_filename != stages.__file__:
            return None
        line = linecache.getline(stages.__file__, frame.f_lineno).strip()
        if event == "line":
            steps.extend([[]] if "backup(" in line else [])
            steps[-1].append((frame.f_code.co_name, line))
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        run.clamp(MOST_STEPS)
    finally:
        sys.settrace(before)
    return steps


@pytest.mark.parametrize("order", ["in-place", "synchronous"])
@pytest.mark.parametrize("method", METHODS)
def test_the_lit_lines_are_those_that_a_real_trace_runs_in_that_step(method, order):
    settings = {"method": method, "order": order, "gamma": 0.5, "theta": 0.1, "tab": "python"}
    trace = traced_steps(Run("2x2", method, order == "in-place", 0.5, 0.1))
    assert len(trace) == 1 + BackupLab(**settings).course.clamp(MOST_STEPS)
    # These lines only steer, hand over, or prepare for the next step.
    idle = re.compile(r"(for|while|if|yield|old,|read|V, old) ")
    for steps, ran in enumerate(trace):
        widget = BackupLab(**settings, steps=steps)
        [lit] = texts(widget, "tb-running")
        shown = [*texts(widget, "tb-ran"), lit.removesuffix(" (running)")]
        work = [(name, line) for name, line in ran if not idle.match(line)]
        # Policy iteration goes on to set up the next evaluation.
        function = work[0][0]
        assert shown == [line for name, line in work if name == function]
        first = texts(widget, "tb-lab-source")[0]
        assert first.startswith(f"def {function}(theta, mdp, gamma, policy, in_place")
        assert lit in first


def test_the_python_tab_gives_the_steps_variables():
    assert texts(lab("tab=python", "step", "step"), "tb-lab-locals") == [
        "s = 1, q = [−2, −1, −1, −1], V[1] = −1.25"
    ]
    assert texts(lab("tab=python", "solve"), "tb-lab-locals")[0].endswith("< theta")


def test_a_chosen_cell_stays_chosen_until_it_is_chosen_again_or_the_reader_steps():
    for events in (["run"] * 5, ["speed=4", "run", "run"], ["sweep"], ["solve", "run"]):
        chosen = lab("run", "select=2", *events)
        assert chosen.slide(chosen.moment).backup.state == 2 == chosen.selected
    assert lab("select=1", "solve").status().startswith("Stopped after 39 sweeps. Preview")
    assert lab("select=2", "step").selected == lab("select=2", "select=2").selected == -1


@pytest.mark.parametrize(("world", "gamma"), [("4x4", 0.01), ("4x4", 0.1), ("slippery", 0.05)])
def test_a_q_reads_like_the_best_only_if_it_ties(world, gamma):
    settings = {"world": world, "method": "value", "gamma": gamma, "theta": 1e-6}
    solved = BackupLab(**settings, steps=MOST_STEPS, tab="q", q_source="recomputed")
    rows = [re.findall(r"<(b|span)>(−?\d+\.\d+)<", row) for row in solved.view().split("<tr>")]
    rows = [row for row in rows if row]
    assert len(rows) == len(solved.course.order)
    for state in solved.course.order:
        view = BackupLab(**settings, steps=MOST_STEPS, selected=state).view()
        cells = re.findall(r"<td>(−?[\d.]+)</td><td>(max|)</td>", view)
        rows.append([("b" if mark else "span", number) for number, mark in cells])
    for row in rows:
        best = {number for kind, number in row if kind == "b"}
        assert len(row) == 4 and all((kind == "b") == (number in best) for kind, number in row)
    assert any(len(number.partition(".")[2]) > 4 for row in rows for _, number in row)


@pytest.mark.parametrize("world", WORLDS)
def test_policy_iteration_ends_at_the_optimum_with_no_discount(world):
    solved = BackupLab(world=world, method="policy", order="synchronous", theta=1e-6)
    solved.solve()
    assert 2 * solved.steps < MOST_STEPS
    assert solved.moment.values == pytest.approx(
        value_iteration(solved.course.mdp, 1).values, abs=1e-4
    )


def test_any_valid_link_opens_and_counts_only_real_backups():
    chance, start = random.Random(5), encode(BackupLab())
    for _ in range(40):
        fields = {n: chance.choice(field.samples()) for n, field in BackupLab.fields.items()}
        fields |= {"theta": chance.choice(THETAS[3:]), "selected": chance.randint(-1, 3)}
        fields["steps"] = chance.choice([chance.randrange(200), MOST_STEPS])
        widget = BackupLab(**fields)
        assert "notice" not in answer(BackupLab, start, start, OPEN_LINK, encode(widget))
    assert "Backups117" in texts(BackupLab(steps=MOST_STEPS), "tb-readouts")[0]
    missing = answer(BackupLab, start, start, OPEN_LINK, encode(BackupLab(selected=9)))
    assert missing["notice"].endswith("This world has no state 9.")
