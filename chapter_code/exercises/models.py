"""The chapter's worlds as plain dictionaries, which need no NumPy to work with."""

from typing import Any, NamedTuple

from chapter_code.dp import MDP
from chapter_code.dp.model import Floats
from chapter_code.exercises.random_worlds import random_mdp
from chapter_code.worlds.corridor import CORRIDOR_DISCOUNT, corridor_mdp
from chapter_code.worlds.grid import GRID_DISCOUNT, slippery_grid
from chapter_code.worlds.lake import LAKE_DISCOUNT, frozen_lake
from chapter_code.worlds.quiz import QUIZ_DISCOUNT, quiz_mdp
from chapter_code.worlds.student import STUDENT_DISCOUNT, student_mdp

State = Any
Action = Any
# model[state][action] lists the outcomes: (probability, next state, reward, done).
Model = dict[State, dict[Action, list[tuple[float, State, float, bool]]]]
Values = dict[State, float]
Policy = dict[State, Action]


class World(NamedTuple):
    name: str
    mdp: MDP
    gamma: float


def worlds() -> list[World]:
    """The worlds that every answer is tried on, simplest first."""
    return [
        World("The corridor", corridor_mdp(), CORRIDOR_DISCOUNT),
        World("The student", student_mdp(), STUDENT_DISCOUNT),
        World("The quiz", quiz_mdp(), QUIZ_DISCOUNT),
        World("The slippery grid", slippery_grid(), GRID_DISCOUNT),
        World("The frozen lake", frozen_lake(), LAKE_DISCOUNT),
        World("A random world", random_mdp(1, -1, 1), 0.6875),
        World("A random world of large prizes", random_mdp(2, 0, 50_000), 0.3),
        World("A random world of large costs", random_mdp(3, -50_000, -10_000), 0.6),
    ]


def as_model(mdp: MDP) -> Model:
    return {
        state: {
            action: [(p, mdp.states[after], r, done) for p, after, r, done in mdp.outcomes(s, a)]
            for a, action in enumerate(mdp.actions)
            if mdp.available[s, a]
        }
        for s, state in enumerate(mdp.states)
    }


def as_values(mdp: MDP, values: Floats) -> Values:
    return dict(zip(mdp.states, values.tolist(), strict=True))


def policies(mdp: MDP) -> list[Policy]:
    """Two to try: the first action of each state, and the last."""
    rows = as_model(mdp).items()
    return [{state: list(actions)[end] for state, actions in rows} for end in (0, -1)]
