"""Facts about the car rental: Sutton and Barto's example 4.2."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from chapter_code.dp.improvement import Round, rounds
from chapter_code.dp.model import MDP, Floats, Indices
from chapter_code.dp.sweeping import error_bound
from chapter_code.worlds.car_rental import (
    COST_TO_MOVE,
    MAX_CARS,
    MAX_CARS_MOVED,
    MEAN_REQUESTS,
    MEAN_RETURNS,
    RENTAL_DISCOUNT,
    RENTAL_PRICE,
    capped_poisson,
    car_rental_mdp,
    rental_day,
)

Cars = tuple[int, int]  # at the first site and at the second


class RentalFacts:
    most = MAX_CARS
    most_moved = MAX_CARS_MOVED
    cost = COST_TO_MOVE
    price = RENTAL_PRICE
    requests = MEAN_REQUESTS
    returns = MEAN_RETURNS
    gamma = RENTAL_DISCOUNT
    shape = (MAX_CARS + 1, MAX_CARS + 1)
    # The states that the page talks about.
    empty, half, full = (0, 0), (MAX_CARS // 2, MAX_CARS // 2), (MAX_CARS, MAX_CARS)
    all_at_first, all_at_second = (MAX_CARS, 0), (0, MAX_CARS)

    @cached_property
    def mdp(self) -> MDP:
        return car_rental_mdp()

    @cached_property
    def rounds(self) -> list[Round]:
        return list(rounds(self.mdp, self.gamma, dict.fromkeys(self.mdp.states, 0)))

    @cached_property
    def policies(self) -> list[Indices]:
        """For each round, the cars moved from first to second, by the cars at each."""
        moves = np.array(self.mdp.actions)
        return [moves[step.policy.argmax(axis=1)].reshape(self.shape) for step in self.rounds]

    @cached_property
    def values(self) -> list[Floats]:
        return [step.values.reshape(self.shape) for step in self.rounds]

    def value(self, cars: Cars) -> float:
        return float(self.values[-1][cars])

    def move(self, cars: Cars) -> int:
        return int(self.policies[-1][cars])

    def state_count(self, sites: int) -> tuple[int, int, int]:
        """The base, the power and the result."""
        return self.shape[0], sites, self.shape[0] ** sites

    def loses_no_chance(self) -> bool:
        days = map(rental_day, self.requests, self.returns)
        return all(abs(chance.sum(axis=1) - 1).max() < 1e-12 for chance, _ in days)

    @property
    def changes(self) -> list[int]:
        """How many states each improvement changes."""
        return [int((old != new).sum()) for old, new in pairwise(self.policies)]

    def round_table(self) -> list[dict[str, float | str]]:
        states = {"Empty": self.empty, "Half full": self.half, "Full": self.full}
        return [
            {"Policy": rf"$\pi_{number}$"} | {name: values[cars] for name, cars in states.items()}
            for number, values in enumerate(self.values)
        ]

    def never_worse(self) -> bool:
        return all((new >= old - 1e-9).all() for old, new in pairwise(self.values))

    def first_gain(self) -> float:
        """The share of the whole gain, over all states, that the first improvement makes."""
        first, second, last = (self.values[n].sum() for n in (0, 1, -1))
        return float((second - first) / (last - first))

    def policy_count_digits(self) -> int:
        """How many digits the number of possible policies has."""
        return int(np.log10(self.mdp.available.sum(axis=1)).sum()) + 1

    def request_chance(self, number: int) -> float:
        """The chance of exactly so many requests at the first site."""
        return float(capped_poisson(self.requests[0], self.most)[number])

    def certified_error(self) -> float:
        """A bound on the final values' error, from a backup written out a site at a time."""
        (first, rented_1), (second, rented_2) = map(rental_day, self.requests, self.returns)
        values = self.values[-1]
        takings = self.price * np.add.outer(rented_1, rented_2)
        at_dawn = takings + self.gamma * first @ values @ second.T

        def backed_up(a: int, b: int) -> float:
            moves = range(-min(b, self.most_moved), min(a, self.most_moved) + 1)
            return max(
                float(at_dawn[min(a - n, self.most), min(b + n, self.most)]) - self.cost * abs(n)
                for n in moves
            )

        change = max(abs(backed_up(a, b) - values.item(a, b)) for a, b in np.ndindex(self.shape))
        return float(change + error_bound(change, self.gamma))


rental = RentalFacts()
