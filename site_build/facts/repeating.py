"""Evaluates a page's comments so that each result repeats, and depends on no other comment.

Comments share a process, since they share slow results. They are evaluated in both orders, and if
that makes a difference, each in a process of its own.
"""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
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
        self._forward = self._submit(checks, 1)
        # Not side by side, since a fact may save a file and read it back.
        self._backward: Future[Job] = Future()
        self._forward.add_done_callback(self._start_backward)

    def outcome(self) -> Outcome:
        outcome = self._forward.result()
        with suppress(JobFailed):
            if all(map(_same, outcome.value, reversed(self._backward.result().result().value))):
                return outcome
        return outcome._replace(value=[self._alone(check) for check in self._checks])

    def _start_backward(self, forward: Job) -> None:
        if not (forward.cancelled() or forward.exception()):
            try:
                self._backward.set_result(self._submit(self._checks[::-1], 2))
            except Exception as error:  # The build may be ending.
                self._backward.set_exception(error)

    def _alone(self, check: tuple[str, str]) -> Any:
        try:
            [one], [other] = (self._submit([check], run).result().value for run in (3, 4))
        except JobFailed as failure:
            return str(failure)
        return one if _same(one, other) else VARIES

    def _submit(self, checks: Sequence[tuple[str, str]], run: int) -> Job:
        return self._pool.submit(TARGET, self._pool.book.code, checks, run)


def _same(one: Any, other: Any) -> bool:
    """Each is a comment's expectations, or a message."""
    if isinstance(one, str) or isinstance(other, str):
        return type(one) is type(other)
    return len(one) == len(other) and all(
        a[0] == b[0] or (float in (type(a[0]), type(b[0])) and isclose(a[0], b[0], rel_tol=1e-12))
        for a, b in zip(one, other, strict=True)
    )
