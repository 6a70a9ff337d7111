"""The model: what each action leads to, how often, and what it pays."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chapter_code.dp.dense import dense_outcomes
from chapter_code.dp.sparse import SparseP

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

# How far from 1 a set of probabilities may add up: enough for single precision.
SUM_TOLERANCE = 1e-6
# What a few steps of arithmetic may get wrong, relative to the size of the numbers.
ROUNDING = 1e-15


class Model(Protocol):
    """All that the backup asks of a model: the rewards R[s, a], and the chances P[s, a, s']."""

    @property
    def P(self) -> Floats | SparseP: ...

    @property
    def R(self) -> Floats: ...


class DenseModel(Model, Protocol):
    @property
    def P(self) -> Floats: ...


class BareModel(NamedTuple):
    """A model that is nothing more than that."""

    P: Any
    R: Floats


class Outcome(NamedTuple):
    """One thing that can follow an action. Nothing more is earned after `done`."""

    probability: float
    successor: Any
    reward: float
    done: bool = False


class MDP:
    """A finite Markov decision process, with states and actions numbered from 0.

    `probability`, `successor`, `reward` and `done` are indexed [outcome, action, state], so only
    what can happen is stored. Short lists of outcomes are padded with probability 0.
    `available` and the mean rewards `R` are indexed [state, action], like Q and policies.
    """

    def __init__(
        self,
        probability: ArrayLike,
        successor: ArrayLike,
        reward: ArrayLike,
        done: ArrayLike = False,
        *,
        available: ArrayLike = True,
        states: Sequence[Hashable] | None = None,
        actions: Sequence[Hashable] | None = None,
    ) -> None:
        chance, after, pay, ends = np.broadcast_arrays(probability, successor, reward, done)
        if chance.ndim != 3 or chance.size == 0:
            raise ValueError("a model needs arrays indexed [outcome, action, state], none empty")
        _, action_count, state_count = chance.shape
        self.states = range(state_count) if states is None else states
        self.actions = range(action_count) if actions is None else actions
        if (len(self.states), len(self.actions)) != (state_count, action_count):
            raise ValueError(f"give names for {state_count} states and {action_count} actions")

        self.available: Flags = np.full((state_count, action_count), available, bool, order="F")
        self.probability: Floats = np.array(chance, dtype=float, order="C")
        self.probability[:, ~self.available.T] = 0
        self.reward: Floats = np.array(pay, dtype=float, order="C")
        self.done: Flags = np.array(ends, dtype=bool, order="C")
        self._validate(after)
        self.successor: Indices = np.array(after, dtype=np.intp, order="C")
        self.probability /= np.where(self.available.T, self.probability.sum(axis=0), 1)

        # The probability of each outcome after which the episode goes on.
        self.onward: Floats = np.where(self.done, 0.0, self.probability)
        self.P = SparseP(self.onward, self.successor)
        terms = self.probability * self.reward
        mean = terms.sum(axis=0)
        self.reward_size: Floats = np.abs(terms, out=terms).sum(axis=0).T
        mean[abs(mean) <= ROUNDING * self.reward_size.T] = 0  # a fair bet pays exactly nothing
        # An action that is not available is worth minus infinity, so no maximum picks it.
        self.R: Floats = np.where(self.available.T, mean, -np.inf).T
        self.expected_reward = self.R  # the name in readers' saved edits of `backup`
        # In a terminal state the episode is over: nothing moves and nothing is earned.
        over = self.done & (self.successor == np.arange(state_count)) & (self.reward == 0)
        self.terminal: Flags = np.all(over | (self.probability == 0), axis=(0, 1))

    @classmethod
    def from_named(
        cls,
        table: Mapping[Any, Mapping[Any, Iterable[Sequence[Any]]]],
        actions: Sequence[Hashable] = (),
    ) -> MDP:
        """The model in which `table[state][action]` lists the outcomes, in any hashable names.

        An outcome is (probability, successor, reward) or (probability, successor, reward, done).
        A state with no actions is terminal. Actions are numbered as they first appear, starting
        with those in `actions`.
        """
        states = {name: s for s, name in enumerate(table)}
        names = list(dict.fromkeys([*actions, *(name for row in table.values() for name in row)]))
        if not names:
            raise ValueError("a model needs at least one state with an action")
        number = {name: a for a, name in enumerate(names)}
        available = np.zeros((len(states), len(names)), dtype=bool)
        entries: dict[tuple[int, int, int], Outcome] = {(0, 0, 0): Outcome(0, 0, 0)}
        for state, row in table.items():
            for action, outcomes in (row or {names[0]: [(1, state, 0, True)]}).items():
                available[states[state], number[action]] = True
                for k, listed in enumerate(outcomes):
                    try:
                        p, after, reward, done = Outcome(*listed)
                        outcome = Outcome(float(p), states[after], float(reward), bool(done))
                    except (KeyError, TypeError, ValueError):
                        raise ValueError(
                            f"state {state}, action {action}: {listed} is not "
                            "(probability, a state of the table, reward, done)"
                        ) from None
                    entries[k, number[action], states[state]] = outcome
        arrays = np.zeros((max(entries)[0] + 1, len(names), len(states), 4))
        arrays[tuple(np.transpose(list(entries)))] = list(entries.values())
        columns = np.moveaxis(arrays, -1, 0)
        return cls(*columns, available=available, states=list(states), actions=names)

    @classmethod
    def from_arrays(
        cls,
        P: ArrayLike,
        R: ArrayLike,
        *,
        states: Sequence[Hashable] | None = None,
        actions: Sequence[Hashable] | None = None,
    ) -> MDP:
        """The model with chances P[s, a, s'], and rewards R[s, a] or R[s, a, s'].

        A reward of minus infinity marks an action that is not available.
        """
        probability, successor, reward = dense_outcomes(P, R)
        barred = np.isneginf(reward).any(axis=0)
        reward = np.where(barred, 0, reward)
        return cls(
            probability, successor, reward, available=~barred.T, states=states, actions=actions
        )

    @classmethod
    def from_table(cls, table: Any) -> MDP:
        """The model in Gymnasium's `env.unwrapped.P`: numbered dictionaries, or nested lists."""

        def in_order(items: Any) -> dict[Any, Any]:
            return dict(sorted(items.items()) if isinstance(items, Mapping) else enumerate(items))

        rows = {state: in_order(row) for state, row in in_order(table).items()}
        return cls.from_named(rows, actions=sorted({a for row in rows.values() for a in row}))

    def in_state(self, s: int) -> Model:
        """One state's part of the model, for a backup of that state alone."""
        return BareModel(SparseP(self.onward[..., s], self.successor[..., s]), self.R[s])

    def outcomes(self, state: int, action: int) -> list[Outcome]:
        """What can follow the action, with the probabilities of equal outcomes added."""
        arrays = self.probability, self.successor, self.reward, self.done
        merged: dict[tuple[int, float, bool], float] = {}
        for p, s, r, done in zip(*(x[:, action, state].tolist() for x in arrays)):
            merged[s, r, done] = merged.get((s, r, done), 0.0) + p
        return [Outcome(p, *rest) for rest, p in merged.items() if p > 0]

    def _validate(self, successor: NDArray[Any]) -> None:
        def require(valid: Flags, found: NDArray[Any], problem: str) -> None:
            if not valid.all():
                s, a, k = np.argwhere(~valid.T)[0]
                place = f"state {self.states[s]}, action {self.actions[a]}"
                raise ValueError(f"{place}: {problem.format(found[k, a, s])}")

        require(self.probability >= 0, self.probability, "{:g} is not a probability")
        total = self.probability.sum(axis=0, keepdims=True)
        adds_up = (abs(total - 1) <= SUM_TOLERANCE) | ~self.available.T
        require(adds_up, total, "the probabilities add up to {:.9g}, not 1")
        require(np.isfinite(self.reward), self.reward, "the reward {:g} is not a finite number")
        known = (successor >= 0) & (successor < len(self.states)) & (successor == successor.round())
        require(known, successor, "there is no state {:g} to go to")
        if not (has_action := self.available.any(axis=1)).all():
            raise ValueError(f"state {self.states[int(has_action.argmin())]} has no action")


def check_discount(gamma: float) -> None:
    if not 0 <= gamma <= 1:
        raise ValueError(f"the discount gamma must be from 0 to 1, not {gamma}")
