"""The gambler's best stakes in exact arithmetic.

With a good coin, most chances of winning differ from 1 by less than a float can show, so floats
would see ties that are not there. Here the optimal values come from a formula, and one exact
backup both proves them and finds every tie.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import lcm

from chapter_code.worlds.gambler import GAMBLER_GOAL


def bold_stakes(goal: int = GAMBLER_GOAL) -> list[int]:
    """For each capital: all of it, or all that is still needed."""
    return [min(capital, goal - capital) for capital in range(goal + 1)]


def timid_stakes(goal: int = GAMBLER_GOAL) -> list[int]:
    """For each capital: one chip, until the game is over."""
    return [min(stake, 1) for stake in bold_stakes(goal)]


def timid_chances(heads: Fraction, goal: int = GAMBLER_GOAL) -> list[Fraction]:
    """Each further chip adds tails / heads times as much to the chance as the one before."""
    up, down = heads.numerator, heads.denominator - heads.numerator
    totals = list(accumulate((down**n * up ** (goal - n) for n in range(goal)), initial=0))
    return [Fraction(total, totals[-1]) for total in totals]


def bold_chances(heads: Fraction, goal: int = GAMBLER_GOAL) -> list[Fraction]:
    """One side of a bold toss ends the game, so V(s) = won + goes_on * V(2s mod goal)."""

    def toss(capital: int) -> tuple[Fraction, Fraction]:
        return (Fraction(0), heads) if 2 * capital < goal else (heads, 1 - heads)

    chance = {0: Fraction(0), goal: Fraction(1)}
    for capital in range(goal):
        route = []
        while capital not in chance and capital not in route:
            route.append(capital)
            capital = 2 * capital % goal
        if capital not in chance:  # The route has looped, which gives one equation in one unknown.
            total, still_playing = Fraction(0), Fraction(1)
            for won, goes_on in map(toss, route[route.index(capital) :]):
                total += still_playing * won
                still_playing *= goes_on
            chance[capital] = total / (1 - still_playing)
        for capital in reversed(route):
            won, goes_on = toss(capital)
            chance[capital] = won + goes_on * chance[2 * capital % goal]
    return [chance[capital] for capital in range(goal + 1)]


def optimal_chances(heads: Fraction, goal: int = GAMBLER_GOAL) -> list[Fraction]:
    if not 0 < heads < 1:
        raise ValueError(f"heads must be between 0 and 1, not {heads}")
    return bold_chances(heads, goal) if 2 * heads < 1 else timid_chances(heads, goal)


def proven_stakes(heads: Fraction, chances: Sequence[Fraction]) -> dict[int, list[int]]:
    """Every best stake for each capital. It refuses chances that are not the optimal ones."""
    # Over one denominator the work is in whole numbers, which are far quicker than fractions.
    scale, goal = lcm(*(chance.denominator for chance in chances)), len(chances) - 1
    whole = [chance.numerator * (scale // chance.denominator) for chance in chances]
    wins = [heads.numerator * value for value in whole]
    losses = [(heads.denominator - heads.numerator) * value for value in whole]
    best = {}
    for capital in range(1, goal):
        stakes = range(1, min(capital, goal - capital) + 1)
        q = [wins[capital + stake] + losses[capital - stake] for stake in stakes]
        if (top := max(q)) != heads.denominator * whole[capital]:
            raise ValueError(f"a backup changes the chance at capital {capital}")
        best[capital] = [stake for stake, worth in zip(stakes, q, strict=True) if worth == top]
    return best


def best_stakes(heads: float, goal: int = GAMBLER_GOAL) -> dict[int, list[int]]:
    """Every best stake for each capital, reading `heads` as typed: 0.4 is exactly 2/5."""
    exact = Fraction(str(heads))
    return proven_stakes(exact, optimal_chances(exact, goal))
