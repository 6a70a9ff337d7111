"""Moving on a slippery floor."""

from collections.abc import Iterable, Sequence

import numpy as np

from chapter_code.dp.model import Floats, Indices
from chapter_code.worlds.rows import MOVES, find


def slides(rows: Sequence[str], slip: float, moves: Iterable[str]) -> tuple[Floats, Indices]:
    """A move goes as meant, or to either side: chance[k] and successor[k, a, s]."""
    state = {cell: s for s, cell in enumerate(find(rows, ".SGP"))}
    lands = {}
    for down, right in MOVES.values():
        # A bump stays put, and nothing leaves a goal or a pit.
        lands[down, right] = np.array([
            s if rows[r][c] in "GP" else state.get((r + down, c + right), s)
            for (r, c), s in state.items()
        ])  # fmt: skip
    steps = [MOVES[move] for move in moves]
    meant = [lands[down, right] for down, right in steps]
    one_side = [lands[right, down] for down, right in steps]
    other_side = [lands[-right, -down] for down, right in steps]
    return np.array([1 - slip, slip / 2, slip / 2]), np.array([meant, one_side, other_side])
