"""Facts about the gambler: Sutton and Barto's example 4.3."""

from fractions import Fraction
from functools import cache, cached_property

import numpy as np

from chapter_code.common.exact import agree, as_fraction
from chapter_code.common.history import sweep_history
from chapter_code.dp.backup import backup
from chapter_code.dp.evaluation import solve_policy
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.worlds.gambler import (
    FAIR_HEADS,
    GAMBLER_COINS,
    GAMBLER_GOAL,
    GAMBLER_HEADS,
    KIND_HEADS,
    gambler_mdp,
)
from chapter_code.worlds.gambler_ties import (
    best_stakes,
    bold_stakes,
    optimal_chances,
    timid_stakes,
)


@cache
def exact_stakes(heads: float) -> dict[int, list[int]]:
    return best_stakes(heads)


class GamblerFacts:
    heads = GAMBLER_HEADS
    """The chance that the coin lands heads."""
    tails = 1 - GAMBLER_HEADS
    """The chance that the coin lands tails."""
    goal = GAMBLER_GOAL
    """The capital at which the gambler has won."""
    gamma = 1
    """The discount in the gambler's problem."""
    fair = FAIR_HEADS
    """The chance of heads with a fair coin."""
    kind = KIND_HEADS
    """The chance of heads with the coin that favours the gambler."""
    coins = GAMBLER_COINS
    """The chances of heads that the slider offers."""
    quarter, half, three_quarters = GAMBLER_GOAL // 4, GAMBLER_GOAL // 2, 3 * GAMBLER_GOAL // 4
    """The capitals a quarter, a half and three quarters of the way to the goal."""
    past_half = half + 1
    """The capital just above half of the goal."""
    three_way_tie = 64
    """The capital chosen as an example, at which three stakes tie."""
    almost = GAMBLER_GOAL - 1
    """The capital just short of the goal."""
    table_stakes = (11, 14, 20, 36)
    """The stakes that the table compares."""

    @cached_property
    def mdp(self) -> MDP:
        return gambler_mdp()

    @cached_property
    def solution(self) -> Solution:
        """The gambler's optimal values and stakes, found by value iteration."""
        return value_iteration(self.mdp, self.gamma)

    @cached_property
    def q(self) -> Floats:
        """The chance of winning after each stake at each capital, with the best play after it."""
        return backup(self.mdp, self.solution.values, self.gamma)

    def value(self, capital: int) -> float:
        """The chance of reaching the goal from a given capital, with the best play."""
        return float(self.solution.values[capital])

    def history(self, last: int) -> Floats:
        return sweep_history(self.mdp, self.gamma, last)

    def prize(self) -> float:
        """The reward for reaching the goal."""
        return float(self.mdp.reward.max())

    def stakes(self, capital: int) -> list[int]:
        """The stakes that value iteration finds best at a given capital."""
        return np.flatnonzero(self.solution.best[capital]).tolist()

    def allowed(self, capital: int) -> list[int]:
        """The stakes that the rules allow at a given capital."""
        return np.flatnonzero(self.mdp.available[capital]).tolist()

    @property
    def capitals(self) -> range:
        """The capitals at which the game is still going on."""
        return range(1, self.goal)

    @property
    def tied_capitals(self) -> list[int]:
        """The capitals at which more than one stake is best."""
        return [capital for capital in self.capitals if len(self.stakes(capital)) > 1]

    def row(self, capital: int, stake: int) -> list[float]:
        """A stake, the capital and chance of winning after heads and tails, and the average."""
        ends = capital + stake, capital - stake
        after = [x for end in ends for x in (end, self.value(end) + (end == self.goal))]
        return [stake, *after, float(self.q[capital, stake])]

    def bold(self, heads: float = GAMBLER_HEADS) -> Floats:
        """The chance of winning from each capital by always staking as much as is allowed."""
        return solve_policy(gambler_mdp(heads), bold_stakes(), self.gamma)

    def timid(self, heads: float = GAMBLER_HEADS) -> Floats:
        """The chance of winning from each capital by always staking one."""
        return solve_policy(gambler_mdp(heads), timid_stakes(), self.gamma)

    def sharpest_corners(self, number: int) -> list[int]:
        """The capitals at which the curve of values flattens most abruptly."""
        bends = np.diff(self.solution.values[:-1], n=2)
        return [int(place) + 1 for place in bends.argsort()[:number]]

    def exact(self, heads: float = GAMBLER_HEADS) -> list[Fraction]:
        return optimal_chances(as_fraction(heads))

    def proven(self, heads: float = GAMBLER_HEADS) -> dict[int, list[int]]:
        """The best stakes at each capital for a given coin, found in exact fractions."""
        return exact_stakes(heads)

    def picture_count(self) -> int:
        """How many different patterns of best stakes the slider's coins give."""
        return len({str(self.proven(heads)) for heads in self.coins})

    def fractions_agree(self) -> bool:
        """Whether exact fractions give the same values and the same ties as value iteration."""
        same_ties = self.proven() == {capital: self.stakes(capital) for capital in self.capitals}
        return same_ties and agree(self.solution.values[:-1], self.exact()[:-1])

    def narrowest_win(self, heads: float) -> tuple[int, float]:
        """The capital at which a stake of one beats the next best by least, and by how much."""
        p, v = as_fraction(heads), self.exact(heads)
        leads = {
            s: v[s] - max(p * v[s + a] + (1 - p) * v[s - a] for a in self.allowed(s)[1:])
            for s in self.capitals[1:-1]
        }
        capital = min(leads, key=leads.__getitem__)
        return capital, float(leads[capital])


gambler = GamblerFacts()
