"""Grids as rows of text: . floor, # wall, S start, G goal, P pit."""

from collections.abc import Sequence

Cell = tuple[int, int]  # (row, column), from (0, 0) at the top left

MOVES = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}
MARKS = {"left": "<", "up": "^", "right": ">", "down": "v"}
MAX_CELLS = 250_000


def fault(r: int, c: int, problem: str) -> ValueError:
    return ValueError(f"row {r + 1}, column {c + 1} (counting from 1): {problem}")


def read_rows(text: str) -> list[str]:
    """The rows that a text draws. Case, spaces and blank lines do not matter."""
    rows = ["".join(line.split()) for line in text.splitlines() if line.strip()]
    if sum(map(len, rows)) > MAX_CELLS:
        raise ValueError(f"the layout is too large: the limit is {MAX_CELLS:,} cells")
    for r, row in enumerate(rows):
        for c, symbol in enumerate(row):
            if symbol not in ".#SGPsgp":
                raise fault(r, c, f"{symbol!r} is not a cell; use . floor, # wall, S, G or P")
        if len(row) != len(rows[0]):
            problem = f"this row has {len(row)} cells, but the first has {len(rows[0])}"
            raise fault(r, min(len(row), len(rows[0])), problem)
    starts = find(rows, "Ss")
    if len(starts) > 1:
        raise fault(*starts[1], "a second start; keep one S")
    if not find(rows, "Gg"):
        raise ValueError("the layout has no goal, so the goal cannot be reached: add a G")
    return [row.upper() for row in rows]


def find(rows: Sequence[str], symbols: str) -> list[Cell]:
    """The (row, column) of each cell that holds one of the symbols."""
    return [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x in symbols]


def table(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join("".join(f" {label:>6}" for label in row) for row in rows)


def distances(rows: Sequence[str], symbols: str) -> dict[Cell, int]:
    """The fewest moves to one of the symbols, from each cell that can get there."""
    floor, queue = set(find(rows, ".S")), find(rows, symbols)
    distance = dict.fromkeys(queue, 0)
    for r, c in queue:  # which grows as we go
        for down, right in MOVES.values():
            cell = r + down, c + right
            if cell in floor and cell not in distance:
                distance[cell] = distance[r, c] + 1
                queue.append(cell)
    return distance


def goal_is_reachable(rows: Sequence[str]) -> bool:
    starts = find(rows, "S") or find(rows, ".")
    return not set(starts).isdisjoint(distances(rows, "G"))
