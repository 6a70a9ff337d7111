"""The lake's reference values, and the race's bookkeeping."""

from fractions import Fraction
from functools import partial
from itertools import islice

import numpy as np
import pytest

from chapter_code.dp import backup, best_actions, solve_policy, truncated_rounds
from chapter_code.facts import lake_values, stopping
from chapter_code.lake.facts.exact_crossing import three_landings
from chapter_code.lake.facts.exact_values import EVERY_MOVE, exact_lake_values, solves_optimality
from chapter_code.worlds.lake import frozen_lake
from chapter_code.worlds.lake_sweeps import crossing_sweeps, optimal_from, progress_by_sweep
from chapter_code.worlds.racing import (
    FULL_DEPTH,
    RACE_DEPTHS,
    policy_strides,
    race_course,
)

WORLDS = ("lake", "calm", "grid")


def test_the_lakes_reference_values():
    starts = lake_values.optimal.values[0], lake_values.calm[0], lake_values.uniform.values[0]
    assert starts == pytest.approx((0.18047, 0.77378, 0.00777), abs=5e-6)
    assert stopping.crossings == stopping.plain_crossings() == (128, 158, 164)
    assert stopping.policy_sweep == 14
    assert stopping.mistakes(13) and not stopping.mistakes(14)
    assert len(lake_values.rounds) == 2


def test_the_exact_route_refuses_values_that_are_not_optimal():
    gamma = Fraction(19, 20)
    assert not solves_optimality(exact_lake_values(lambda s: EVERY_MOVE, gamma), gamma)


def test_a_run_that_is_too_short_has_no_crossings_and_no_optimal_policy():
    history = progress_by_sweep(frozen_lake(), 0.95, 13)
    assert crossing_sweeps(history) == (None, None, None)
    assert optimal_from(history) is None


@pytest.mark.parametrize("world", WORLDS)
def test_depth_one_is_value_iteration(world):
    course = race_course(world)
    assert np.array(course.by_policies(1)) == pytest.approx(np.array(course.by_values()), abs=1e-14)


@pytest.mark.parametrize("depth", [2, 5])
def test_strides_are_the_solvers_truncated_rounds_in_slow_motion(depth):
    mdp = frozen_lake()
    opening = best_actions(backup(mdp, np.zeros(16), 0.95)).argmax(axis=1)
    strides = list(islice(policy_strides(mdp, 0.95, depth), 3 * depth))
    for step in islice(truncated_rounds(mdp, 0.95, opening, depth), 3):
        assert strides[step.number * depth - 1][0] == pytest.approx(step.values, abs=1e-12)
    assert [improves for _, improves in strides] == ([True] + [False] * (depth - 1)) * 3


def test_full_depth_evaluates_the_policy_before_it_improves():
    mdp = frozen_lake()
    strides = list(islice(policy_strides(mdp, 0.95, FULL_DEPTH), 200))
    second = next(n for n, (_, improves) in enumerate(strides) if n and improves)
    opening = best_actions(backup(mdp, np.zeros(16), 0.95)).argmax(axis=1)
    assert strides[second - 1][0] == pytest.approx(solve_policy(mdp, opening, 0.95), abs=1e-6)


@pytest.mark.parametrize("world", WORLDS)
def test_every_run_stops_on_the_first_sweep_past_the_finish(world):
    course = race_course(world)
    for run in course.by_values(in_place=True), *map(course.by_policies, RACE_DEPTHS):
        assert run[-1].error < 1e-6 <= min(split.error for split in run[:-1])
        assert len(run) < FULL_DEPTH


def test_backups_leave_out_the_terminal_states():
    course = race_course("lake")
    finish = course.by_values()[-1]
    assert course.backups(finish) == 158 * 11 * 4
    assert course.backups(finish, of_actions=False) == 158 * 11


def exact_race(depth):
    """The lake's action backups in fractions, where a tie goes to the action held, or the first."""
    gamma, finish, goal = Fraction(19, 20), Fraction(1, 10**6), 15
    firm, optimal = lake_values.firm, lake_values.optimal.values

    def q(s, a):
        return sum(int(t == goal) + gamma * values[t] for t in three_landings(s, a)) / 3

    values, policy, work, age, settled = [Fraction(0)] * 16, dict.fromkeys(firm, 0), 0, 0, True
    while max(abs(optimal - np.array(values, float))) >= finish:
        if settled or age == depth:
            policy = {s: max([policy[s], 0, 1, 2, 3], key=partial(q, s)) for s in firm}
            work, age = work + 3 * len(firm), 0
        old, values = values, [q(s, policy[s]) if s in firm else Fraction(0) for s in range(16)]
        work, age = work + len(firm), age + 1
        change = max(abs(a - b) for a, b in zip(old, values, strict=True))
        settled = gamma / (1 - gamma) * change <= finish
    return work


@pytest.mark.parametrize(("depth", "work"), [(10, 2541), (FULL_DEPTH, 5203)])
def test_rounding_breaks_no_tie_in_the_race(depth, work):
    course = race_course("lake")
    assert course.backups(course.by_policies(depth)[-1]) == exact_race(depth) == work
