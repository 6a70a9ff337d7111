"""Building a model, and refusing a bad one."""

from math import inf, nan

import gymnasium
import numpy as np
import pytest

from chapter_code.dp import (
    MDP,
    evaluate_policy,
    policy_iteration,
    solve_policy,
    uniform_policy,
    value_iteration,
)
from chapter_code.worlds.gambler import gambler_mdp
from chapter_code.worlds.grid import slippery_grid
from chapter_code.worlds.student import STUDY_WHEN_FRESH, student_mdp

SOLVERS = [value_iteration, policy_iteration]


@pytest.mark.parametrize("solve", SOLVERS)
def test_a_successor_listed_twice_has_its_probabilities_added(solve):
    twice = [(0.25, 0, 1, False), (0.25, 0, 1, False), (0.5, 0, 0, True)]
    mdp = MDP.from_table({0: {0: twice}})
    assert solve(mdp, 0.5).values == pytest.approx([2 / 3])
    assert mdp.outcomes(0, 0) == [(0.5, 0, 1, False), (0.5, 0, 0, True)]


@pytest.mark.parametrize("solve", SOLVERS)
def test_nothing_is_earned_after_done(solve):
    mdp = MDP.from_table([[[(1, 1, 5, True)]], [[(1, 1, 1, False)]]])
    assert solve(mdp, 0.9).values == pytest.approx([5, 10])


def test_a_table_is_numbered_by_its_keys_not_their_order():
    mdp = MDP.from_table({1: {1: [(1, 1, 7, True)], 0: [(1, 1, 0, True)]}, 0: {1: [(1, 1, 0)]}})
    solution = value_iteration(mdp, 0.5)
    assert solution.values.tolist() == [3.5, 7]
    assert solution.policy.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("outcomes", "cause"),
    [
        ([(0.5, "a", 0), (0.497, "b", 0)], "add up to 0.997"),
        ([(1.2, "a", 0), (-0.2, "b", 0)], "-0.2 is not a probability"),
        ([(nan, "a", 0)], "nan is not a probability"),
        ([(1, "a", nan)], "reward nan"),
        ([(1, "a", inf)], "reward inf"),
        ([(1, "c", 0)], "a state of the table"),
        ([(1, "a")], "is not"),
        ([], "add up to 0,"),
    ],
)
def test_a_bad_row_is_refused_by_state_and_action(outcomes, cause):
    table = {"a": {"stay": [(1, "a", 0)]}, "b": {"stay": [(1, "b", 0)], "go": outcomes}}
    with pytest.raises(ValueError, match=f"state b, action go: .*{cause}"):
        MDP.from_named(table)


@pytest.mark.parametrize("successor", [-1, 1, 0.5])
def test_a_successor_must_be_a_state(successor):
    with pytest.raises(ValueError, match="state 0, action 0: there is no state"):
        MDP([[[1]]], successor, 0)


@pytest.mark.parametrize("gamma", [1.1, -0.1, nan])
def test_every_algorithm_refuses_a_bad_discount(gamma):
    mdp = student_mdp()
    for solve in SOLVERS:
        with pytest.raises(ValueError, match="discount gamma"):
            solve(mdp, gamma)
    for evaluate in evaluate_policy, solve_policy:
        with pytest.raises(ValueError, match="discount gamma"):
            evaluate(mdp, STUDY_WHEN_FRESH, gamma)


@pytest.mark.parametrize("name", ["tolerance", "theta", "max_sweeps"])
def test_a_stopping_rule_must_be_positive(name):
    with pytest.raises(ValueError, match=name):
        value_iteration(student_mdp(), 0.9, **{name: 0})


@pytest.mark.parametrize(
    "policy",
    [{"Fresh": "rest"}, {"Fresh": "rest", "Tired": "nap"}, [0, 2], [[1, 0], [1.5, -0.5]]],
)
def test_a_bad_policy_is_refused_by_state(policy):
    with pytest.raises(ValueError, match="state Tired"):
        evaluate_policy(student_mdp(), policy, 0.9)


def test_a_policy_cannot_take_an_unavailable_action():
    with pytest.raises(ValueError, match="state 1:"):
        evaluate_policy(gambler_mdp(), [2] * 101, 1)


def test_the_callers_arrays_are_left_alone():
    probability, mdp = np.ones((1, 2, 1)), slippery_grid()
    MDP(probability, 0, 0, available=[[True, False]])
    policy = uniform_policy(mdp)
    evaluate_policy(mdp, policy, 0.9)
    assert (probability == 1).all()
    assert (policy == 0.25).all()


@pytest.mark.parametrize("gamma", [0.9, 1])
@pytest.mark.parametrize("solve", SOLVERS)
def test_gymnasiums_cliff_walk_takes_thirteen_steps(solve, gamma):
    mdp = MDP.from_table(gymnasium.make("CliffWalking-v1").unwrapped.P)
    assert solve(mdp, gamma).values[36] == pytest.approx(-sum(gamma**t for t in range(13)))
