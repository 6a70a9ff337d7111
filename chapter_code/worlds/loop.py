"""One state that leads back to itself, where a small change hides a large error."""

from chapter_code.dp.model import MDP

LOOP_REWARD = 1.0
LOOP_DISCOUNT = 0.99
LOOP_TOLERANCE = 0.01


def loop_mdp(reward: float = LOOP_REWARD) -> MDP:
    return MDP.from_named({"Here": {"stay": [(1, "Here", reward)]}})
