"""Every world gives the same answer in Pyodide, where index integers have 32 bits."""

import json

from site_build.runtime.pack import pack_runtime
from site_build.runtime.probes import Probe
from tests.books import REPOSITORY, needs_a_build

pytestmark = needs_a_build

# Runs on both sides, so it is source text.
PRESETS = """
import json
import numpy as np
from chapter_code.dp import policy_iteration, value_iteration
from chapter_code.worlds import car_rental, corridor, gambler, grid, lake, squares, student

WORLDS = {
    "corridor": (corridor.corridor_mdp, 0.9),
    "student": (student.student_mdp, 0.9),
    "calm grid": (lambda: grid.slippery_grid(0), 0.9),
    "slippery grid": (grid.slippery_grid, 1),
    "large grid": (lambda: grid.slippery_grid(0.2, squares.lab_layout(30)), 0.99),
    "lab": (lambda: squares.lab_grid(4), 1),
    "two corners": (squares.two_corner_grid, 1),
    "lake": (lake.frozen_lake, 0.95),
    "gambler": (gambler.gambler_mdp, 1),
    "favoured gambler": (lambda: gambler.gambler_mdp(0.55), 1),
    "car rental": (car_rental.car_rental_mdp, 0.5),  # few sweeps, as each is large
}

def answers(name):
    build, gamma = WORLDS[name]
    mdp = build()
    solutions = value_iteration(mdp, gamma), policy_iteration(mdp, gamma)
    return [s.values.tolist() for s in solutions], [s.best.tolist() for s in solutions]

def compare(argument):
    assert np.dtype(np.intp).itemsize == 4
    name, native_values, native_best = json.loads(argument)
    values, best = answers(name)
    assert abs(np.subtract(values, native_values)).max() < 1e-9, "values differ"
    assert best == native_best, "best actions differ"
    return ""
"""


def test_values_and_best_actions_equal_the_native_ones():
    native = {}
    exec(PRESETS, native)
    cases = {name: [name, *native["answers"](name)] for name in native["WORLDS"]}
    cases["a wrong answer"] = ["student", [[20, 17]] * 2, cases["student"][2]]
    probes = [Probe(label, "presets:compare", json.dumps(case)) for label, case in cases.items()]
    patterns = "__init__.py", "dp/*.py", "worlds/*.py"
    files = [file for pattern in patterns for file in (REPOSITORY / "chapter_code").glob(pattern)]
    code = {file.relative_to(REPOSITORY).as_posix(): file.read_bytes() for file in files}

    failures = pack_runtime(
        code | {"presets.py": PRESETS.encode()}, probes, [], REPOSITORY
    ).failures
    assert "values differ" in failures.pop("a wrong answer")
    assert failures == {}
