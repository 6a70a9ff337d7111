"""The gambler's problem: Sutton and Barto's example 4.3."""

import numpy as np

from chapter_code.dp.model import MDP

GAMBLER_HEADS = 0.4
GAMBLER_GOAL = 100
# The chances of heads that the reader can try.
FAIR_HEADS = 0.5
KIND_HEADS = 0.55
GAMBLER_COINS = tuple(n / 100 for n in range(1, 100))


def gambler_mdp(heads: float = GAMBLER_HEADS, goal: int = GAMBLER_GOAL) -> MDP:
    """State s is a capital of s, and action a stakes a. Reaching the goal pays 1.

    Stakes start from 1. Only a gambler who is ruined or has won stakes 0.
    """
    if not 0 <= heads <= 1:
        raise ValueError(f"heads must be from 0 to 1, not {heads}")
    capital, stake = np.arange(goal + 1), np.arange(goal // 2 + 1)[:, None]
    most = np.minimum(capital, goal - capital)
    available = (stake <= most) & ((stake > 0) | (most == 0))
    after = np.clip([capital + stake, capital - stake], 0, goal)
    return MDP(
        probability=np.array([heads, 1 - heads])[:, None, None],
        successor=after,
        reward=(after == goal) & (capital < goal),
        done=(after == 0) | (after == goal),
        available=available.T,
    )
