"""Finds the slips at which a world's best policy changes, a short hop at a time.

Slips are counted here in thousandths. A cell *turns* when none of its best moves is best any
longer, so a tie that breaks is not a turn.
"""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from chapter_code.worlds.rows import Cell
from chapter_code.worlds.workshop import HASTY_SWEEPS, Plan, World, plan_for

PER_SLIP = 1000
LAST_THOUSANDTH = 500
STRIDE = 10  # A cell that turns and turns back within one stride goes unseen.
MOST_STATES_TO_STRIDE = 100


class Unsettled(ArithmeticError):
    """At some slip the values do not exist, or take too long to settle."""


class Hop(NamedTuple):
    end: int
    turns: bool
    sweeps: int  # What one plan costs hereabouts.


def plan_at(world: World, thousandths: int) -> Plan:
    plan = plan_for(world._replace(slip=thousandths / PER_SLIP), False)
    if plan is None or not plan.settled:
        raise Unsettled
    return plan


def turned_cells(world: World, before: int, after: int) -> list[Cell]:
    keeps_a_move = (plan_at(world, before).best & plan_at(world, after).best).any(axis=1)
    return [world.layout.cells[s] for s in np.flatnonzero(~keeps_a_move).tolist()]


def hop_from(world: World, start: int) -> Hop:
    """Go on to the next turn or for a stride, whichever is nearer."""
    plan = plan_at(world, start)
    # With no slip there are ties that any slip breaks. Where plans are costly, a hop makes one.
    is_costly = len(plan.values) > MOST_STATES_TO_STRIDE or plan.sweeps > HASTY_SWEEPS
    end = min(start + (1 if start == 0 or is_costly else STRIDE), LAST_THOUSANDTH)
    if not turned_cells(world, start, end):
        return Hop(end, False, plan.sweeps)
    ahead = range(start + 1, end + 1)
    first = bisect_left(ahead, True, key=lambda n: bool(turned_cells(world, start, n)))
    return Hop(ahead[first], True, plan.sweeps)
