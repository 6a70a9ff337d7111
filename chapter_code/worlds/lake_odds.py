"""How often a policy crosses the frozen lake."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import sqrt
from random import Random

import numpy as np

from chapter_code.dp.backup import backup
from chapter_code.dp.model import MDP, Floats, Model, Outcome
from chapter_code.dp.optimal import value_iteration
from chapter_code.worlds.grid import grid_mdp
from chapter_code.worlds.lake import LAKE_DISCOUNT, LAKE_LAYOUT, LAKE_MOVES, LAKE_SLIP, frozen_lake

LAKE_STEP_LIMIT = 100
LAKE_EPISODES = 2_000
LAKE_START = LAKE_LAYOUT.state[LAKE_LAYOUT.find("S")[0]]


def lake_states(symbols: str) -> list[int]:
    """The numbers of the cells that hold any of the symbols."""
    return [LAKE_LAYOUT.state[cell] for cell in LAKE_LAYOUT.find(symbols)]


@cache
def lake_plan(slip: float = LAKE_SLIP, gamma: float = LAKE_DISCOUNT) -> tuple[int, ...]:
    """An optimal action for each cell. With no slip, that is the shortest path."""
    return tuple(value_iteration(frozen_lake(slip), gamma).policy.tolist())


def sinking_lake() -> MDP:
    """The lake with a prize in each hole and none at the goal, to count the falls."""
    return grid_mdp(LAKE_LAYOUT, LAKE_SLIP, 0, goal_reward=0, pit_reward=1, moves=LAKE_MOVES)


def chance_within(mdp: Model, plan: Sequence[int], steps: int = LAKE_STEP_LIMIT) -> Floats:
    """Each state's chance of the prize within so many steps."""
    chances = np.zeros(len(plan))
    states, actions = np.arange(len(plan)), np.array(plan)
    for _ in range(steps):
        q = backup(mdp, chances, gamma=1)
        chances = q[states, actions]  # each state's Q for its own action
    return chances


@cache
def lake_outcomes() -> list[list[list[Outcome]]]:
    """What can follow, by state and action, in plain lists, which are quick to walk."""
    lake = frozen_lake()
    states, actions = range(len(lake.states)), range(len(lake.actions))
    return [[lake.outcomes(s, a) for a in actions] for s in states]


def play_episode(policy: Sequence[int], seed: int) -> list[int]:
    """The cells visited, up to the goal, a hole or the step limit."""
    dice = Random(seed)  # the same rolls in every version of Python
    outcomes, path = lake_outcomes(), [LAKE_START]
    for _ in range(LAKE_STEP_LIMIT):
        state, roll = path[-1], dice.random()  # a roll is from 0 to 1
        for outcome in outcomes[state][policy[state]]:
            roll -= outcome.probability
            if roll < 0:
                break
        path.append(outcome.successor)
        if outcome.done:
            break
    return path


def holes_in_reach(state: int, action: int) -> list[int]:
    """The holes in which the move can end."""
    holes = lake_states("P")
    return [way.successor for way in lake_outcomes()[state][action] if way.successor in holes]


def run_seeds(run: int) -> range:
    """The seeds of the episodes in run 1, 2 and so on. No two runs share one."""
    return range((run - 1) * LAKE_EPISODES, run * LAKE_EPISODES)


def crossings(policy: Sequence[int], seeds: Iterable[int]) -> list[bool]:
    """Whether each seed's episode reaches the goal."""
    goals = lake_states("G")
    return [play_episode(policy, seed)[-1] in goals for seed in seeds]


def standard_error(chance: float, episodes: int = LAKE_EPISODES) -> float:
    """How far a run's share of successes typically lies from the true chance."""
    return sqrt(max(chance * (1 - chance), 0) / episodes)
