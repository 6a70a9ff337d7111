# /// script
# requires-python = ">=3.9"
# ///
"""Plan a student's days three ways.

Change a reward, a chance or STUDENT_DISCOUNT. Predict the best policy, and run it again.
"""

from collections.abc import Iterable

import numpy as np

from chapter_code.worlds.student import ALWAYS_REST, STUDENT_DISCOUNT, STUDY_WHEN_FRESH, Student

# isort: split
from chapter_code.dp.algorithms import policy_evaluation, policy_iteration, value_iteration
from chapter_code.dp.model import Floats

THETA = 1e-6  # stop when no value changes by this much in a sweep


def print_sweeps(sweeps: Iterable[tuple[Floats, float]]) -> None:
    for number, (values, change) in enumerate(sweeps, start=1):
        if number in (1, 2, 3, 10, 20) or change < THETA:
            print(f"  sweep {number:<4}{values}")


if __name__ == "__main__":
    student, gamma = Student(), STUDENT_DISCOUNT
    assert 0 <= gamma < 1, "the days never end, so the discount must be below 1"
    assert np.allclose(student.P.sum(axis=2), 1), "each P[s, a] must add up to 1"
    np.set_printoptions(formatter={"float": "{:8.4f}".format})

    print("Policy evaluation: study when fresh, rest when tired")
    print_sweeps(policy_evaluation(student, STUDY_WHEN_FRESH, gamma, THETA))

    print("\nPolicy iteration: the last policy is optimal")
    for policy, values in policy_iteration(student, gamma, ALWAYS_REST):
        plan = [student.actions[a] for a in policy.argmax(axis=1)]
        print(f"  {', '.join(plan):<14}{values}")

    print("\nValue iteration")
    print_sweeps(value_iteration(student, gamma, THETA))
