# /// script
# requires-python = ">=3.9"
# ///
"""Solve a grid world by value iteration, and print its values and best moves.

Edit LAYOUT, GRID_STEP_REWARD, GRID_DISCOUNT, GRID_SLIP, GRID_THETA, GOAL_REWARD or PIT_REWARD.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from chapter_code.worlds.rows import (
    MARKS,
    MAX_CELLS,
    MOVES,
    distances,
    find,
    goal_is_reachable,
    read_rows,
    table,
)

# isort: split
from chapter_code.worlds.grid import GRID_DISCOUNT, GRID_SLIP, GRID_STEP_REWARD, GRID_THETA, Grid

# isort: split

from chapter_code.dp.algorithms import value_iteration
from chapter_code.dp.backup import backup, best_actions
from chapter_code.dp.model import Floats

LAYOUT = """
...G
.#.P
S...
"""


def settle(
    grid: Grid, gamma: float, theta: float, guess: Floats | float = 0
) -> tuple[Floats, int, bool]:
    """The last values, the number of sweeps, and whether they settled."""
    for sweeps, (values, change) in enumerate(value_iteration(grid, gamma, theta, guess), 1):  # noqa: B007
        if sweeps == 100_000:  # give up
            break
    return values, sweeps, bool(change <= theta)


def solve(rows: Sequence[str], slip: float, gamma: float) -> dict[str, Any]:
    grid = Grid(rows, slip, GRID_STEP_REWARD)
    guess: Floats | float = 0
    if gamma == 1 and GRID_STEP_REWARD == 0:  # waiting is free, so start from below
        guess, _, _ = settle(Grid(rows, slip, step=0, goal=0), gamma, GRID_THETA)
    values, sweeps, converged = settle(grid, gamma, GRID_THETA, guess)
    rounding = 1e-15 * (1 + abs(values).max())  # to see the ties, sweep on until only this is left
    q = backup(grid, settle(grid, gamma, rounding, values)[0] if converged else values, gamma)
    best = best_actions(q) | (q.max(axis=1, keepdims=True) - q < 10 * rounding)  # ties at zero too
    best[grid.over] = False
    moves = [[move for move, is_best in zip(MOVES, row) if is_best] for row in best.tolist()]
    return {
        "slip": slip,
        "gamma": gamma,
        "converged": converged,
        "sweeps": sweeps,
        "values": arrange(rows, values.tolist()),
        "best_moves": arrange(rows, moves),
    }


def arrange(rows: Sequence[str], items: list[Any]) -> list[list[Any]]:
    """One item for each state, laid out in rows, with None for a wall."""
    remaining = iter(items)
    return [[None if symbol == "#" else next(remaining) for symbol in row] for row in rows]


def as_text(rows: Sequence[str], solution: dict[str, Any]) -> str:
    values, marks = [list(row) for row in rows], [list(row) for row in rows]
    for r, c in find(rows, ".S"):
        value = solution["values"][r][c] * (1 + 1e-13)  # so that halves round away from zero
        values[r][c] = f"{value:.2f}".replace("-0.00", "0.00")
        marks[r][c] = "".join(MARKS[move] for move in solution["best_moves"][r][c])
    end = "settled" if solution["converged"] else "NOT settled"
    title = "Slip {slip:g}, discount {gamma:g}: {} after {sweeps} sweeps".format(end, **solution)
    return f"{title}\nValues\n{table(values)}\nBest moves\n{table(marks)}"


def load_rows(path: Path | None) -> list[str]:
    try:
        if path is None:
            return read_rows(LAYOUT)
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(10 * MAX_CELLS)  # leaves room for spaces between the cells
            if file.read(1):
                raise ValueError(f"the file is too large: the limit is {MAX_CELLS:,} cells")
        return read_rows(text)
    except UnicodeDecodeError:
        sys.exit(f"error: {path}: this is not UTF-8 text; save it as UTF-8")
    except OSError as error:
        sys.exit(f"error: {path}: {error.strerror}")
    except ValueError as error:
        sys.exit(f"error: {path or 'LAYOUT'}: {error}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Solve a grid world by value iteration.")
    parser.add_argument("file", nargs="?", type=Path, metavar="LAYOUT_FILE", help="a text file")
    parser.add_argument("--slip", type=float, help=f"from 0 to 1 (default: both 0 and {GRID_SLIP})")
    parser.add_argument("--gamma", type=float, default=GRID_DISCOUNT, help="from 0 to 1")
    parser.add_argument("--json", action="store_true", help="print JSON in place of tables")
    options = parser.parse_args()
    rows, gamma = load_rows(options.file), options.gamma
    slips = sorted({0.0, GRID_SLIP}) if options.slip is None else [options.slip]
    for name, number in ("gamma", gamma), *(("slip", slip) for slip in slips):
        if not 0 <= number <= 1:
            sys.exit(f"error: {name} must be from 0 to 1, not {number}")
    if not goal_is_reachable(rows):
        print("The goal cannot be reached: walls or pits cut it off.", file=sys.stderr)
    shut_in = set(find(rows, ".S")) - set(distances(rows, "GP")) if gamma == 1 else set()
    if gamma == 1 and GRID_STEP_REWARD > 0:
        sys.exit("error: when each step pays, use a discount below 1")
    if shut_in and GRID_STEP_REWARD < 0:
        sys.exit(f"error: from {min(shut_in)} the cost is unbounded: use a discount below 1")

    solutions = [solve(rows, slip, gamma) for slip in slips]
    if options.json:
        print(json.dumps(solutions if options.slip is None else solutions[0]))
    else:
        print("\n\n".join(as_text(rows, solution) for solution in solutions))
    if not all(solution["converged"] for solution in solutions):
        sys.exit(1)
