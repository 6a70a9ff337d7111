"""Names that the listings once used, and that readers' saved edits of them may still use."""

from itertools import count

from chapter_code.dp.algorithms import improve
from chapter_code.dp.backup import backup as backup_every_state
from chapter_code.dp.evaluation import policy_values
from chapter_code.dp.improvement import Round
from chapter_code.dp.model import MDP, Floats
from chapter_code.dp.policy import Policy, follow, policy_weights
from chapter_code.dp.sweeping import sweep

__all__ = [
    "ALL", "MDP", "TIE_TOLERANCE", "Policy", "Round", "Where", "backup", "count", "follow",
    "improve", "policy_values", "policy_weights", "sweep",
]  # fmt: skip

Where = int | slice
ALL = slice(None)
TIE_TOLERANCE = 1e-12


def backup(mdp: MDP, values: Floats, gamma: float, s: Where = ALL) -> Floats:
    return backup_every_state(mdp, values, gamma)[s]
