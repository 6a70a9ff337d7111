import re
from fractions import Fraction

import pytest

from chapter_code.classics.gambler import Gambler, game, stake_marks
from chapter_code.worlds.gambler import GAMBLER_COINS
from chapter_code.worlds.gambler_ties import optimal_chances
from site_build.kit.actions import Stroke


@pytest.mark.parametrize(
    ("heads", "capital", "stakes", "chance"),
    [
        (0.4, 25, "25", "0.1600"),
        (0.4, 50, "50", "0.4000"),
        (0.4, 51, "1 or 49", "0.4031"),
        (0.4, 64, "11, 14 or 36", "0.5043"),
        (0.4, 99, "1", "0.9643"),
        (0.5, 3, "1, 2 or 3", "0.0300"),
        (0.5, 64, "anything from 1 to 36", "0.6400"),
        (0.55, 98, "1", "> 0.9999"),
        (0.01, 1, "1", "< 0.0001"),
    ],
)
def test_the_status_gives_every_best_stake(heads, capital, stakes, chance):
    expected = f"At {capital}, stake {stakes}. The chance of winning is {chance}."
    assert Gambler(heads=heads, capital=capital).status() == expected


@pytest.mark.parametrize("heads", GAMBLER_COINS[::7])
def test_the_solvers_curve_is_the_exact_optimum(heads):
    exact = optimal_chances(Fraction(str(heads)))
    assert [game(heads).chance(s) for s in range(100)] == pytest.approx(exact[:100], abs=1e-11)


def test_each_stake_is_a_dot_and_only_a_fair_coin_makes_bars():
    def lengths(heads):
        strokes = re.findall(r"M\S+ ([\d.]+)V([\d.]+)", stake_marks(game(heads).stakes, 3))
        return [float(bottom) - float(top) for bottom, top in strokes]

    assert lengths(0.4) == [0] * 195
    assert lengths(0.9) == [0] * 99
    assert sum(length > 0 for length in lengths(0.5)) == 93


def test_a_press_beyond_the_axis_picks_the_nearest_capital():
    widget = Gambler()
    for x, capital in (0, 1), (1, 99):
        widget.pick(Stroke([(x, 0.5)]))
        assert widget.capital == capital
