"""Facts about crossing the frozen lake. Cells are numbered row by row from 0."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain, count, product
from math import erf, sqrt

import numpy as np

from chapter_code.dp.backup import backup
from chapter_code.dp.evaluation import solve_policy
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.topics.exact import agree
from chapter_code.topics.exact_crossing import counted_crossings, three_landings
from chapter_code.topics.exact_lake import exact_lake_values
from chapter_code.topics.history import sweep_history
from chapter_code.worlds.lake import LAKE_DISCOUNT, LAKE_LAYOUT, LAKE_MOVES, LAKE_SLIP, frozen_lake
from chapter_code.worlds.lake_odds import (
    LAKE_EPISODES,
    LAKE_START,
    LAKE_STEP_LIMIT,
    chance_within,
    crossings,
    holes_in_reach,
    lake_plan,
    lake_states,
    run_seeds,
    sinking_lake,
    standard_error,
)

Plan = tuple[int, ...]


@cache
def chances_by_step(plan: Plan) -> Floats:
    """chances[k, s]: the chance of the goal within k steps, up to twice the limit."""
    return sweep_history(frozen_lake(), 1, 2 * LAKE_STEP_LIMIT, plan)


@cache
def running_shares(plan: Plan, run: int) -> Floats:
    """The share of a run's episodes that have crossed, after each one."""
    wins = np.cumsum(crossings(plan, run_seeds(run)))
    return np.asarray(wins / np.arange(1, len(wins) + 1))


class IceFacts:
    gamma = LAKE_DISCOUNT
    slide = Fraction(LAKE_SLIP / 2).limit_denominator()
    limit = LAKE_STEP_LIMIT
    episodes = LAKE_EPISODES
    moves = LAKE_MOVES
    runs = (1, 2, 3)
    undiscounted = certainty = 1
    challenge = 0.7
    early = 20  # steps
    patient_gamma = 0.99
    # What Dive into Deep Learning reports for the optimal policy and for the shortest path.
    reported = (0.736, 0.047)
    # The cells that the page talks about.
    start = LAKE_START
    top_fork = 2
    below_start = 4
    between_holes = 6
    crossroads = 9
    beside_goal = 14

    @cached_property
    def mdp(self) -> MDP:
        return frozen_lake()

    @cached_property
    def solution(self) -> Solution:
        return value_iteration(self.mdp, self.gamma)

    @property
    def cells(self) -> list[int]:
        """Those in which a move is chosen."""
        return lake_states("S.")

    @property
    def holes(self) -> list[int]:
        return lake_states("P")

    @property
    def goal(self) -> int:
        return lake_states("G")[0]

    @property
    def distance(self) -> int:
        return LAKE_LAYOUT.distances()[LAKE_LAYOUT.cells[self.start]]

    @property
    def optimal(self) -> Plan:
        return lake_plan()

    @property
    def shortest(self) -> Plan:
        return lake_plan(slip=0)

    @property
    def patient(self) -> Plan:
        return lake_plan(gamma=self.patient_gamma)

    @property
    def both(self) -> tuple[Plan, Plan]:
        return self.optimal, self.shortest

    def action(self, move: str) -> int:
        return self.moves.index(move)

    def arrow(self, plan: Plan, cell: int) -> str:
        return self.moves[plan[cell]]

    def actions(self, plan: Plan) -> list[int]:
        return [plan[cell] for cell in self.cells]

    def calm_steps(self, plan: Plan) -> int:
        """How many steps the plan takes when nothing slides."""
        history = sweep_history(frozen_lake(slip=0), 1, len(self.cells), plan)
        return int(history[:, self.start].argmax())

    def differences(self, first: Plan, second: Plan) -> list[int]:
        return [cell for cell in self.cells if first[cell] != second[cell]]

    def best(self, cell: int) -> list[str]:
        return [self.moves[a] for a in np.flatnonzero(self.solution.best[cell])]

    def q(self, cell: int, move: str) -> float:
        return float(backup(self.mdp, self.solution.values, self.gamma)[cell, self.action(move)])

    def landings(self, cell: int, move: str) -> list[int]:
        return sorted(three_landings(cell, self.action(move)))

    def other_landings(self, cell: int, first: str, second: str) -> list[int]:
        """Where only the first move can end, and then where only the second can."""
        a, b = set(self.landings(cell, first)), set(self.landings(cell, second))
        return [*(a - b), *(b - a)]

    def q_is_average(self, cell: int, move: str) -> bool:
        average = self.solution.values[self.landings(cell, move)].mean()
        return agree([self.q(cell, move)], [self.gamma * average])

    def never_backwards(self) -> bool:
        """Whether each move can reach every neighbour but the one behind."""
        calm = frozen_lake(slip=0).successor[0]
        return all(
            {way.successor for way in self.mdp.outcomes(cell, a)}
            == set(np.delete(calm[:, cell], (a + 2) % len(self.moves)))
            for cell, a in product(self.cells, range(len(self.moves)))
        )

    def holes_risked(self, cell: int, move: str) -> int:
        return len(holes_in_reach(cell, self.action(move)))

    def next_to_holes(self, number: int) -> list[int]:
        """The cells that have exactly so many holes as neighbours."""
        calm = frozen_lake(slip=0).successor[0]
        return [cell for cell in self.cells if np.isin(calm[:, cell], self.holes).sum() == number]

    def safe_moves(self, cell: int) -> list[str]:
        return [move for a, move in enumerate(self.moves) if not holes_in_reach(cell, a)]

    def risky_cells(self, plan: Plan) -> list[int]:
        return [cell for cell in self.cells if holes_in_reach(cell, plan[cell])]

    def chance(self, plan: Plan, steps: int = LAKE_STEP_LIMIT, cell: int = LAKE_START) -> float:
        return float(chances_by_step(plan)[steps, cell])

    def by_step(self, plan: Plan) -> Floats:
        return chances_by_step(plan)[:, self.start]

    def fates(self, plan: Plan, steps: int = LAKE_STEP_LIMIT) -> tuple[float, float, float]:
        """The chances of the goal, of a hole, and of running out of steps."""
        goal, hole = (
            self.chance(plan, steps),
            chance_within(sinking_lake(), plan, steps)[self.start],
        )
        return goal, hole, 1 - goal - hole

    def counts_agree(self, plan: Plan) -> bool:
        return agree([self.chance(plan)], [counted_crossings(plan, self.limit)], within=1e-12)

    def value(self, plan: Plan, gamma: float = LAKE_DISCOUNT) -> float:
        return float(solve_policy(self.mdp, plan, gamma)[self.start])

    def eventually(self, plan: Plan) -> Fraction:
        return exact_lake_values(lambda cell: [plan[cell]], Fraction(1))[self.start]

    def mean_steps(self, plan: Plan) -> float:
        """The average length of the episodes that reach the goal within the limit."""
        arrivals = np.diff(self.by_step(plan)[: self.limit + 1], prepend=0)
        return float(np.average(range(len(arrivals)), weights=arrivals))

    @property
    def limits_that_favour_haste(self) -> list[int]:
        return np.flatnonzero(self.by_step(self.shortest) > self.by_step(self.optimal)).tolist()

    def second_sweep(self, cell: int) -> list[float]:
        """The numerals of a backup beside the goal: the cell, each term, and the result."""
        ends = self.landings(cell, self.arrow(self.optimal, cell))[::-1]
        terms = [(1 / len(ends), (s == self.goal) + self.chance(self.optimal, 1, s)) for s in ends]
        return [cell, *chain(*terms), self.chance(self.optimal, 2, cell)]

    def discounted_crossing(self, steps: int) -> list[float]:
        return [steps, steps - 1, self.gamma, steps - 1, self.gamma ** (steps - 1)]

    @cached_property
    def ceiling(self) -> float:
        """The best chance within the limit, for a walker who may watch the clock."""
        return float(sweep_history(self.mdp, 1, self.limit)[-1, self.start])

    def turned(self, plan: Sequence[int], cell: int, move: str) -> Plan:
        return (*plan[:cell], self.action(move), *plan[cell + 1 :])

    @property
    def all_up(self) -> Plan:
        return (self.action("up"),) * len(self.mdp.states)

    def single_turns(self, plan: Plan) -> dict[tuple[int, str], float]:
        """The chance of the goal after each way of turning one arrow."""
        return {
            turn: float(chance_within(self.mdp, self.turned(plan, *turn))[self.start])
            for turn in product(self.cells, self.moves)
        }

    def better_turns(self, plan: Plan) -> list[tuple[int, str]]:
        now = self.chance(plan) + 1e-12
        return [turn for turn, chance in self.single_turns(plan).items() if chance > now]

    def shares(self, plan: Plan, run: int) -> Floats:
        return running_shares(plan, run)

    def error(self, plan: Plan, episodes: int = LAKE_EPISODES) -> float:
        return standard_error(self.chance(plan), episodes)

    def misses(self, shares: Sequence[float]) -> list[float]:
        """How many standard errors a share for each of `both` lies from the exact chance."""
        pairs = zip(self.both, shares, strict=True)
        return [abs(share - self.chance(plan)) / self.error(plan) for plan, share in pairs]

    def coverage(self, errors: int) -> float:
        """The share of the bell curve within so many standard errors of its middle."""
        return erf(errors / sqrt(2))

    def sampled(self, run: int) -> list[float]:
        return [float(self.shares(plan, run)[-1]) for plan in self.both]

    def episodes_for(self, shrink: int) -> int:
        """How many episodes make the standard error `shrink` times smaller."""
        target = self.error(self.optimal) / shrink * (1 + 1e-9)
        sizes = count(self.episodes, self.episodes)
        return next(n for n in sizes if self.error(self.optimal, n) <= target)


ice = IceFacts()
