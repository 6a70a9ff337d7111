"""A student who is fresh or tired each day, and chooses to study or rest."""

from chapter_code.dp.model import MDP

# state: {action: (reward, {next state: probability})}
STUDENT_DAYS = {
    "Fresh": {
        "study": (3.0, {"Fresh": 0.6, "Tired": 0.4}),
        "rest": (1.0, {"Fresh": 0.9, "Tired": 0.1}),
    },
    "Tired": {
        "study": (0.5, {"Fresh": 0.2, "Tired": 0.8}),
        "rest": (0.0, {"Fresh": 0.7, "Tired": 0.3}),
    },
}
STUDENT_DISCOUNT = 0.9
STUDY_WHEN_FRESH = {"Fresh": "study", "Tired": "rest"}
ALWAYS_REST = {"Fresh": "rest", "Tired": "rest"}


def student_mdp() -> MDP:
    """The model of `STUDENT_DAYS`."""
    return MDP.from_named({
        state: {
            action: [(p, after, reward) for after, p in chances.items()]
            for action, (reward, chances) in choices.items()
        }
        for state, choices in STUDENT_DAYS.items()
    })  # fmt: skip
