"""Discount 1: policies that never finish, free loops and unbounded values."""

import numpy as np
import pytest

from chapter_code.dp import (
    MDP,
    EndlessError,
    evaluate_policy,
    policy_iteration,
    solve_policy,
    value_iteration,
)
from chapter_code.worlds.grid import slippery_grid
from chapter_code.worlds.lake import frozen_lake
from chapter_code.worlds.layout import parse_layout
from chapter_code.worlds.squares import two_corner_grid
from chapter_code.worlds.student import student_mdp

both_solvers = pytest.mark.parametrize("solve", [value_iteration, policy_iteration])


def two_step_loop(there, back):
    leave = [(1, "a", 0, True)]
    return MDP.from_named(
        {"a": {"on": [(1, "b", there)], "out": leave}, "b": {"on": [(1, "a", back)], "out": leave}}
    )


@pytest.mark.parametrize("evaluate", [evaluate_policy, solve_policy])
def test_always_up_names_the_states_that_never_finish(evaluate):
    mdp = two_corner_grid()
    with pytest.raises(EndlessError, match="states 1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14 never"):
        evaluate(mdp, [mdp.actions.index("up")] * 16, 1)


def test_policy_iteration_finds_its_own_start():
    assert policy_iteration(two_corner_grid(), 1).values[:4] == pytest.approx([0, -1, -2, -3])


@both_solvers
@pytest.mark.parametrize(
    "mdp", [MDP([[[1]]], 0, 1), student_mdp(), two_step_loop(3, -1), two_step_loop(1, -0.999)]
)
def test_a_loop_that_pays_is_unbounded(solve, mdp):
    with pytest.raises(EndlessError, match=r"unbounded.*for ever"):
        solve(mdp, 1)


@both_solvers
@pytest.mark.parametrize("back", [-3, -4])
def test_a_loop_that_does_not_pay_is_left(solve, back):
    assert solve(two_step_loop(3, back), 1).values == pytest.approx([3, 0])


@both_solvers
def test_a_sealed_cell_never_finishes(solve):
    with pytest.raises(EndlessError) as caught:
        solve(slippery_grid(0.2, parse_layout(".#SG")), 1)
    assert caught.value.states == [(0, 0)]


@both_solvers
def test_waiting_cannot_put_off_a_cost(solve):
    mdp = MDP.from_named({
        "free": {"wait": [(1, "free", 0)], "borrow": [(1, "in debt", 1)]},
        "in debt": {"repay": [(1, "free", -2, True)]},
    })  # fmt: skip
    assert solve(mdp, 1).values.tolist() == [0, -2]


def test_resting_beats_a_loss_from_any_start():
    mdp = MDP.from_named({"a": {"pay": [(1, "a", -1, True)], "wait": [(1, "a", 0)]}})
    assert policy_iteration(mdp, 1, {"a": "pay"}).values.tolist() == [0]
    assert evaluate_policy(mdp, {"a": "wait"}, 1, start=5).values.tolist() == [0]


@both_solvers
@pytest.mark.parametrize(("slip", "chance"), [(0, 1), (2 / 3, 14 / 17)])
def test_the_policy_finishes_though_circling_ties(solve, slip, chance):
    mdp = frozen_lake(slip)
    solution = solve(mdp, 1)
    assert solution.values[0] == pytest.approx(chance)
    assert np.allclose(solve_policy(mdp, solution.policy, 1), solution.values)
