"""Common wrong answers fail with the right advice, and unlike right answers pass."""

import sys

import pytest

from site_build.cells.prepare import prepare_exercise
from site_build.cells.request import Request
from site_build.errors import BookError
from site_build.scripts.output import printed_by
from tests.books import REPOSITORY

IMPORT = "from chapter_code.exercises.q_value import q_value"
IGNORING_DONE = """
def q_value(model, values, gamma, s, a):
    return sum(p * (r + gamma * values[t]) for p, t, r, _ in model[s][a])
"""
BACKWARDS = """
import numpy as np

def q_value(model, values, gamma, s, a):
    p, t, r, done = zip(*reversed(model[s][a]))
    return np.dot(p, r) + gamma * np.dot(p, [values[u] * (not d) for u, d in zip(t, done)])
"""
CERTIFICATE = "gamma / (1 - gamma) * change <= tolerance"
BEST = "max(q_value(model, values, gamma, state, a) for a in model[state])"

WRONG = [
    (
        "q_value",
        "0.0 if done else ",
        "",
        r"The quiz: Q\(Easy, answer\) should be 1.68.*\n.*done flag",
    ),
    ("q_value", "gamma * ", "", r"The corridor: Q\(A, right\) should be 1.8, but yours is 2\."),
    ("q_value", "probability * ", "", r"The student: Q\(Fresh, study\)"),
    ("q_value", "return total", "print(total)", "should be a number, but yours is None"),
    ("q_value", "return total", "return float('nan')", "yours is nan"),
    ("evaluate", "new = {}", "new = values", r"After one sweep, state Tired.*\n.*in place"),
    ("evaluate", IMPORT, IGNORING_DONE, r"The quiz: After 2 sweeps, state Easy.*\n.*done flag"),
    ("evaluate", "range(sweeps)", "range(sweeps + 1)", "After one sweep, state B"),
    ("evaluate", "return values", "return list(values.values())", "Return a dictionary"),
    ("evaluate", "return values", "return {}", "no entry for state A"),
    ("improve", "] > q[", "] >= q[", "Ties.*but they tie"),
    ("improve", "= best\n", "= max(q, key=q.get)\n", "Ties.*but they tie"),
    ("improve", "] > q[", "] < q[", "The student: In state Fresh yours picks rest"),
    ("improve", "= best\n", "= q[best]\n", r"must be one of \['right'\]"),
    ("improve", IMPORT, IGNORING_DONE, "The quiz: .*\n.*done flag"),
    ("iterate", "new = {}", "new = values", r"state Tired.*\n.*in place"),
    ("iterate", IMPORT, IGNORING_DONE, "The quiz: .*\n.*done flag"),
    ("iterate", BEST, f"max(0, {BEST})", r"The slippery grid: .*state \(0, 0\) should be -0.04"),
    ("solve", CERTIFICATE, "change < tolerance", r"within 0.01 of 100, .*99.0\d+\.\n.*plain"),
    ("solve", CERTIFICATE, "change < 1e-12", "first at most 0.01 after 917 sweeps"),
    ("solve", "abs(new[state] - values[state])", "new[state] - values[state]", "The toll"),
    ("solve", IMPORT, IGNORING_DONE, "The quiz: State Easy"),
    ("solve", "return values, sweeps", "return values", "Return two things"),
]
RIGHT = [
    ("q_value", "    return total", f"    return total\n{BACKWARDS}"),
    *[(name, IMPORT, BACKWARDS) for name in ("evaluate", "improve", "iterate", "solve")],
    ("evaluate", "for state in model:", "for state in reversed(model):"),
    ("improve", "for action in q:", "for action in reversed(q):"),
    ("improve", "] > q[best]", "] > q[best] + 1e-12"),
    ("improve", "improved = {}", "improved = policy"),
    ("solve", CERTIFICATE, "change < tolerance * (1 - gamma) / gamma"),
]


@pytest.fixture(scope="module")
def solutions():
    """A run forgets the book's modules, so the other tests' copies are put back."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(REPOSITORY)
        for name in [name for name in sys.modules if name.startswith("chapter_code")]:
            patch.delitem(sys.modules, name)
        names = {name for name, *_ in WRONG}
        yield {name: prepare_exercise("chapter_code", name)["solution"] for name in names}


def mark(solutions, name, old, new):
    assert old in solutions[name]
    return printed_by(Request("chapter_code", solutions[name].replace(old, new), exercise=name))


@pytest.mark.parametrize(("name", "old", "new", "explanation"), WRONG)
def test_a_wrong_answer_is_explained(solutions, name, old, new, explanation):
    with pytest.raises(BookError, match=explanation):
        mark(solutions, name, old, new)


@pytest.mark.parametrize(("name", "old", "new"), RIGHT)
def test_another_right_answer_passes(solutions, name, old, new):
    assert mark(solutions, name, old, new) == ""
