"""The chapter's reference values, which were computed without this solver."""

from itertools import islice

import gymnasium
import numpy as np
import pytest

from chapter_code.dp import (
    MDP,
    backup,
    best_actions,
    error_bound,
    evaluate_policy,
    policy_iteration,
    rounds,
    solve_policy,
    sweeps,
    uniform_policy,
    value_iteration,
)
from chapter_code.worlds.car_rental import car_rental_mdp
from chapter_code.worlds.corridor import corridor_mdp
from chapter_code.worlds.gambler import gambler_mdp
from chapter_code.worlds.grid import GRID_LAYOUT, slippery_grid
from chapter_code.worlds.lake import frozen_lake
from chapter_code.worlds.squares import lab_grid, two_corner_grid
from chapter_code.worlds.student import ALWAYS_REST, STUDY_WHEN_FRESH, student_mdp

both_solvers = pytest.mark.parametrize("solve", [value_iteration, policy_iteration])


def near(expected, decimals=4):
    return pytest.approx(np.array(expected), abs=0.5 * 10**-decimals, rel=0)


def history(steps, count):
    return np.array([step.values for step in islice(steps, count)])


def first(steps, condition):
    return next(step.number for step in islice(steps, 1000) if condition(step))


def test_corridor():
    ripple = [[0, 0, 1], [0, 0.9, 1], [0.81, 0.9, 1], [0.81, 0.9, 1]]
    assert history(sweeps(corridor_mdp(), 0.9), 4)[:, :3] == near(ripple)
    assert value_iteration(corridor_mdp(), 0.5).values == near([0.25, 0.5, 1, 0])


def test_student_evaluation():
    mdp = student_mdp()
    table = [[3, 0], [4.62, 1.89], [6.1752, 3.4209], [13.4352, 10.6829], [17.7707, 15.0184]]
    assert history(sweeps(mdp, 0.9, STUDY_WHEN_FRESH), 20)[[0, 1, 2, 9, 19]] == near(table)
    exact = solve_policy(mdp, STUDY_WHEN_FRESH, 0.9)
    assert exact == near([2190 / 109, 1890 / 109], 12)
    steps = sweeps(mdp, 0.9, STUDY_WHEN_FRESH)
    assert first(steps, lambda step: abs(step.values - exact).max() < 0.01) == 72


def test_student_policy_iteration():
    one, two = rounds(student_mdp(), 0.9, ALWAYS_REST)
    assert one.values == near([8.9024, 7.6829])
    assert one.q[:, 0] == near([10.5732, 7.6341])
    assert one.improved.tolist() == two.improved.tolist() == [0, 1]


def test_student_value_iteration():
    mdp = student_mdp()
    values = next(sweeps(mdp, 0.9)).values
    assert values == near([3, 0.5])
    assert backup(mdp, values, 0.9) == near([[4.8, 3.475], [1.4, 2.025]])
    assert value_iteration(mdp, 0.9).values == near([20.0917, 17.3394])


@pytest.mark.parametrize(
    ("slip", "count", "values"),
    [
        (0, 6, [0.734, 0.86, 1, 0.6206, 0.86, 0.5185, 0.6206, 0.734, 0.6206]),
        (0.2, 29, [0.6105, 0.7662, 0.9282, 0.4872, 0.5849, 0.3739, 0.3266, 0.4275, 0.1888]),
    ],
)
def test_grid(slip, count, values):
    mdp = slippery_grid(slip)
    solution = value_iteration(mdp, 0.9, theta=1e-9)
    assert solution.steps == count
    assert solution.values[~mdp.terminal] == near(values)
    assert solution.values[mdp.terminal].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("cell", "low", "before", "high", "after"),
    [
        ((2, 0), 0, ["up", "right"], 0.2, ["up"]),
        ((2, 3), 0, ["left"], 0.2, ["left"]),
        ((2, 1), 0.266, ["right"], 0.267, ["left"]),
        ((2, 3), 0.296, ["left"], 0.297, ["down"]),
        ((1, 2), 0.384, ["up"], 0.385, ["left"]),
    ],
)
@both_solvers
def test_where_the_grid_turns_cautious(solve, cell, low, before, high, after):
    for slip, moves in (low, before), (high, after):
        mdp = slippery_grid(slip)
        best = solve(mdp, 0.9).best[GRID_LAYOUT.state[cell]]
        assert [mdp.actions[a] for a in np.flatnonzero(best)] == moves


@pytest.mark.parametrize(
    ("size", "gamma", "uniform", "optimal"),
    [
        (2, 1, [-8, -6, -6, 0], [-2, -1, -1, 0]),
        (2, 0.5, [-1.8824, -1.6471, -1.6471, 0], [-1.5, -1, -1, 0]),
        (2, 0, [-1, -1, -1, 0], [-1, -1, -1, 0]),
        (4, 1, [-59.4286, -57.4286, -54.2857, -51.7143], [-6, -5, -4, -3]),
    ],
)
def test_lab_values(size, gamma, uniform, optimal):
    mdp = lab_grid(size)
    assert evaluate_policy(mdp, uniform_policy(mdp), gamma).values[:4] == near(uniform)
    assert policy_iteration(mdp, gamma, uniform_policy(mdp)).values[:4] == near(optimal)


@pytest.mark.parametrize(("size", "evaluating", "optimising"), [(2, 39, 3), (4, 240, 7)])
def test_lab_sweep_counts(size, evaluating, optimising):
    mdp, rule = lab_grid(size), {"theta": 0.001, "in_place": True}
    assert evaluate_policy(mdp, uniform_policy(mdp), 1, **rule).sweeps == evaluating
    assert value_iteration(mdp, 1, **rule).steps == optimising


def test_lab_first_sweep_and_ties():
    mdp = lab_grid(2)
    step = next(sweeps(mdp, 1, uniform_policy(mdp), in_place=True))
    assert step.values == near([-1, -1.25, -1.25, 0])
    assert mdp.actions[value_iteration(mdp, 1).policy[0]] == "right"
    assert value_iteration(mdp, 0).best.all()


@pytest.mark.parametrize("slippery", [False, True])
def test_the_lake_is_gymnasiums(slippery):
    theirs = MDP.from_table(gymnasium.make("FrozenLake-v1", is_slippery=slippery).unwrapped.P)
    ours = frozen_lake() if slippery else frozen_lake(0)
    for state, action in np.ndindex(16, 4):
        a, b = ({o[1:]: o.probability for o in m.outcomes(state, action)} for m in (ours, theirs))
        assert a == pytest.approx(b)


def test_lake_values_and_stopping():
    mdp = frozen_lake()
    exact = policy_iteration(mdp, 0.95, uniform_policy(mdp))
    assert (exact.values[0], exact.steps) == (near(0.18047, 5), 2)
    assert value_iteration(frozen_lake(0), 0.95).values[0] == near(0.77378, 5)
    assert solve_policy(mdp, uniform_policy(mdp), 0.95)[0] == near(0.00777, 5)

    steps = list(islice(sweeps(mdp, 0.95), 200))
    assert first(steps, lambda step: step.change < 1e-6) == 128
    assert first(steps, lambda step: abs(step.values - exact.values).max() < 1e-6) == 158
    assert first(steps, lambda step: error_bound(step.change, 0.95) < 1e-6) == 164
    assert value_iteration(mdp, 0.95, tolerance=1e-6).steps == 164
    greedy = {s.number: best_actions(backup(mdp, s.values, 0.95)) for s in steps}
    assert max(k for k, best in greedy.items() if (best & ~exact.best).any()) + 1 == 14


def test_the_best_path_on_the_lake_is_not_the_shortest():
    mdp = frozen_lake()
    optimal, shortest = value_iteration(mdp, 0.95), value_iteration(frozen_lake(0), 0.95)
    assert optimal.policy[~mdp.terminal].tolist() == [0, 3, 0, 3, 0, 0, 3, 1, 0, 2, 1]
    assert optimal.best[6].tolist() == [True, False, True, False]
    assert shortest.policy[~mdp.terminal].tolist() == [1, 2, 1, 0, 1, 1, 2, 1, 1, 2, 2]
    assert history(sweeps(mdp, 1, optimal.policy), 100)[-1, 0] == near(0.7298)
    assert history(sweeps(mdp, 1, shortest.policy), 100)[-1, 0] == near(0.0448)
    assert solve_policy(mdp, optimal.policy, 1)[0] == near(0.7805)


def test_two_corner_grid():
    mdp = two_corner_grid()
    policy = uniform_policy(mdp)
    assert evaluate_policy(mdp, policy, 1).values[:4] == near([0, -14, -20, -22])
    assert history(sweeps(mdp, 1, policy), 2)[-1, 1:4] == near([-1.75, -2, -2])
    assert next(sweeps(mdp, 1, policy, in_place=True)).values[1:4] == near([-1, -1.25, -1.3125])


@both_solvers
def test_gambler(solve):
    solution = solve(gambler_mdp(), 1)
    assert solution.values[[25, 50, 75, 99]] == near([0.16, 0.4, 0.64, 0.96433], 5)
    stakes = [np.flatnonzero(solution.best[capital]).tolist() for capital in (50, 51, 64)]
    assert stakes == [[50], [1, 49], [11, 14, 36]]


@pytest.mark.parametrize("heads", [0.5, 0.55, 0.9])
def test_a_favoured_gambler_matches_the_ruin_formula(heads):
    capital, odds = np.arange(100), (1 - heads) / heads
    chance = capital / 100 if heads == 0.5 else (1 - odds**capital) / (1 - odds**100)
    assert policy_iteration(gambler_mdp(heads), 1).values[:100] == near(chance, 9)


def test_car_rental():
    mdp = car_rental_mdp()
    solution = policy_iteration(mdp, 0.9, dict.fromkeys(mdp.states, 0))
    assert solution.steps == 5
    corners = [mdp.states.index((cars, cars)) for cars in (0, 10, 20)]
    assert solution.values[corners] == near([421.41, 574.95, 636.99], 2)
