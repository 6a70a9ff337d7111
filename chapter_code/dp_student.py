# /// script
# requires-python = ">=3.9"
# ///
"""Plan a student's days three ways. Change her world, predict her policy, and run again."""

from collections.abc import Iterable

import numpy as np

from chapter_code.worlds.student import ALWAYS_REST, STUDY_WHEN_FRESH, Student

# isort: split
from chapter_code.dp.algorithms import policy_evaluation, policy_iteration, value_iteration
from chapter_code.dp.model import Floats


def print_sweeps(sweeps: Iterable[tuple[Floats, float]]) -> None:
    history = list(sweeps)
    for number, (values, change) in enumerate(history, start=1):
        if number in (1, 2, 3, 10, 20, len(history)):
            print(f"  sweep {number:<8}{values}  changed by {change:.2g}")


if __name__ == "__main__":
    student, gamma = Student(), Student.discount
    assert 0 <= gamma < 1, "the days never end, so the discount must be below 1"
    for chances in student.P, STUDY_WHEN_FRESH, ALWAYS_REST:
        assert chances.ndim > 1 and chances.min() >= 0, "each row must hold chances"
        assert np.allclose(chances.sum(axis=-1), 1), "each row of chances must add up to 1"
    np.set_printoptions(formatter={"float": "{:8.4f}".format})

    print("Policy evaluation: the values of Fresh and Tired")
    print_sweeps(policy_evaluation(student, STUDY_WHEN_FRESH, gamma, theta=1e-6))

    print("\nPolicy iteration: the last policy is optimal")
    for policy, values in policy_iteration(student, gamma, ALWAYS_REST):
        plan = [student.actions[a] for a in policy.argmax(axis=1)]
        print(f"  {', '.join(plan):<14}{values}")

    print("\nValue iteration")
    print_sweeps(value_iteration(student, gamma, theta=1e-6))
