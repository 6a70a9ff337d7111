"""Evaluates a page's comments so that each result repeats, and depends on no other comment.

Comments share a process, since they share slow results. They are evaluated in both orders, and if
that makes a difference, each in a process of its own.
"""

from collections.abc import Sequence
from math import isclose
from typing import Any

from site_build.jobs.pool import Job, JobFailed, Outcome, Pool

TARGET = "site_build.facts.evaluate:evaluate_checks"
VARIES = (
    "this gives another value on each run; if it draws random numbers, seed them, as in "
    "np.random.default_rng(0) or random_state=0"
)


class Evaluation:
    def __init__(self, pool: Pool, checks: Sequence[tuple[str, str]]) -> None:
        self._pool, self._checks = pool, checks
        self._both = self._start(checks)

    def outcome(self) -> Outcome:
        forward, backward = self._both
        outcome = forward.result()
        try:
            if all(map(_same, outcome.value, reversed(backward.result().value))):
                return outcome
        except JobFailed:
            pass
        alone = [self._start([check]) for check in self._checks]
        return outcome._replace(value=[_repeated(*jobs) for jobs in alone])

    def _start(self, checks: Sequence[tuple[str, str]]) -> tuple[Job, Job]:
        pool, package = self._pool, self._pool.book.code
        return pool.submit(TARGET, package, checks), pool.submit(TARGET, package, checks[::-1], 2)


def _repeated(first: Job, second: Job) -> Any:
    try:
        [one], [other] = first.result().value, second.result().value
    except JobFailed as failure:
        return str(failure)
    return one if _same(one, other) else VARIES


def _same(one: Any, other: Any) -> bool:
    """Each is a comment's expectations, or a message."""
    if isinstance(one, str) or isinstance(other, str):
        return type(one) is type(other)
    return len(one) == len(other) and all(
        a[0] == b[0] or (float in (type(a[0]), type(b[0])) and isclose(a[0], b[0], rel_tol=1e-12))
        for a, b in zip(one, other, strict=True)
    )
