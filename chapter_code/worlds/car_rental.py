"""Jack's car rental: Sutton and Barto's example 4.2."""

from itertools import product
from math import exp, factorial

import numpy as np

from chapter_code.dp.model import MDP, Floats

MAX_CARS = 20
MAX_CARS_MOVED = 5
COST_TO_MOVE = 2.0
RENTAL_PRICE = 10.0
MEAN_REQUESTS = (3, 4)
MEAN_RETURNS = (3, 2)
RENTAL_DISCOUNT = 0.9


def capped_poisson(mean: float, cap: int) -> Floats:
    """The chances of 0 to `cap` events. The last means "or more"."""
    chances = [exp(-mean) * mean**n / factorial(n) for n in range(cap)]
    chances.append(max(1 - sum(chances), 0))  # whatever is left
    return np.array(chances)


def rental_day(mean_requests: float, mean_returns: float) -> tuple[Floats, Floats]:
    """For one site: chance[cars at dawn, cars at dusk], and the mean rentals[cars at dawn]."""
    chance, rentals = np.zeros((MAX_CARS + 1, MAX_CARS + 1)), np.zeros(MAX_CARS + 1)
    for cars in range(MAX_CARS + 1):
        for rented, p in enumerate(capped_poisson(mean_requests, cars)):
            left = cars - rented
            chance[cars, left:] += p * capped_poisson(mean_returns, MAX_CARS - left)
            rentals[cars] += p * rented
    return chance, rentals


def car_rental_mdp() -> MDP:
    """A state is the cars at each site at dusk. An action moves cars from first to second."""
    states = list(product(range(MAX_CARS + 1), repeat=2))
    moves = range(-MAX_CARS_MOVED, MAX_CARS_MOVED + 1)
    moved = np.array(moves)[:, None]
    first, second = np.transpose(states)
    dawn_1, dawn_2 = np.clip([first - moved, second + moved], 0, MAX_CARS)
    (chance_1, rentals_1), (chance_2, rentals_2) = map(rental_day, MEAN_REQUESTS, MEAN_RETURNS)
    both = np.einsum("asi,asj->ijas", chance_1[dawn_1], chance_2[dawn_2])
    return MDP(
        probability=both.reshape(len(states), len(moves), len(states)),
        successor=np.arange(len(states))[:, None, None],
        reward=RENTAL_PRICE * (rentals_1[dawn_1] + rentals_2[dawn_2]) - COST_TO_MOVE * abs(moved),
        available=((moved <= first) & (-moved <= second)).T,
        states=states,
        actions=moves,
    )
