"""Models in which rounding, or a much larger number elsewhere, could decide the answer."""

import random
from fractions import Fraction

import numpy as np
import pytest

from chapter_code.dp import (
    MDP,
    EndlessError,
    backup,
    improve,
    policy_iteration,
    rounds,
    solve_policy,
    uniform_policy,
    value_iteration,
)
from tests.chapter_code.dp.test_properties import brute_force, every_method

QUIT = [(1, "end", 0)]


@pytest.mark.parametrize(
    "bet", [[(0.1, 3), (0.3, -1), (0.6, 0)], [(0.1, -3), (0.3, 1), (0.6, 0)], [(0.7, 3), (0.3, -7)]]
)
@pytest.mark.parametrize("may_quit", [True, False])
def test_a_fair_bet_is_worth_nothing_at_discount_one(bet, may_quit):
    choices = {"bet": [(p, "table", reward) for p, reward in bet]}
    mdp = MDP.from_named({"table": choices | ({"quit": QUIT} if may_quit else {}), "end": {}})
    for solution in every_method(mdp, 1):
        assert solution.converged and solution.values.tolist() == [0, 0]
        assert solution.best[0].all()


def test_a_tiny_cost_for_ever_is_worse_than_a_large_one_once():
    mdp = MDP.from_named({"in": {"stay": [(1, "in", -1e-10)], "go": [(1, "end", -1)]}, "end": {}})
    for solution in every_method(mdp, 1):
        assert (solution.values[0], solution.policy[0]) == (-1, 1)


def test_a_bet_that_is_barely_better_than_fair_is_still_endless():
    mdp = MDP.from_named({"table": {"bet": [(0.5, "table", 1 + 1e-9), (0.5, "table", -1)]}})
    with pytest.raises(EndlessError, match="for ever"):
        value_iteration(mdp, 1)


@pytest.mark.parametrize("gamma", [0.9999, 0.999999, 0.9999999])
@pytest.mark.parametrize("opening", [None, [0, 0], [1, 0]])
def test_a_tiny_lead_that_is_earned_for_ever_is_taken(gamma, opening):
    mdp = MDP.from_named({
        "here": {"stay": [(1, "here", 1)], "alternate": [(1, "there", 1)]},
        "there": {"stay": [(1, "here", 1.000001)]},
    })  # fmt: skip
    exact = (1 + Fraction(gamma) * Fraction(1.000001)) / (1 - Fraction(gamma) ** 2)
    solution = policy_iteration(mdp, gamma, opening)
    assert solution.converged and solution.policy.tolist() == [1, 0]
    assert solution.values[0] == pytest.approx(float(exact), rel=1e-8)


def test_a_tiny_lead_is_taken_when_the_end_is_far_off_at_discount_one():
    def step(to, reward):
        return [(1 - 1e-6, to, reward), (1e-6, "end", reward)]

    mdp = MDP.from_named({
        "here": {"stay": step("here", 1), "alternate": step("there", 1)},
        "there": {"stay": step("here", 1.0000005)},
        "end": {},
    })  # fmt: skip
    assert policy_iteration(mdp, 1, [0, 0, 0]).values[0] == pytest.approx(1e6 + 0.25, abs=0.01)


@pytest.mark.parametrize("gamma", [0.9, 1])
@pytest.mark.parametrize("huge", [1e15, -1e15])
@pytest.mark.parametrize("third", [[(1, "end", 0)], [(1, "end", -1e15)], [(1, "far", -2e15)]])
def test_two_beats_one_whatever_else_is_huge(gamma, huge, third):
    mdp = MDP.from_named({
        "near": {"one": [(1, "end", 1)], "two": [(1, "end", 2)], "third": third},
        "far": {"one": [(1, "end", huge)]},
        "end": {},
    })  # fmt: skip
    for solution in every_method(mdp, gamma):
        assert solution.best[0].tolist() == [False, True, False]
        assert (solution.policy[0], solution.values[0]) == (1, 2)
    assert improve(backup(mdp, solution.values, gamma), uniform_policy(mdp))[0] == 1
    assert list(rounds(mdp, gamma, [0, 0, 0]))[-1].improved[0] == 1


def test_a_huge_value_elsewhere_hides_no_endless_gain():
    mdp = MDP.from_named({
        "up": {"go": [(1, "down", 2)], "quit": QUIT},
        "down": {"go": [(1, "up", -1)]},
        "rich": {"go": [(1, "poor", 1e15)], "quit": QUIT},
        "poor": {"go": [(1, "rich", -1e15)]},
        "end": {},
    })  # fmt: skip
    with pytest.raises(EndlessError) as refusal:
        value_iteration(mdp, 1)
    assert refusal.value.states == ["up", "down"]


@pytest.mark.parametrize("wait", [0, 3])
def test_gains_and_losses_that_cancel_tie_with_nothing(wait):
    rewards = [0] * wait + [0.1, 0.2, -0.3]
    table = {k: {"go": [(1, k + 1, reward)]} for k, reward in enumerate(rewards)}
    table[0]["quit"] = [(1, len(rewards), 0)]
    for solution in every_method(MDP.from_named(table | {len(rewards): {}}), 1):
        assert solution.best[0].tolist() == [True, True]


def decimal_table(seed):
    """Tenths, which floats cannot hold, and beside them a state with a huge reward."""
    rng = random.Random(seed)
    size = rng.randint(1, 4)

    def outcomes():
        tenths = rng.choice([[10], [10], [1, 3, 6], [3, 7], [5, 5]])
        rewards = [Fraction(n, 10) for n in (-3, -1, 0, 0, 1, 2, 3)]
        return [
            (Fraction(n, 10), rng.randrange(size), rng.choice(rewards), rng.random() < 0.25)
            for n in tenths
        ]

    table = [{a: outcomes() for a in range(rng.randint(1, 3))} for _ in range(size)]
    return [*table, {0: [(1, size, rng.choice([-1, 1]) * 10**15, True)]}]


def exact_ties(table, exact, gamma):
    def q(outcomes):
        return sum(p * (r + gamma * exact[s] * (not done)) for p, s, r, done in outcomes)

    return [[a for a in row if q(row[a]) == exact[s]] for s, row in enumerate(table)]


@pytest.mark.parametrize("seed", range(60))
def test_values_and_ties_in_tenths_equal_exact_fractions(seed):
    table, gamma = decimal_table(seed), Fraction([5, 9][seed % 2], 10)
    exact, mdp = brute_force(table, gamma), MDP.from_table(table)
    for solution in every_method(mdp, float(gamma)):
        assert solution.values == pytest.approx(np.array(exact, float), abs=1.1e-10, rel=1e-15)
        found = [np.flatnonzero(row).tolist() for row in solution.best]
        assert found == exact_ties(table, exact, gamma)
        followed = solve_policy(mdp, solution.policy, float(gamma))
        assert followed == pytest.approx(solution.values, abs=1.1e-10, rel=1e-15)
