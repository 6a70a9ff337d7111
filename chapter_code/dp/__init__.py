"""Dynamic programming on a known model, in plain NumPy.

Start reading at `backup.py` and `algorithms.py`. The other files go around those two.
"""

from chapter_code.dp.algorithms import improve
from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.endless import EndlessError
from chapter_code.dp.evaluation import evaluate_policy, solve_policy
from chapter_code.dp.explain import Backup, backups, explain_backup
from chapter_code.dp.horizon import Schedule, backward_induction
from chapter_code.dp.improvement import Round, policy_iteration, rounds, truncated_rounds
from chapter_code.dp.model import MDP, Outcome
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.dp.policy import policy_weights, uniform_policy
from chapter_code.dp.sweeping import Estimate, Sweep, error_bound, sweep, sweeps

__all__ = [
    "MDP", "Backup", "EndlessError", "Estimate", "Outcome", "Round", "Schedule", "Solution",
    "Sweep", "backup", "backups", "backward_induction", "best_actions", "error_bound",
    "evaluate_policy", "explain_backup", "improve", "policy_iteration", "policy_weights", "rounds",
    "solve_policy", "sweep", "sweeps", "truncated_rounds", "uniform_policy", "value_iteration",
]  # fmt: skip
