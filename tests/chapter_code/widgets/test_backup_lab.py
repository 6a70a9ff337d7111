import inspect
import random
import re
import sys
from html import unescape

import numpy as np
import pytest

from chapter_code.dp import value_iteration
from chapter_code.widgets.backup_lab import THETAS, BackupLab
from chapter_code.widgets.lab_run import MOST_STEPS, WORLDS, cached_run
from chapter_code.widgets.lab_source import functions_of, source_view
from chapter_code.widgets.working import METHODS
from site_build.kit.serve import OPEN_LINK, answer
from site_build.kit.state import encode
from tests.chapter_code.widgets.events import after, texts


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


@pytest.mark.parametrize("method", METHODS)
def test_the_python_tab_holds_the_source_of_functions_that_really_run(method):
    called = set()
    cached_run.cache_clear()
    sys.setprofile(lambda frame, *_: called.add(frame.f_code))
    try:
        lab(f"method={method}", "theta=5", "step", "solve")
        lab(f"method={method}", "order=synchronous", "theta=5", "solve")
    finally:
        sys.setprofile(None)
    shown = unescape(re.sub("<[^>]*>", "", source_view(method)))
    for function in functions_of(method):
        assert function.__code__ in called
        assert inspect.getsource(function).rstrip() in shown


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
