"""An exercise's checks refuse every small change to its solution that alters what it does.

Behaviour is judged on random models that share nothing with the checks or the solver.
"""

import ast
import inspect
import pickle
import random
from difflib import unified_diff
from functools import cache
from importlib import import_module
from math import isclose
from numbers import Real

import pytest

from tests.chapter_code.exercises.mutants import load, mutants

EXERCISES = ("q_value", "evaluate", "improve", "iterate", "solve")
TRIAL_TURNS = 200  # The solution is held to it too, so it is enough for the random models.


def module_of(name):
    return import_module(f"chapter_code.exercises.{name}")


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    """Skips the advice that follows a refusal, and solves the slow loops only once."""
    solve = module_of("solve")
    monkeypatch.setattr(module_of("feedback"), "wrong_sweeps", lambda *_: ())
    monkeypatch.setattr(solve, "_stopping_advice", lambda *_: ())
    for name in ("loop_mdp", "value_iteration"):
        monkeypatch.setattr(solve, name, cache(getattr(solve, name)))


def source_of(name):
    """The solution, with the backup that it calls, since a reader may write that out too."""
    functions = []
    for part in dict.fromkeys(["q_value", name]):
        solution = getattr(module_of(part), part)
        function = ast.parse(inspect.getsource(solution)).body[0]
        function.body, function.returns = function.body[1:], None  # Without its docstring.
        for parameter in function.args.args:
            parameter.annotation = None
        functions.append(ast.unparse(function))
    return "\n\n".join(functions)


def random_arguments(name, seed):
    rng = random.Random(seed)
    states, actions = list("pqrst"[: rng.randint(2, 5)]), [(0, n) for n in range(4)]
    scale, shift = rng.choice([0.001, 1, 5, 5000]), rng.choice([-1, 0, 0, 1])

    def amount():
        return scale * (shift + rng.uniform(-1, 1))

    def outcomes():
        weights = [rng.random() for _ in range(rng.randint(1, 4))]
        return [
            (w / sum(weights), rng.choice(states), amount(), rng.random() < 0.2) for w in weights
        ]

    model = {s: {a: outcomes() for a in rng.sample(actions, rng.randint(1, 4))} for s in states}
    twins = model[rng.choice(states)]
    twins.update(dict.fromkeys(twins, outcomes()))  # All of one state's actions tie.
    policy = {s: rng.choice(list(model[s])) for s in states}
    gamma = rng.uniform(0.05, 0.9)
    return {
        "model": model,
        "policy": policy,
        "values": {s: amount() for s in states},
        "gamma": gamma if name == "solve" else rng.choice([0, 1, gamma, gamma, gamma]),
        "s": states[0],
        "a": policy[states[0]],
        "sweeps": rng.choice([0, 1, 2, 3, 7]),
        "tolerance": scale * 10 ** rng.uniform(-4, 1),
    }


def trials_of(name):
    """Arguments, pickled so that each call gets its own, and what the solution makes of them."""
    solution = load(source_of(name), name, TRIAL_TURNS)
    parameters = inspect.signature(solution).parameters
    drawn = (random_arguments(name, seed) for seed in range(150 if name == "improve" else 40))
    calls = [[arguments[p] for p in parameters] for arguments in drawn]
    return [(pickle.dumps(call), solution(*call)) for call in calls]


def same(found, expected):
    if isinstance(expected, Real):
        return isinstance(found, Real) and isclose(found, expected, rel_tol=1e-9, abs_tol=1e-12)
    if isinstance(expected, dict):
        return found.keys() == expected.keys() and all(same(found[k], expected[k]) for k in found)
    if type(found) is type(expected) is tuple:
        return len(found) == len(expected) and all(map(same, found, expected))
    return found == expected


def differs(answer, trials):
    for pickled, expected in trials:
        given = pickle.loads(pickled)
        try:
            if not same(answer(*given), expected) or given != pickle.loads(pickled):
                return True
        except Exception:
            return True
    return False


def is_refused(check, mutant):
    try:
        list(check(mutant))
    except Exception:  # An error or an endless loop is never called correct either.
        return True
    return False


def changed_lines(source, mutant):
    lines = unified_diff(source.splitlines(), mutant.splitlines(), n=0, lineterm="")
    return "\n".join(list(lines)[3:])


@pytest.mark.parametrize("name", EXERCISES)
def test_every_mutant_that_behaves_differently_is_refused(name):
    source, trials, check = source_of(name), trials_of(name), module_of(name).check
    assert not is_refused(check, load(source, name))
    texts = mutants(source, name, [pickle.loads(pickled) for pickled, _ in trials])
    wrong = [text for text in texts if differs(load(text, name, TRIAL_TURNS), trials)]
    assert len(texts) / 2 < len(wrong) < len(texts)
    accepted = [text for text in wrong if not is_refused(check, load(text, name))]
    assert not accepted, "\n\n".join(changed_lines(source, text) for text in accepted)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_random_models_tell_the_known_wrong_answers_from_the_solution(name):
    module, trials = module_of(name), trials_of(name)
    functions = vars(module)
    wrong = [
        f
        for key, f in functions.items()
        if key.startswith("wrong_") and f.__module__ == module.__name__
    ]
    assert wrong and all(differs(answer, trials) for answer in wrong)
    assert not differs(functions[name], trials)
