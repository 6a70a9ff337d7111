"""The chances of a large world: only what can happen is stored."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from chapter_code.dp.model import Flags, Floats, Indices


class SparseP:
    """P[s, a, s'] without its zeros. Outcome k of action a in state s has
    chance[k, a, s], or just chance[k], and leads to successor[k, a, s]."""

    def __init__(self, chance: Floats, successor: Indices) -> None:
        self.chance, self.successor = chance, successor

    def __matmul__(self, values: Floats | Flags) -> Floats:
        """P @ values: multiply each outcome's chance by its value, and add over k."""
        total: Floats = np.einsum("k...,k...", self.chance, values.take(self.successor))
        return total.T  # so that each state has a row
