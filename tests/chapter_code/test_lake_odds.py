"""The odds of crossing the lake, against Gymnasium, exact counting and saved episodes."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import gymnasium
import numpy as np
import pytest

from chapter_code import frozen_lake_dp
from chapter_code.facts import ice
from chapter_code.topics.exact_crossing import counted_crossings
from chapter_code.worlds.lake import frozen_lake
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


def test_the_script_prints_the_chapters_numbers(capsys):
    frozen_lake_dp.cross_the_lake()
    text = " ".join(capsys.readouterr().out.split())
    for expected in (
        "optimal 0.18047 optimal, on calm ice 0.77378 uniform policy 0.00777",
        "is optimal 14 the change is below 1e-06 128 the error is below 1e-06 158",
        "certificate is below 1e-06 164 Policy iteration from the uniform policy: 2 rounds",
        "Optimal policy < ^ < ^ < H < H ^ v < H H > v G",
        "Optimal policy 78.05% 72.98% 74.15% 0.99% Shortest path 4.48% 4.48% 3.95% 0.46%",
    ):
        assert expected in text


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("LAKE_DISCOUNT", 1, "optimal 0.82353"),
        ("LAKE_DISCOUNT", 0.99, "Optimal policy 82.35% 74.02%"),
        ("LAKE_THRESHOLD", 1e-12, "not within LAKE_SWEEPS"),
        ("MY_ARROWS", "^^^^ ^h^h ^^^h h^^g", "My arrows 0.00% 0.00% 0.00% 0.00%"),
        ("MY_ARROWS", "V>V<\r\nVHVH\r\n>VVH\r\nH>>G", "My arrows 4.48%"),
    ],
)
def test_the_script_takes_the_edits_that_it_invites(capsys, monkeypatch, name, value, expected):
    monkeypatch.setattr(frozen_lake_dp, name, value)
    frozen_lake_dp.cross_the_lake()
    assert expected in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("text", "problem"), [("<<<", "3 cells, not 16"), ("<<x<" * 4, "cell 2: 'x' is not one of")]
)
def test_the_script_names_a_bad_arrow(text, problem):
    with pytest.raises(ValueError, match=problem):
        frozen_lake_dp.read_arrows(text)
