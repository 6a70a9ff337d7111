"""Common wrong answers fail with the right advice, and unlike right answers pass."""

import re
import sys
from textwrap import dedent

import pytest

from site_build.cells.output import printed_by
from site_build.cells.prepare import prepare_exercise
from site_build.cells.request import Request
from site_build.errors import BookError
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
ONE_DICTIONARY = "    for _ in range(sweeps):\n        new = {}\n"
STOP = f"""        values = new
        sweeps += 1
        if {CERTIFICATE}:
            return values, sweeps"""
LATE_UPDATE = f"""        sweeps += 1
        if {CERTIFICATE}:
            return values, sweeps
        values = new"""
DISCOUNTING_REWARD = """
def q_value(model, values, gamma, s, a):
    return sum(p * gamma * (r + (0 if done else values[t])) for p, t, r, done in model[s][a])
"""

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
    ("iterate", BEST, f"max(-1, {BEST})", r"but yours is -1\.\n.*largest Q starts at -1\. "),
    ("iterate", BEST, f"max(-9999, {BEST})", r"\n.*largest Q starts at -9999\. "),
    ("iterate", "range(sweeps)", "range(sweeps + 1)", r"\n.*one sweep too many"),
    *[
        (name, ONE_DICTIONARY, "    new = {}\n    for _ in range(sweeps):\n", r"\n.*made only once")
        for name in ("evaluate", "iterate")
    ],
    ("improve", "gamma, state, a)", "1, state, a)", r"\n.*discount is ignored[^\n]*$"),
    ("improve", "gamma, state, a)", "0.9, state, a)", r"\n.*discount is fixed at 0.9[^\n]*$"),
    ("improve", IMPORT, DISCOUNTING_REWARD, r"\n.*reward is discounted too[^\n]*$"),
    ("improve", "improved = {}", "improved = policy", "overwrites the policy"),
    ("improve", "= best\n", "= policy[state]\n", r"^[^\n]*is better[^\n]*$"),  # And no advice.
    ("solve", CERTIFICATE, "change < tolerance", r"\n.*still 0.98\d+ from .*\n.*plain change"),
    ("solve", CERTIFICATE, "change < 1e-12", "first at most 0.01 after 917 sweeps"),
    ("solve", "abs(new[state] - values[state])", "new[state] - values[state]", "(?s)The toll.*abs"),
    ("solve", IMPORT, IGNORING_DONE, r"The quiz: .*state Easy.*\n.*done flag"),
    ("solve", STOP, LATE_UPDATE, r"should be 99.9901, but yours is 99.99\.\n.*the sweep before"),
    ("solve", "sweeps = 0", "sweeps = 1", r"reports 918\.\n.*how you count"),
    ("solve", "change = max", "values = new\n        change = max", r"\n.*It is zero if"),
    ("solve", "while True:\n        new = {}", "new = {}\n    while True:", "made only once"),
    ("solve", "return values, sweeps", "return values, None", "should be a whole number"),
    ("solve", "return values, sweeps", "return values", "Return two things"),
]
RIGHT = [
    ("q_value", "    return total", f"    return total\n{BACKWARDS}"),
    *[(name, IMPORT, BACKWARDS) for name in ("evaluate", "improve", "iterate", "solve")],
    ("evaluate", "for state in model:", "for state in reversed(model):"),
    ("improve", "for action in q:", "for action in reversed(q):"),
    ("improve", "] > q[best]", "] > q[best] + 1e-12"),
    ("improve", "improved = {}", "improved = dict(policy)"),
    ("improve", "q[best]:", "q[best] and not __import__('math').isclose(q[action], q[best]):"),
    ("iterate", BEST, f"max(float('-inf'), {BEST})"),
    ("solve", CERTIFICATE, "change < tolerance * (1 - gamma) / gamma"),
    ("solve", CERTIFICATE, "gamma * (change + tolerance) <= tolerance"),
]
RESTYLED = {
    "q_value in one sum": """
        def q_value(m, v, g, state, action):
            return sum(p * r if end else p * (r + g * v[t]) for p, t, r, end in m[state][action])
    """,
    "evaluate with matrices": """
        import numpy as np

        def evaluate(model, policy, gamma, sweeps):
            index = {state: n for n, state in enumerate(model)}
            P, R = np.zeros((len(index), len(index))), np.zeros(len(index))
            for state, n in index.items():
                for p, after, reward, done in model[state][policy[state]]:
                    R[n] += p * reward
                    P[n, index[after]] += p * (not done)
            V = np.zeros(len(index))
            for _ in range(sweeps):
                V = R + gamma * P @ V
            return dict(zip(model, V))
    """,
    "evaluate in place, reading from a copy": """
        def evaluate(model, policy, gamma, sweeps):
            values = {state: 0 for state in model}
            for _ in range(sweeps):
                old = values.copy()
                for state, action in policy.items():
                    values[state] = q_value(model, old, gamma, state, action)
            return values
    """,
    "improve with a key": """
        def improve(model, policy, values, gamma):
            return {
                s: max(model[s], key=lambda a: (q_value(model, values, gamma, s, a), a == old))
                for s, old in policy.items()
            }
    """,
    "improve with argmax": """
        import numpy as np

        def improve(model, policy, values, gamma):
            new = policy.copy()
            for s, actions in model.items():
                q = np.array([q_value(model, values, gamma, s, a) for a in actions])
                if not np.isclose(q.max(), q_value(model, values, gamma, s, policy[s])):
                    new[s] = list(actions)[q.argmax()]
            return new
    """,
    "iterate by recursion": """
        def iterate(model, gamma, sweeps):
            if not sweeps:
                return dict.fromkeys(model, 0)
            old = iterate(model, gamma, sweeps - 1)
            return {s: max(q_value(model, old, gamma, s, a) for a in model[s]) for s in model}
    """,
    "solve with arrays and a loop condition": """
        import numpy as np

        def solve(model, gamma, tolerance):
            V, bound, n = np.zeros(len(model)), np.inf, np.int64(0)
            while bound > tolerance:
                old = dict(zip(model, V))
                new = [np.max([q_value(model, old, gamma, s, a) for a in model[s]]) for s in model]
                V, bound, n = np.array(new), np.abs(new - V).max() * gamma / (1 - gamma), n + 1
            return [dict(zip(model, V)), n]
    """,
}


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
    return printed_by(
        Request(
            "chapter_code",
            solutions[name].replace(old, new),
            exercise=f"chapter_code.exercises.{name}",
        )
    )


@pytest.mark.parametrize(("name", "old", "new", "explanation"), WRONG)
def test_a_wrong_answer_is_explained(solutions, name, old, new, explanation):
    with pytest.raises(BookError, match=explanation):
        mark(solutions, name, old, new)


@pytest.mark.parametrize(("name", "old", "new"), RIGHT)
def test_another_right_answer_passes(solutions, name, old, new):
    assert mark(solutions, name, old, new) == ""


@pytest.mark.parametrize("style", RESTYLED)
def test_a_right_answer_in_another_style_passes(solutions, style):
    code = f"{IMPORT}\n{dedent(RESTYLED[style])}"
    assert (
        printed_by(
            Request("chapter_code", code, exercise=f"chapter_code.exercises.{style.split()[0]}")
        )
        == ""
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "pair"),
    [
        ("q_value", "return total", "return total + 1e-8", r"be (\S+), but yours is (\S+)\."),
        ("iterate", BEST, f"{BEST} * (1 + 1e-8)", r"be (\S+), but yours is (\S+)\."),
        ("solve", STOP, LATE_UPDATE, r"be (\S+), but yours is (\S+)\."),
        ("solve", "<= tolerance", "<= tolerance * 1.01", r"still (\S+) .* more than (\S+)\."),
        ("improve", "] > q[best]", "] > q[best] + 1e-3", r"Q is (\S+) .* at (\S+)\."),
    ],
)
def test_numbers_that_are_said_to_differ_look_different(solutions, name, old, new, pair):
    with pytest.raises(BookError) as refusal:
        mark(solutions, name, old, new)
    first, second = re.search(pair, str(refusal.value)).groups()
    assert float(first) != float(second)
