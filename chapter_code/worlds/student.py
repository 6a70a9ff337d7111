"""The world: a student is fresh or tired, and studies or rests."""

import numpy as np

from chapter_code.dp.model import MDP


class Student:
    states = ("Fresh", "Tired")
    actions = ("study", "rest")
    discount = 0.9
    # R[s, a] is the reward, and P[s, a] holds the chance of each next state.
    R = np.array([
        [3.0, 1.0],  # Fresh: study, rest
        [0.5, 0.0],  # Tired: study, rest
    ])  # fmt: skip
    P = np.array([
        [[0.6, 0.4], [0.9, 0.1]],  # Fresh: study, rest
        [[0.2, 0.8], [0.7, 0.3]],  # Tired: study, rest
    ])  # fmt: skip


# policy[s, a] is the chance of action a in state s.
STUDY_WHEN_FRESH = np.array([[1.0, 0.0], [0.0, 1.0]])
ALWAYS_REST = np.array([[0.0, 1.0], [0.0, 1.0]])
STUDENT_DISCOUNT = Student.discount


def student_mdp() -> MDP:
    """The student, checked, for the rest of the solver."""
    return MDP.from_arrays(Student.P, Student.R, states=Student.states, actions=Student.actions)
