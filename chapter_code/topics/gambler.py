"""Facts about the gambler: Sutton and Barto's example 4.3."""

from fractions import Fraction
from functools import cache, cached_property

import numpy as np

from chapter_code.dp.backup import backup
from chapter_code.dp.evaluation import solve_policy
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.topics.exact import agree, as_fraction
from chapter_code.topics.history import sweep_history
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
    tails = 1 - GAMBLER_HEADS
    goal = GAMBLER_GOAL
    gamma = 1
    # The coins that the page tries.
    fair = FAIR_HEADS
    kind = KIND_HEADS
    coins = GAMBLER_COINS
    # The capitals that the page talks about.
    quarter, half, three_quarters = GAMBLER_GOAL // 4, GAMBLER_GOAL // 2, 3 * GAMBLER_GOAL // 4
    past_half = half + 1
    three_way_tie = 64
    almost = GAMBLER_GOAL - 1
    table_stakes = (11, 14, 20, 36)

    @cached_property
    def mdp(self) -> MDP:
        return gambler_mdp()

    @cached_property
    def solution(self) -> Solution:
        return value_iteration(self.mdp, self.gamma)

    @cached_property
    def q(self) -> Floats:
        return backup(self.mdp, self.solution.values, self.gamma)

    def value(self, capital: int) -> float:
        return float(self.solution.values[capital])

    def history(self, last: int) -> Floats:
        return sweep_history(self.mdp, self.gamma, last)

    def prize(self) -> float:
        return float(self.mdp.reward.max())

    def stakes(self, capital: int) -> list[int]:
        """Every stake that value iteration finds best."""
        return np.flatnonzero(self.solution.best[capital]).tolist()

    def allowed(self, capital: int) -> list[int]:
        return np.flatnonzero(self.mdp.available[capital]).tolist()

    @property
    def capitals(self) -> range:
        return range(1, self.goal)

    @property
    def tied_capitals(self) -> list[int]:
        return [capital for capital in self.capitals if len(self.stakes(capital)) > 1]

    def row(self, capital: int, stake: int) -> list[float]:
        """The stake, the capital and the chance after heads and after tails, and the average."""
        ends = capital + stake, capital - stake
        after = [x for end in ends for x in (end, self.value(end) + (end == self.goal))]
        return [stake, *after, float(self.q[capital, stake])]

    def bold(self, heads: float = GAMBLER_HEADS) -> Floats:
        return solve_policy(gambler_mdp(heads), bold_stakes(), self.gamma)

    def timid(self, heads: float = GAMBLER_HEADS) -> Floats:
        return solve_policy(gambler_mdp(heads), timid_stakes(), self.gamma)

    def sharpest_corners(self, number: int) -> list[int]:
        """The capitals at which the curve of values flattens most abruptly."""
        bends = np.diff(self.solution.values[:-1], n=2)
        return [int(place) + 1 for place in bends.argsort()[:number]]

    def exact(self, heads: float = GAMBLER_HEADS) -> list[Fraction]:
        return optimal_chances(as_fraction(heads))

    def proven(self, heads: float = GAMBLER_HEADS) -> dict[int, list[int]]:
        return exact_stakes(heads)

    def picture_count(self) -> int:
        """How many different sets of best stakes the coins give."""
        return len({str(self.proven(heads)) for heads in self.coins})

    def fractions_agree(self) -> bool:
        """Whether exact arithmetic gives the solver's values, and its ties."""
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
