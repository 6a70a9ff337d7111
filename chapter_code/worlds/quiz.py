"""A quiz that can end in a state that it could also go on from. Only `done` tells them apart."""

from chapter_code.dp.model import MDP

# state: {action: [(probability, next state, reward, done)]}
QUIZ = {
    "Easy": {
        "answer": [(0.8, "Hard", 1.0, False), (0.2, "Easy", -2.0, True)],
        "leave": [(1.0, "Easy", 0.5, True)],
    },
    "Hard": {
        "answer": [(0.5, "Easy", 6.0, False), (0.5, "Hard", -4.0, True)],
        "leave": [(1.0, "Hard", 1.5, True)],
    },
}
QUIZ_DISCOUNT = 0.8


def quiz_mdp() -> MDP:
    return MDP.from_named(QUIZ)
