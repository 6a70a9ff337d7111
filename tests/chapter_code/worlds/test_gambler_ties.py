"""The gambler's exact ties, against the solver and against known results."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from chapter_code.dp import value_iteration
from chapter_code.worlds.gambler import GAMBLER_COINS, gambler_mdp
from chapter_code.worlds.gambler_ties import (
    best_stakes,
    bold_chances,
    optimal_chances,
    proven_stakes,
    timid_chances,
)


def test_the_books_values_and_ties():
    chances, stakes = optimal_chances(Fraction(2, 5)), best_stakes(0.4)
    assert [chances[s] * 100 for s in (25, 50, 75)] == [16, 40, 64]
    assert chances[99] == pytest.approx(0.96433, abs=5e-6)
    assert [stakes[s] for s in (50, 51, 64)] == [[50], [1, 49], [11, 14, 36]]


def test_no_tie_is_lost_or_invented_for_any_coin():
    bad = best_stakes(0.4)
    fair = {s: list(range(1, min(s, 100 - s) + 1)) for s in bad}
    good = {s: [1] for s in bad}
    assert [best_stakes(heads) for heads in GAMBLER_COINS] == [bad] * 49 + [fair] + [good] * 49


@pytest.mark.parametrize("seed", range(12))
def test_small_games_agree_with_value_iteration(seed):
    dice = Random(seed)
    heads, goal = dice.randint(4, 14) / 20, dice.randint(2, 17)
    solution = value_iteration(gambler_mdp(heads, goal), 1, tolerance=1e-13)
    exact = optimal_chances(Fraction(str(heads)), goal)
    assert solution.values[:-1] == pytest.approx(exact[:-1], abs=1e-9)
    ties = {s: np.flatnonzero(solution.best[s]).tolist() for s in range(1, goal)}
    assert best_stakes(heads, goal) == ties


@pytest.mark.parametrize(
    ("heads", "wrong"), [(Fraction(49, 100), timid_chances), (Fraction(51, 100), bold_chances)]
)
def test_the_proof_refuses_the_wrong_policy(heads, wrong):
    with pytest.raises(ValueError, match="a backup changes the chance"):
        proven_stakes(heads, wrong(heads))


@pytest.mark.parametrize("heads", [0, 1, 1.5])
def test_a_coin_needs_two_sides(heads):
    with pytest.raises(ValueError, match="between 0 and 1"):
        best_stakes(heads)
