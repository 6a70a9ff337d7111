"""Facts about crossing the frozen lake. Cells are numbered row by row from 0."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain, count, product
from math import erf, sqrt

import numpy as np

from chapter_code.common.exact import agree
from chapter_code.common.history import sweep_history
from chapter_code.dp.backup import backup
from chapter_code.dp.evaluation import solve_policy
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.lake.facts.exact_crossing import counted_crossings, three_landings
from chapter_code.lake.facts.exact_values import exact_lake_values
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
    """The discount on the lake."""
    slide = Fraction(LAKE_SLIP / 2).limit_denominator()
    """The chance of sliding to one particular side."""
    limit = LAKE_STEP_LIMIT
    """The most steps that an episode may take."""
    episodes = LAKE_EPISODES
    """How many episodes one run of the simulation plays."""
    moves = LAKE_MOVES
    """The four moves, in the order of their action numbers."""
    runs = (1, 2, 3)
    """The runs of the simulation, each with its own random seeds."""
    undiscounted = certainty = 1
    """The number one, as a discount that takes nothing away or as a certain chance."""
    challenge = 0.7
    """The chance of crossing that you are challenged to beat."""
    early = 20
    """The number of steps after which the page takes an early look."""
    patient_gamma = 0.99
    """The higher discount that the page tries."""
    reported = (0.736, 0.047)
    """The success rates that Dive into Deep Learning reports for the two policies."""
    start = LAKE_START
    """The number of the start cell."""
    top_fork = 2
    """The number of the top-row cell that lies above the gap between two holes."""
    below_start = 4
    """The number of the cell below the start."""
    between_holes = 6
    """The number of the cell that lies between two holes."""
    crossroads = 9
    """The number of the cell that the page takes as its example."""
    beside_goal = 14
    """The number of the cell beside the goal."""

    @cached_property
    def mdp(self) -> MDP:
        """The lake's rules: its states, moves, chances and rewards."""
        return frozen_lake()

    @cached_property
    def solution(self) -> Solution:
        """The lake's optimal values and moves, found by value iteration."""
        return value_iteration(self.mdp, self.gamma)

    @property
    def cells(self) -> list[int]:
        """The cells in which a move is chosen: all but the holes and the goal."""
        return lake_states("S.")

    @property
    def holes(self) -> list[int]:
        """The cells that are holes."""
        return lake_states("P")

    @property
    def goal(self) -> int:
        """The number of the goal cell."""
        return lake_states("G")[0]

    @property
    def distance(self) -> int:
        """The fewest moves from the start to the goal."""
        return LAKE_LAYOUT.distances()[LAKE_LAYOUT.cells[self.start]]

    @property
    def optimal(self) -> Plan:
        """The optimal policy on slippery ice."""
        return lake_plan()

    @property
    def shortest(self) -> Plan:
        """The policy that takes a shortest path, as if nothing slid."""
        return lake_plan(slip=0)

    @property
    def patient(self) -> Plan:
        """The optimal policy at the higher discount."""
        return lake_plan(gamma=self.patient_gamma)

    @property
    def both(self) -> tuple[Plan, Plan]:
        """The two policies that are compared: the optimal one and the shortest path."""
        return self.optimal, self.shortest

    def action(self, move: str) -> int:
        """The action number of a move."""
        return self.moves.index(move)

    def arrow(self, plan: Plan, cell: int) -> str:
        """The move that a policy makes in a cell."""
        return self.moves[plan[cell]]

    def actions(self, plan: Plan) -> list[int]:
        """The action number that a policy chooses in each cell of firm ice."""
        return [plan[cell] for cell in self.cells]

    def calm_steps(self, plan: Plan) -> int:
        """How many steps a policy takes to the goal when nothing slides."""
        history = sweep_history(frozen_lake(slip=0), 1, len(self.cells), plan)
        return int(history[:, self.start].argmax())

    def differences(self, first: Plan, second: Plan) -> list[int]:
        """The cells in which two policies choose different moves."""
        return [cell for cell in self.cells if first[cell] != second[cell]]

    def best(self, cell: int) -> list[str]:
        """A cell's best moves, found by value iteration."""
        return [self.moves[a] for a in np.flatnonzero(self.solution.best[cell])]

    def q(self, cell: int, move: str) -> float:
        """The value of making a given move in a cell, and playing optimally from then on."""
        return float(backup(self.mdp, self.solution.values, self.gamma)[cell, self.action(move)])

    def landings(self, cell: int, move: str) -> list[int]:
        """The cells in which a given move can end."""
        return sorted(three_landings(cell, self.action(move)))

    def other_landings(self, cell: int, first: str, second: str) -> list[int]:
        """The cell that only the first of two moves can reach, and then only the second."""
        a, b = set(self.landings(cell, first)), set(self.landings(cell, second))
        return [*(a - b), *(b - a)]

    def q_is_average(self, cell: int, move: str) -> bool:
        """Whether a move's value is the discount times the average value of where it can end."""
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
        """How many holes a given move can end in."""
        return len(holes_in_reach(cell, self.action(move)))

    def next_to_holes(self, number: int) -> list[int]:
        """The cells that have a given number of holes as neighbours."""
        calm = frozen_lake(slip=0).successor[0]
        return [cell for cell in self.cells if np.isin(calm[:, cell], self.holes).sum() == number]

    def safe_moves(self, cell: int) -> list[str]:
        """The moves from a cell that cannot end in a hole."""
        return [move for a, move in enumerate(self.moves) if not holes_in_reach(cell, a)]

    def risky_cells(self, plan: Plan) -> list[int]:
        """The cells in which a policy's move can end in a hole."""
        return [cell for cell in self.cells if holes_in_reach(cell, plan[cell])]

    def chance(self, plan: Plan, steps: int = LAKE_STEP_LIMIT, cell: int = LAKE_START) -> float:
        """A policy's exact chance of reaching the goal within the steps allowed."""
        return float(chances_by_step(plan)[steps, cell])

    def by_step(self, plan: Plan) -> Floats:
        return chances_by_step(plan)[:, self.start]

    def fates(self, plan: Plan, steps: int = LAKE_STEP_LIMIT) -> tuple[float, float, float]:
        """A policy's chances of reaching the goal, falling in a hole, and running out of steps."""
        goal, hole = (
            self.chance(plan, steps),
            chance_within(sinking_lake(), plan, steps)[self.start],
        )
        return goal, hole, 1 - goal - hole

    def counts_agree(self, plan: Plan) -> bool:
        """Whether counting the ways across gives the same chance as the sweeps do."""
        return agree([self.chance(plan)], [counted_crossings(plan, self.limit)], within=1e-12)

    def value(self, plan: Plan, gamma: float = LAKE_DISCOUNT) -> float:
        """The start's value under a policy, at a given discount."""
        return float(solve_policy(self.mdp, plan, gamma)[self.start])

    def eventually(self, plan: Plan) -> Fraction:
        """A policy's chance of reaching the goal with no limit on steps, as an exact fraction."""
        return exact_lake_values(lambda cell: [plan[cell]], Fraction(1))[self.start]

    def mean_steps(self, plan: Plan) -> float:
        """The average length of the episodes that reach the goal within the limit."""
        arrivals = np.diff(self.by_step(plan)[: self.limit + 1], prepend=0)
        return float(np.average(range(len(arrivals)), weights=arrivals))

    @property
    def limits_that_favour_haste(self) -> list[int]:
        """The step limits at which the shortest path crosses more often than the optimal plan."""
        return np.flatnonzero(self.by_step(self.shortest) > self.by_step(self.optimal)).tolist()

    def second_sweep(self, cell: int) -> list[float]:
        """The numbers in a cell's backup in the second sweep: the cell, each term, the result."""
        ends = self.landings(cell, self.arrow(self.optimal, cell))[::-1]
        terms = [(1 / len(ends), (s == self.goal) + self.chance(self.optimal, 1, s)) for s in ends]
        return [cell, *chain(*terms), self.chance(self.optimal, 2, cell)]

    def discounted_crossing(self, steps: int) -> list[float]:
        """The numbers in discounting the goal's reward, for a crossing of a given length."""
        return [steps, steps - 1, self.gamma, steps - 1, self.gamma ** (steps - 1)]

    @cached_property
    def ceiling(self) -> float:
        """The best possible chance of crossing in time, for a walker who may watch the clock."""
        return float(sweep_history(self.mdp, 1, self.limit)[-1, self.start])

    def turned(self, plan: Sequence[int], cell: int, move: str) -> Plan:
        """A policy with one of its arrows turned."""
        return (*plan[:cell], self.action(move), *plan[cell + 1 :])

    @property
    def all_up(self) -> Plan:
        """The policy that always moves up."""
        return (self.action("up"),) * len(self.mdp.states)

    def single_turns(self, plan: Plan) -> dict[tuple[int, str], float]:
        """The chance of reaching the goal after each way of turning one arrow of a policy."""
        return {
            turn: float(chance_within(self.mdp, self.turned(plan, *turn))[self.start])
            for turn in product(self.cells, self.moves)
        }

    def better_turns(self, plan: Plan) -> list[tuple[int, str]]:
        """The turns of a single arrow that raise a policy's chance of reaching the goal."""
        now = self.chance(plan) + 1e-12
        return [turn for turn, chance in self.single_turns(plan).items() if chance > now]

    def shares(self, plan: Plan, run: int) -> Floats:
        return running_shares(plan, run)

    def error(self, plan: Plan, episodes: int = LAKE_EPISODES) -> float:
        """The standard error of a policy's success rate over one run of episodes."""
        return standard_error(self.chance(plan), episodes)

    def misses(self, shares: Sequence[float]) -> list[float]:
        """How many standard errors each policy's success rate lies from its exact chance."""
        pairs = zip(self.both, shares, strict=True)
        return [abs(share - self.chance(plan)) / self.error(plan) for plan, share in pairs]

    def coverage(self, errors: int) -> float:
        """The share of the bell curve within a given number of standard errors of its middle."""
        return erf(errors / sqrt(2))

    def sampled(self, run: int) -> list[float]:
        """The share of episodes that each policy wins in one run of the simulation."""
        return [float(self.shares(plan, run)[-1]) for plan in self.both]

    def episodes_for(self, shrink: int) -> int:
        """How many episodes it takes to shrink the standard error by a given factor."""
        target = self.error(self.optimal) / shrink * (1 + 1e-9)
        sizes = count(self.episodes, self.episodes)
        return next(n for n in sizes if self.error(self.optimal, n) <= target)


ice = IceFacts()
