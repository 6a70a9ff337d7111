"""Ends a worker whose job runs too long, even inside compiled code or with its parent gone."""

import faulthandler
import os
import sys

STEP_MARK = "\x1estep "
TIMEOUT_VARIABLE = "TEXTBOOK_JOB_TIMEOUT"


def begin_step(step: int) -> None:
    """Starts the clock again. The parent reads the last step, and the stack, from stderr."""
    if seconds := os.environ.get(TIMEOUT_VARIABLE):
        os.write(2, f"{STEP_MARK}{step}\n".encode())
        faulthandler.dump_traceback_later(float(seconds), exit=True, file=sys.__stderr__ or 2)


def rest() -> None:
    faulthandler.cancel_dump_traceback_later()
