"""Solve a grid world by value iteration, and print its values and best moves.

Edit LAYOUT, or name a text file that holds one: . floor, # wall, S start, G goal, P pit.
Then try changing GRID_STEP_REWARD, GRID_SLIP or GRID_DISCOUNT.
"""

import argparse
import json
import sys
from pathlib import Path

from chapter_code.dp.optimal import Solution, value_iteration
from chapter_code.worlds.grid import (
    GRID_DISCOUNT,
    GRID_SLIP,
    GRID_STEP_REWARD,
    GRID_THETA,
    grid_mdp,
)
from chapter_code.worlds.grid_text import MOVE_MARKS, format_grid
from chapter_code.worlds.layout import MAX_CELLS, Layout, LayoutError, parse_layout

LAYOUT = """
...G
.#.P
S...
"""


def read_layout(path: Path) -> Layout:
    limit = 10 * MAX_CELLS  # leaves room for spaces between the cells
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
        if len(text) > limit:
            raise LayoutError(f"the file is too large: the limit is {MAX_CELLS:,} cells")
        return parse_layout(text)
    except UnicodeDecodeError:
        raise LayoutError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise LayoutError(f"{path}: {error.strerror}") from None
    except LayoutError as error:
        raise LayoutError(f"{path}: {error}") from None


def best_moves(solution: Solution) -> list[list[str]]:
    """Every best move in each state. A goal or a pit has none."""
    mdp = solution.mdp
    return [
        [str(move) for move, is_best in zip(mdp.actions, best, strict=True) if is_best]
        for best in solution.best & ~mdp.terminal[:, None]
    ]


def as_text(layout: Layout, slip: float, solution: Solution) -> str:
    nudged = solution.values * (1 + 1e-13)  # so that halves round away from zero, as in the chapter
    values = format_grid(layout, (f"{v:z.2f}" for v in nudged.tolist()))
    marks = ("".join(MOVE_MARKS[move] for move in moves) for moves in best_moves(solution))
    outcome = "settled" if solution.converged else "NOT settled"
    return (
        f"Slip {slip:g}, discount {solution.gamma:g}: {outcome} after {solution.steps} sweeps\n"
        f"Values\n{values}\nBest moves\n{format_grid(layout, marks)}"
    )


def as_data(layout: Layout, slip: float, solution: Solution) -> dict[str, object]:
    return {
        "slip": slip,
        "gamma": solution.gamma,
        "converged": solution.converged,
        "sweeps": solution.steps,
        "values": layout.arrange(solution.values.tolist()),
        "best_moves": layout.arrange(best_moves(solution)),
    }


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Solve a grid world by value iteration.")
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="LAYOUT_FILE",
        help="rows of . floor, # wall, S start, G goal, P pit (default: LAYOUT in this script)",
    )
    parser.add_argument("--slip", type=float, help=f"from 0 to 1 (default: both 0 and {GRID_SLIP})")
    parser.add_argument(
        "--gamma", type=float, default=GRID_DISCOUNT, help=f"from 0 to 1 (default: {GRID_DISCOUNT})"
    )
    parser.add_argument(
        "--json", action="store_true", help="print JSON: an object, or without --slip a list of two"
    )
    return parser.parse_args()


def solve_grid(options: argparse.Namespace) -> bool:
    """Print the solutions, and return whether they all settled."""
    layout = read_layout(options.file) if options.file else parse_layout(LAYOUT)
    if not layout.goal_is_reachable():
        print("The goal cannot be reached: walls or pits cut it off.", file=sys.stderr)
    solutions = {
        slip: value_iteration(
            grid_mdp(layout, slip, GRID_STEP_REWARD), options.gamma, theta=GRID_THETA
        )
        for slip in ([0.0, GRID_SLIP] if options.slip is None else [options.slip])
    }
    if options.json:
        data = [as_data(layout, slip, solution) for slip, solution in solutions.items()]
        print(json.dumps(data if options.slip is None else data[0]))
    else:
        print("\n\n".join(as_text(layout, slip, solution) for slip, solution in solutions.items()))
    return all(solution.converged for solution in solutions.values())


if __name__ == "__main__":
    try:
        sys.exit(0 if solve_grid(parse_options()) else 1)
    except ValueError as error:
        sys.exit(f"error: {error}")
