"""Models from dense arrays."""

import re
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest

from chapter_code.dp import MDP, algorithms, backup, policy_iteration, value_iteration


def random_arrays(seed, states=5, actions=3):
    rng = np.random.default_rng(seed)
    P = rng.random((states, actions, states)) * (rng.random((states, actions, states)) < 0.5)
    P[:, :, 0] += 0.1
    return P / P.sum(axis=2, keepdims=True), rng.normal(size=P.shape)


@pytest.mark.parametrize("seed", range(10))
def test_both_forms_of_reward_give_the_formulas_backup_and_one_solution(seed):
    P, R = random_arrays(seed)
    mean, values = (P * R).sum(axis=2), np.arange(5.0)
    expected = [[sum(P[s, a] * (R[s, a] + 0.9 * values)) for a in range(3)] for s in range(5)]
    bare = SimpleNamespace(P=P, R=mean)
    *_, (policy, optimal) = algorithms.policy_iteration(bare, 0.9, np.full((5, 3), 1 / 3))
    for mdp in MDP.from_arrays(P, R), MDP.from_arrays(P.tolist(), mean.tolist()):
        assert backup(mdp, values, 0.9) == pytest.approx(np.array(expected))
        for solution in value_iteration(mdp, 0.9), policy_iteration(mdp, 0.9):
            assert solution.values == pytest.approx(optimal)
            assert solution.policy.tolist() == policy.argmax(axis=1).tolist()


@pytest.mark.parametrize("order", list(permutations(range(3)))[1:])
def test_the_message_for_other_axes_names_the_shape_and_a_cure_that_works(order):
    P, R = random_arrays(0)
    turned = P.transpose(order)
    with pytest.raises(ValueError, match=re.escape(f"has shape {turned.shape}")) as refusal:
        MDP.from_arrays(turned, R)
    cure = re.search(r"pass P.transpose\((\d), (\d), (\d)\)", str(refusal.value))
    assert np.array_equal(turned.transpose(*map(int, cure.groups())), P)


def test_with_as_many_actions_as_states_the_sums_give_the_axes_away():
    P, R = random_arrays(0, 3, 3)
    with pytest.raises(ValueError, match=r"\[state, next state, action\]"):
        MDP.from_arrays(P.transpose(0, 2, 1), R)


@pytest.mark.parametrize(
    ("shape", "message"),
    [((3, 5), "pass R.T"), ((3, 5, 5), r"R.transpose\(1, 0, 2\)"), ((5,), r"has shape \(5,\)$")],
)
def test_rewards_of_another_shape_are_refused(shape, message):
    with pytest.raises(ValueError, match=message):
        MDP.from_arrays(random_arrays(0)[0], np.zeros(shape))


@pytest.mark.parametrize(
    ("P", "R", "message"),
    [
        ([[[0.5, 0.4]], [[0, 1]]], [[0], [0]], "state 0, action 0: .* add up to 0.9"),
        ([[[1, 0]], [[0, 0]]], [[0], [0]], "state 1, action 0: .* add up to 0,"),
        ([[[1.5, -0.5]], [[0, 1]]], [[0], [0]], "-0.5 is not a probability"),
        ([[[1, 0]], [[0, 1]]], [[0], [np.nan]], "state 1, action 0: the reward nan"),
        ([[[1, 0]], [[1]]], [[0], [0]], "P must be an array of numbers"),
        ([[1, 0], [0, 1]], [[0], [0]], r"has shape \(2, 2\)"),
        ([[[1]]], [[-np.inf]], "state 0 has no action"),
    ],
)
def test_a_fault_is_named(P, R, message):
    with pytest.raises(ValueError, match=message):
        MDP.from_arrays(P, R)


@pytest.mark.parametrize("order", [(0, 2, 1), (2, 0, 1), (1, 2, 0), (2, 1, 0)])
def test_where_several_orders_fit_the_true_one_is_among_those_named(order):
    P, R = random_arrays(0, 3, 3)
    with pytest.raises(ValueError, match=r"P\[0, 0\] adds up to") as refusal:
        MDP.from_arrays(P.transpose(order), R)
    assert "P.transpose({}, {}, {})".format(*np.argsort(order)) in str(refusal.value)


def test_an_action_is_barred_by_either_form_of_reward():
    P, R = random_arrays(0)
    P[0, 1], R[0, 1] = 0, -np.inf
    for rewards in R, R[:, :, 0]:
        assert np.argwhere(~MDP.from_arrays(P, rewards).available).tolist() == [[0, 1]]


def test_the_reward_of_what_cannot_happen_is_ignored():
    mdp = MDP.from_arrays([[[1, 0]], [[0.5, 0.5]]], [[[1, np.nan]], [[2, 4]]])
    assert mdp.R.tolist() == [[1], [3]]
