"""The odds of crossing the lake, against Gymnasium, exact counting and saved episodes."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import gymnasium
import numpy as np
import pytest

from chapter_code import frozen_lake_dp
from chapter_code.dp import backup
from chapter_code.facts import ice
from chapter_code.lake.facts.exact_crossing import counted_crossings
from chapter_code.worlds.lake import Lake, frozen_lake
from chapter_code.worlds.lake_odds import (
    chance_within,
    crossings,
    lake_plan,
    play_episode,
    run_seeds,
    sinking_lake,
    standard_error,
)

OPTIMAL = (0, 3, 0, 3, 0, 0, 0, 0, 3, 1, 0, 0, 0, 2, 1, 0)
SHORTEST = (1, 2, 1, 0, 1, 0, 1, 0, 2, 1, 1, 0, 0, 2, 2, 0)


def test_the_two_policies_and_their_odds():
    assert (lake_plan(), lake_plan(slip=0)) == (OPTIMAL, SHORTEST)
    odds = [chance_within(frozen_lake(), plan)[0] for plan in (OPTIMAL, SHORTEST)]
    assert odds == pytest.approx([0.7298, 0.0448], abs=5e-5)
    assert ice.eventually(OPTIMAL) == Fraction(32, 41)


@pytest.mark.parametrize("seed", range(10))
def test_any_policy_agrees_with_counting_and_its_episodes_obey_gymnasium(seed):
    dice = Random(seed)
    plan = [dice.randrange(4) if dice.random() < 0.4 else action for action in OPTIMAL]
    steps = dice.randrange(1, 101)
    goal, hole = (chance_within(mdp, plan, steps) for mdp in (frozen_lake(), sinking_lake()))
    assert goal[0] == pytest.approx(counted_crossings(plan, steps), abs=1e-13)
    assert np.all(goal + hole <= 1 + 1e-12)

    rules, path = gymnasium.make("FrozenLake-v1").unwrapped.P, play_episode(plan, seed)
    ends = [{way[1]: way[3] for way in rules[s][plan[s]]}[after] for s, after in pairwise(path)]
    assert path[0] == 0 and not any(ends[:-1])
    assert ends[-1] or len(ends) == 100


def test_an_episode_that_cannot_end_stops_at_the_limit():
    assert len(play_episode([3] * 16, seed=1)) == 101


def test_a_run_is_the_same_on_every_machine():
    assert [sum(crossings(plan, run_seeds(1))) for plan in (OPTIMAL, SHORTEST)] == [1483, 79]


def test_runs_scatter_as_the_standard_error_says():
    exact = chance_within(frozen_lake(), OPTIMAL)[0]
    shares = np.reshape(crossings(OPTIMAL, range(20_000)), (200, 100)).mean(axis=1)
    assert abs(shares.mean() - exact) < 3 * standard_error(exact, 20_000)
    assert shares.std() == pytest.approx(standard_error(exact, 100), rel=0.15)


@pytest.mark.parametrize("slip", [0, 0.3, 2 / 3, 1])
def test_the_lakes_plain_arrays_back_up_as_the_checked_model_does(slip):
    values = np.random.default_rng(0).random(16) * ~frozen_lake().terminal
    assert backup(Lake(slip), values, 0.9) == pytest.approx(backup(frozen_lake(slip), values, 0.9))


@pytest.mark.parametrize(
    ("text", "problem"), [("<<<", "3 cells, not 16"), ("<<x<" * 4, "cell 2: 'x' is not one of")]
)
def test_the_script_names_a_bad_arrow(text, problem):
    with pytest.raises(ValueError, match=problem):
        frozen_lake_dp.read_arrows(text)
