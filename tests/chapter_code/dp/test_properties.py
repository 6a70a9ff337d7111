"""Seeded random models, against answers found without the solver."""

import random
from fractions import Fraction
from itertools import islice, pairwise, product

import numpy as np
import pytest

from chapter_code.dp import (
    MDP,
    EndlessError,
    evaluate_policy,
    policy_iteration,
    rounds,
    solve_policy,
    sweeps,
    uniform_policy,
    value_iteration,
)


def random_table(seed, rewards=(-2, -1, 0, 1, 2)):
    rng = random.Random(seed)
    size = rng.randint(1, 4)

    def outcomes():
        chances = rng.choice([[1], [1], [0.5, 0.5], [0.25, 0.25, 0.5]])
        return [(p, rng.randrange(size), rng.choice(rewards), rng.random() < 0.2) for p in chances]

    return [{a: outcomes() for a in rng.sample(range(3), rng.randint(1, 3))} for _ in range(size)]


def exact_values(table, policy, gamma):
    """Gauss-Jordan elimination in fractions."""
    size = len(table)
    rows = [[Fraction(s == t) for t in range(size + 1)] for s in range(size)]
    for s, action in enumerate(policy):
        for p, after, reward, done in table[s][action]:
            rows[s][size] += Fraction(p) * reward
            rows[s][after] -= 0 if done else gamma * Fraction(p)
    for s in range(size):
        pivot = [x / rows[s][s] for x in rows[s]]
        rows = [[x - row[s] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[s] = pivot
    return [row[size] for row in rows]


def brute_force(table, gamma):
    """The best that any policy does in each state."""
    every = [exact_values(table, policy, gamma) for policy in product(*table)]
    return [max(column) for column in zip(*every, strict=True)]


def every_method(mdp, gamma):
    yield value_iteration(mdp, gamma)
    yield value_iteration(mdp, gamma, in_place=True)
    yield policy_iteration(mdp, gamma)
    yield policy_iteration(mdp, gamma, depth=5)


@pytest.mark.parametrize("seed", range(40))
def test_values_and_ties_equal_exact_fractions(seed):
    table, gamma = random_table(seed), Fraction([0, 5, 8, 9][seed % 4], 10)
    exact = brute_force(table, gamma)

    def q(outcomes):
        return sum(Fraction(p) * (r + gamma * exact[s] * (not done)) for p, s, r, done in outcomes)

    ties = [{a for a in row if q(row[a]) == exact[s]} for s, row in enumerate(table)]
    mdp = MDP.from_table(table)
    for solution in every_method(mdp, float(gamma)):
        assert solution.converged
        assert solution.values == pytest.approx(np.array(exact, float), abs=1.1e-10, rel=0)
        assert [{mdp.actions[a] for a in np.flatnonzero(row)} for row in solution.best] == ties


@pytest.mark.parametrize("seed", range(100))
def test_discount_one_is_the_limit_of_discounts_below_it(seed):
    # These rewards are too unlike for a loop's gains and costs to cancel exactly.
    table = random_table(seed, rewards=(-101, -37, 0, 0, 0, 0, 10))
    limit = np.array(brute_force(table, 1 - Fraction(1, 10**15)), float)
    mdp = MDP.from_table(table)
    if abs(limit).max() > 1e9:
        for solve in value_iteration, policy_iteration:
            with pytest.raises(EndlessError):
                solve(mdp, 1)
        return
    for solution in every_method(mdp, 1):
        assert solution.values == pytest.approx(limit, abs=1e-7)
        assert solve_policy(mdp, solution.policy, 1) == pytest.approx(limit, abs=1e-7)


@pytest.mark.parametrize("seed", range(20))
def test_the_theorems_hold(seed):
    mdp = MDP.from_table(random_table(seed))
    policy = uniform_policy(mdp)
    exact = solve_policy(mdp, policy, 0.8)
    estimate = evaluate_policy(mdp, policy, 0.8, tolerance=0.01)
    assert abs(estimate.values - exact).max() <= estimate.error + 1e-12
    errors = [abs(step.values - exact).max() for step in islice(sweeps(mdp, 0.8, policy), 20)]
    assert all(new <= 0.8 * old + 1e-12 for old, new in pairwise(errors))
    for old, new in pairwise(rounds(mdp, 0.8, policy)):
        assert (new.values >= old.values - 1e-12).all()
