"""Backward induction, against published values and a plain recursion in fractions."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from chapter_code.dp import MDP, backward_induction, value_iteration
from chapter_code.worlds.lake import LAKE_MOVES, frozen_lake
from chapter_code.worlds.student import student_mdp
from tests.chapter_code.dp.test_rounding import decimal_table


def test_the_lakes_best_chance_by_each_deadline():
    plan = backward_induction(frozen_lake(), 1, 120)
    chances = 100 * plan.values[[5, 6, 10, 20, 50, 100], 0]
    assert chances == pytest.approx([0, 0.41, 4.14, 19.91, 54.59, 74.42], abs=0.005)
    moves = [LAKE_MOVES[a] for a in plan.policy[7:, 2]]
    assert moves == ["right"] * 8 + ["left"] * 23 + ["up"] * 83


def test_putermans_shop():
    P, R = np.zeros((4, 4, 4)), np.full((4, 4), -np.inf)
    for stock in range(4):
        for order in range(4 - stock):
            held = stock + order
            R[stock, order] = -held - (4 + 2 * order if order else 0)
            for demand, chance in enumerate([0.25, 0.5, 0.25]):
                P[stock, order, max(held - demand, 0)] += chance
                R[stock, order] += chance * 8 * min(demand, held)
    shop = MDP.from_arrays(P, R)
    plan = backward_induction(shop, 1, 3)
    assert plan.values[3].tolist() == [4.1875, 8.0625, 12.125, 14.1875]
    assert plan.policy[3].tolist() == [3, 0, 0, 0]
    for_ever = value_iteration(shop, 0.9).values
    assert for_ever == pytest.approx([17.5318, 21.7213, 25.4442, 27.5318], abs=5e-5)


@pytest.mark.parametrize("seed", range(30))
def test_values_and_ties_equal_a_recursion_in_fractions(seed):
    table, gamma = decimal_table(seed), Fraction([10, 9][seed % 2], 10)

    def q(left, outcomes):
        return sum(p * (r + gamma * value(left - 1, s) * (not end)) for p, s, r, end in outcomes)

    @cache
    def value(left, s):
        return max(q(left, outcomes) for outcomes in table[s].values()) if left else 0

    plan = backward_induction(MDP.from_table(table), float(gamma), 5)
    for left in range(1, 6):
        for s, row in enumerate(table):
            assert plan.values[left, s] == pytest.approx(float(value(left, s)), abs=1e-13)
            ties = [a for a in row if q(left, row[a]) == value(left, s)]
            assert np.flatnonzero(plan.best[left, s]).tolist() == ties
            assert plan.policy[left, s] == ties[0]


def test_a_final_payment_is_discounted_and_changes_the_plan():
    plan = backward_induction(student_mdp(), 0.5, 1, final=[100, 0])
    assert plan.values.tolist() == [[100, 0], [46, 35]]
    assert plan.policy.tolist() == [[-1, -1], [1, 1]]


def test_a_final_payment_in_a_terminal_state_is_refused():
    with pytest.raises(ValueError, match="is terminal"):
        backward_induction(frozen_lake(), 1, 2, final=np.eye(16)[15])


@pytest.mark.parametrize(
    ("gamma", "horizon", "final", "message"),
    [
        (1, -1, 0, "horizon"),
        (1, 2.5, 0, "horizon"),
        (1, 10**9, 0, "0 to 100,000"),
        (10, 1, 0, "gamma"),
        (1, 1, [1, 2, 3], "final must be one finite number, or 2"),
    ],
)
def test_bad_arguments_are_named(gamma, horizon, final, message):
    with pytest.raises(ValueError, match=message):
        backward_induction(student_mdp(), gamma, horizon, final=final)
