"""Dynamic programming on a known model, in plain NumPy."""

from chapter_code.dp.backup import Backup, backup, best_actions, explain_backup
from chapter_code.dp.endless import EndlessError
from chapter_code.dp.evaluation import evaluate_policy, solve_policy
from chapter_code.dp.improvement import Round, improve, policy_iteration, rounds, truncated_rounds
from chapter_code.dp.model import MDP, Outcome
from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.dp.policy import policy_weights, uniform_policy
from chapter_code.dp.sweeping import Estimate, Sweep, backups, error_bound, sweep, sweeps

__all__ = [
    "MDP", "Backup", "EndlessError", "Estimate", "Outcome", "Round", "Solution", "Sweep",
    "backup", "backups", "best_actions", "error_bound", "evaluate_policy", "explain_backup",
    "improve", "policy_iteration", "policy_weights", "rounds", "solve_policy", "sweep", "sweeps",
    "truncated_rounds", "uniform_policy", "value_iteration",
]  # fmt: skip
