"""Stopping, ties, stepping and size."""

import tracemalloc
from itertools import islice

import numpy as np
import pytest

from chapter_code.dp import (
    MDP,
    backup,
    backups,
    evaluate_policy,
    explain_backup,
    policy_iteration,
    rounds,
    solve_policy,
    sweep,
    sweeps,
    truncated_rounds,
    uniform_policy,
    value_iteration,
)
from chapter_code.dp.stages import sweep_until
from chapter_code.worlds.gambler import gambler_mdp
from chapter_code.worlds.grid import slippery_grid
from chapter_code.worlds.squares import lab_layout, two_corner_grid
from chapter_code.worlds.student import ALWAYS_REST, student_mdp

SOLVERS = [value_iteration, policy_iteration]
LOOP = MDP.from_table([[[(1, 0, 1, False)]]])


@pytest.mark.parametrize("in_place", [False, True])
def test_tolerance_bounds_the_error_and_theta_does_not(in_place):
    certified = evaluate_policy(LOOP, [0], 0.99, tolerance=0.01, in_place=in_place)
    assert abs(certified.values[0] - 100) <= certified.error + 1e-9 <= 0.01
    assert value_iteration(LOOP, 0.99, tolerance=0.01).values[0] == pytest.approx(100, abs=0.01)
    assert value_iteration(LOOP, 0.99, theta=0.01).values[0] == pytest.approx(99.02, abs=0.005)


@pytest.mark.parametrize("solve", SOLVERS)
def test_discount_zero_sees_one_reward(solve):
    solution = solve(LOOP, 0)
    assert (solution.values.tolist(), solution.converged, solution.steps) == ([1], True, 1)


def test_a_cap_is_never_convergence():
    with pytest.warns(UserWarning, match="after 5 sweeps"):
        assert not value_iteration(LOOP, 0.99, max_sweeps=5).converged
    with pytest.warns(UserWarning, match="after 5 sweeps"):
        assert not evaluate_policy(LOOP, [0], 0.99, max_sweeps=5).converged
    with pytest.warns(UserWarning, match="after 1 rounds"):
        assert not policy_iteration(student_mdp(), 0.9, ALWAYS_REST, max_rounds=1).converged
    assert policy_iteration(student_mdp(), 0.9, ALWAYS_REST, max_rounds=2).converged


def test_a_policy_keeps_its_action_on_a_tie():
    mdp = two_corner_grid()
    best = value_iteration(mdp, 1).best
    assert (best[3].sum(), best[6].sum()) == (2, 4)
    last_tied = [np.flatnonzero(row)[-1] for row in best]
    assert policy_iteration(mdp, 1, last_tied).steps == 1
    (only,) = rounds(mdp, 1, last_tied)
    assert only.improved[1:-1].tolist() == last_tied[1:-1]


@pytest.mark.parametrize("solve", SOLVERS)
def test_a_narrow_win_is_not_a_tie(solve):
    solution = solve(gambler_mdp(heads=0.55), 1)
    assert np.argwhere(solution.best[1:100])[:, 1].tolist() == [1] * 99
    q = backup(solution.mdp, solve_policy(solution.mdp, solution.policy, 1), 1)
    assert q[98, 1] - q[98, 2] == pytest.approx(1.2e-10, rel=0.05)


def test_ties_survive_a_loose_tolerance():
    # Both doors are worth 10, but the value behind the first builds up slowly.
    mdp = MDP.from_named({
        "hall": {"slow": [(1, "drip", 0)], "fast": [(1, "prize", 0)]},
        "drip": {"slow": [(1, "drip", 1)]},
        "prize": {"fast": [(1, "prize", 10, True)]},
    })  # fmt: skip
    assert value_iteration(mdp, 0.9, tolerance=0.1).best[0].tolist() == [True, True]


@pytest.mark.parametrize("in_place", [False, True])
@pytest.mark.parametrize("evaluating", [False, True])
def test_single_backups_add_up_to_a_sweep(in_place, evaluating):
    mdp = slippery_grid(0.3)
    policy = uniform_policy(mdp) if evaluating else None
    before = next(sweeps(mdp, 0.9)).values
    after = before.copy()
    for step in backups(mdp, before, 0.9, policy, in_place=in_place):
        after[step.state] = step.new
        assert step.old == before[step.state]
        for action, terms in step.terms.items():
            assert sum(term.amount for term in terms) == pytest.approx(step.q[action])
    assert after == pytest.approx(sweep(mdp, before, 0.9, policy, in_place=in_place))


def test_a_backup_lists_only_available_actions_and_nothing_after_done():
    step = explain_backup(gambler_mdp(), np.ones(101), 1, 98)
    assert list(step.q) == [1, 2]
    assert [term.next_value for term in step.terms[2]] == [0, 1]


def test_a_sweep_cannot_be_changed_afterwards():
    with pytest.raises(ValueError, match="read-only"):
        next(sweeps(LOOP, 0.5)).values[0] = 9


def test_depth_runs_from_value_iteration_to_policy_iteration():
    mdp = slippery_grid()
    greedy = mdp.R.argmax(axis=1)
    shallow = islice(truncated_rounds(mdp, 0.9, greedy, depth=1), 12)
    for step, swept in zip(shallow, sweeps(mdp, 0.9), strict=False):
        assert step.values == pytest.approx(swept.values)
    deep = truncated_rounds(mdp, 0.9, greedy, depth=300)
    for exact, step in zip(rounds(mdp, 0.9, greedy), deep, strict=False):
        assert step.values == pytest.approx(exact.values)


def test_a_large_model_is_never_solved_directly():
    mdp = slippery_grid(0.2, lab_layout(45))
    with pytest.raises(ValueError, match="at most 2000 states"):
        solve_policy(mdp, uniform_policy(mdp), 0.9)
    for gamma in 0.99, 1:
        by_values, by_policies = (solve(mdp, gamma) for solve in SOLVERS)
        assert by_policies.values == pytest.approx(by_values.values, abs=1e-8)


def test_truncated_rounds_stop_when_only_rounding_is_left():
    rng = np.random.default_rng(0)
    chances = rng.dirichlet(np.ones(7), size=(600, 3)).T
    mdp = MDP(chances, rng.integers(0, 600, chances.shape), rng.normal(0, 1e6, chances.shape))
    solution = policy_iteration(mdp, 0.9, max_rounds=50)
    assert solution.converged
    assert solution.values == pytest.approx(solve_policy(mdp, solution.policy, 0.9), abs=1e-6)


def test_ninety_thousand_states_fit_in_memory():
    tracemalloc.start()
    try:
        mdp = slippery_grid(0.2, lab_layout(300))
        by_values, by_policies = (solve(mdp, 0.9) for solve in SOLVERS)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 150e6  # leaves 50 MB for Python and NumPy themselves
    assert by_values.values[0] == pytest.approx(-0.04 / (1 - 0.9), abs=1e-9)
    assert abs(by_values.values - by_policies.values).max() < 2e-10


def test_the_stages_take_any_form_of_policy_and_refuse_a_bad_discount():
    *_, last = sweep_until(1e-9, student_mdp(), 0.9, {"Fresh": "study", "Tired": "rest"}, False)
    assert last.values == pytest.approx([2190 / 109, 1890 / 109])
    with pytest.raises(ValueError, match="gamma"):
        next(sweep_until(1e-9, student_mdp(), 1.5, None, False))
