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
    """The most cars that a site can hold."""
    most_moved = MAX_CARS_MOVED
    """The most cars that can be moved in one night."""
    cost = COST_TO_MOVE
    """The cost of moving one car."""
    price = RENTAL_PRICE
    """The income from renting out one car."""
    requests = MEAN_REQUESTS
    """The average number of requests a day at each site."""
    returns = MEAN_RETURNS
    """The average number of returns a day at each site."""
    gamma = RENTAL_DISCOUNT
    """The discount in the car rental."""
    shape = (MAX_CARS + 1, MAX_CARS + 1)
    """How many different counts of cars each site can have."""
    empty, half, full = (0, 0), (MAX_CARS // 2, MAX_CARS // 2), (MAX_CARS, MAX_CARS)
    """The cars at each site when both are empty, half full or full."""
    all_at_first, all_at_second = (MAX_CARS, 0), (0, MAX_CARS)
    """The states in which one site is full and the other is empty."""

    @cached_property
    def mdp(self) -> MDP:
        """The car rental's rules: its states, moves, chances and rewards."""
        return car_rental_mdp()

    @cached_property
    def rounds(self) -> list[Round]:
        return list(rounds(self.mdp, self.gamma, dict.fromkeys(self.mdp.states, 0)))

    @cached_property
    def policies(self) -> list[Indices]:
        """The policies that policy iteration goes through: the cars to move in each state.

        Each is indexed by the cars at each site, and counts moves from the first to the second.
        """
        moves = np.array(self.mdp.actions)
        return [moves[step.policy.argmax(axis=1)].reshape(self.shape) for step in self.rounds]

    @cached_property
    def values(self) -> list[Floats]:
        return [step.values.reshape(self.shape) for step in self.rounds]

    def value(self, cars: Cars) -> float:
        """A state's optimal value, found by policy iteration."""
        return float(self.values[-1][cars])

    def move(self, cars: Cars) -> int:
        """The cars that the optimal policy moves from the first site to the second in a state."""
        return int(self.policies[-1][cars])

    def state_count(self, sites: int) -> tuple[int, int, int]:
        """The possible counts of cars at a site, the number of sites, and the number of states."""
        return self.shape[0], sites, self.shape[0] ** sites

    def loses_no_chance(self) -> bool:
        """Whether the chances of all the ways that a day can end add up to one."""
        days = map(rental_day, self.requests, self.returns)
        return all(abs(chance.sum(axis=1) - 1).max() < 1e-12 for chance, _ in days)

    @property
    def changes(self) -> list[int]:
        """How many states change their move at each improvement."""
        return [int((old != new).sum()) for old, new in pairwise(self.policies)]

    def round_table(self) -> list[dict[str, float | str]]:
        states = {"Empty": self.empty, "Half full": self.half, "Full": self.full}
        return [
            {"Policy": rf"$\pi_{number}$"} | {name: values[cars] for name, cars in states.items()}
            for number, values in enumerate(self.values)
        ]

    def never_worse(self) -> bool:
        """Whether each improvement leaves every state's value at least as high as before."""
        return all((new >= old - 1e-9).all() for old, new in pairwise(self.values))

    def first_gain(self) -> float:
        """The share of the whole gain, over all states, that the first improvement makes."""
        first, second, last = (self.values[n].sum() for n in (0, 1, -1))
        return float((second - first) / (last - first))

    def policy_count_digits(self) -> int:
        """How many digits the number of possible policies has."""
        return int(np.log10(self.mdp.available.sum(axis=1)).sum()) + 1

    def request_chance(self, number: int) -> float:
        """The chance of exactly a given number of requests at the first site."""
        return float(capped_poisson(self.requests[0], self.most)[number])

    def certified_error(self) -> float:
        """A bound on the error of the final values, from a backup written out separately."""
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
