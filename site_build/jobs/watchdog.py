"""Ends a job that runs too long, even inside compiled code or with the build gone."""

import faulthandler
import os
import sys

STEP_MARK = "\x1estep "
_limits: list[float] = []


def set_limit(seconds: float) -> None:
    _limits[:] = [seconds]


def begin_step(step: int) -> None:
    """Starts the clock again. The build reads the last step, and the stack, from stderr."""
    for seconds in _limits:
        os.write(2, f"{STEP_MARK}{step}\n".encode())
        faulthandler.dump_traceback_later(seconds, exit=True, file=sys.__stderr__ or 2)


def end_children_with_us() -> None:
    """Windows has no process groups, but closes a job object when its last owner ends."""
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        extended_limits, kill_on_close = 9, 0x2000
        limits = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION.
        limits[4] = kill_on_close
        system = ctypes.WinDLL("kernel32")
        system.CreateJobObjectW.restype = wintypes.HANDLE
        job, this_process = (
            wintypes.HANDLE(system.CreateJobObjectW(None, None)),
            wintypes.HANDLE(-1),
        )
        system.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
        system.AssignProcessToJobObject(job, this_process)
