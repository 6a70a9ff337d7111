"""The job that makes a probe's calls with the build's own Python."""

import pkgutil
import time
from collections.abc import Callable
from itertools import count

from site_build.jobs.randomness import Randomness, Unseeded
from site_build.jobs.watchdog import begin_step

CLOCKS = ("time", "perf_counter", "process_time", "monotonic")


def native_results(calls: list[list[str]], fast_clocks: bool) -> list[tuple[str, bool]]:
    """Each call's result, and whether it drew unseeded random numbers.

    Fast clocks make sure that a timing differs between two runs, however coarsely it is printed.
    """
    randomness = Randomness()
    for name in CLOCKS if fast_clocks else ():
        setattr(time, name, _fast(getattr(time, name), 1))
        setattr(time, f"{name}_ns", _fast(getattr(time, f"{name}_ns"), 10**9))
    results = []
    for target, argument in calls:
        begin_step(0)
        result = pkgutil.resolve_name(target)(argument)
        try:
            randomness.require_seeds()
        except Unseeded:
            results.append((result, True))
        else:
            results.append((result, False))
    return results


def _fast(clock: Callable[[], float], second: int) -> Callable[[], float]:
    readings = count(1)
    return lambda: clock() + next(readings) ** 2 * 61 * second
