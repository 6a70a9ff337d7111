"""The solver beside QuantEcon's compiled sparse one, and the scripts beside importing NumPy."""

import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from quantecon.markov import DiscreteDP
from scipy.sparse import csr_matrix

from benchmarks.report import Row
from chapter_code.dp import MDP, policy_iteration, sweep, value_iteration
from chapter_code.worlds.grid import GRID_DISCOUNT, GRID_SLIP, slippery_grid
from chapter_code.worlds.squares import lab_layout

ROOT = Path(__file__).parents[1]
ACCURACY = 1e-8
SOLVE = """
from chapter_code.dp import {0} as solve
from chapter_code.worlds.grid import slippery_grid
from chapter_code.worlds.squares import lab_layout
solve(slippery_grid(layout=lab_layout(300)), 0.9).best
"""
# A child inherits its parent's peak memory, so a small process stands in between.
PEAK_OF = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-c", sys.argv[1]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def square(size: int) -> MDP:
    return slippery_grid(GRID_SLIP, lab_layout(size))


def as_quantecon(mdp: MDP) -> Any:
    """The same grid in state-action form. Its terminal cells absorb, so `done` is not needed."""
    state, action = np.indices(mdp.available.shape).reshape(2, -1)
    pair = np.repeat(np.arange(len(state)), len(mdp.successor))
    chances = csr_matrix((mdp.probability.T.ravel(), (pair, mdp.successor.T.ravel())))
    return DiscreteDP(mdp.R.ravel(), chances, GRID_DISCOUNT, state, action)


def best_times(*jobs: Callable[[], object], repeat: int, number: int = 1) -> list[float]:
    """Each job's best milliseconds. They take turns, so that a busy machine slows all alike."""
    turns = [[timeit.timeit(job, number=number) for job in jobs] for _ in range(repeat)]
    return [1000 * min(times) / number for times in zip(*turns, strict=True)]


def sweep_row(size: int) -> Row:
    mdp = square(size)
    values = np.where(mdp.terminal, 0, np.linspace(0, 1, size**2))
    ours = partial(sweep, mdp, values, GRID_DISCOUNT)
    theirs = partial(as_quantecon(mdp).bellman_operator, values)
    np.testing.assert_allclose(ours(), theirs(), atol=1e-12)
    mine, other = best_times(ours, theirs, repeat=100, number=max(3, 3000 // size**2))
    return Row(f"One sweep, {size} x {size}", mine * 1000, other * 1000, "µs", "QuantEcon")


def solve_row(size: int, name: str, solve: Callable[..., Any], method: str) -> Row:
    mdp = square(size)
    ours = partial(solve, mdp, GRID_DISCOUNT, tolerance=ACCURACY)
    # QuantEcon's values are within epsilon / 2.
    theirs = partial(as_quantecon(mdp).solve, method, epsilon=2 * ACCURACY, max_iter=1000)
    np.testing.assert_allclose(ours().values, theirs().v, atol=2 * ACCURACY)
    mine, other = best_times(ours, theirs, repeat=2 if size > 100 else 5)
    return Row(f"{name}, {size} x {size}", mine, other, "ms", f"QuantEcon {method}")


def python(*arguments: str) -> bytes:
    return subprocess.check_output([sys.executable, *arguments], cwd=ROOT)


def memory_row(algorithm: str) -> Row:
    unit = 1 if sys.platform == "darwin" else 1024
    peak = int(python("-c", PEAK_OF, SOLVE.format(algorithm))) * unit / 1e6
    return Row(f"Peak memory of {algorithm}, 300 x 300", peak, None, "MB")


def script_row(script: str) -> Row:
    ours, bare = partial(python, f"chapter_code/{script}"), partial(python, "-c", "import numpy")
    mine, other = best_times(ours, bare, repeat=5)
    return Row(script, mine, other, "ms", "import numpy")


def run() -> list[Row]:
    (whole,) = best_times(lambda: value_iteration(square(30), GRID_DISCOUNT).best, repeat=5)
    return [
        *map(sweep_row, (4, 30, 300)),
        *(solve_row(size, "Value iteration", value_iteration, "vi") for size in (4, 30, 300)),
        solve_row(4, "Policy iteration", policy_iteration, "pi"),
        # At these sizes our evaluations are cut short, which QuantEcon calls modified.
        *(solve_row(size, "Policy iteration", policy_iteration, "mpi") for size in (30, 300)),
        Row("Build and solve 30 x 30, with ties", whole, None, "ms"),
        *map(memory_row, ("value_iteration", "policy_iteration")),
        *map(script_row, ("dp_student.py", "gridworld_dp.py")),
    ]
