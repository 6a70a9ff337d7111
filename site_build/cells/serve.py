"""The two calls that reach Pyodide: a reader's run, and the build's trial of the same code."""

import io
import json
import sys
from contextlib import redirect_stdout, suppress

from site_build.cells.marking import WrongAnswer
from site_build.cells.request import Request
from site_build.cells.running import execute
from site_build.cells.tracebacks import early_exit, report
from site_build.kit.numerals import counted


def run(argument: str) -> str:
    """Prints as the code prints, and then says how it ended."""
    request = Request(**json.loads(argument))
    cases: list[str] = []
    ending: dict[str, object] = {"outcome": "failed"}
    _open_streams()
    try:
        execute(request, cases)
    except WrongAnswer as wrong:
        ending |= {"status": "Not yet.", "explanation": str(wrong)}
    except BaseException as error:
        ending |= _stopped_by(error, request)
    else:
        passed = f"Correct: {counted(len(cases), 'check')} passed."
        ending = {"outcome": "passed", "status": passed} if cases else _finished()
    finally:
        _open_streams()
    failed = len(cases) - 1 if ending["outcome"] == "failed" else None
    ending["cases"] = [{"name": name, "passed": n != failed} for n, name in enumerate(cases)]
    return json.dumps(ending)


def trial(argument: str) -> str:
    """Raises unless the code runs to its end, or may refuse to for want of arguments or input.

    It gives what the code printed.
    """
    fields, may_refuse = json.loads(argument)
    printed = io.BytesIO()
    stream = io.TextIOWrapper(printed, "utf-8", newline="\n", write_through=True)
    try:
        with redirect_stdout(stream):
            execute(Request(**fields), [])
    except SystemExit as ending:
        if ending.code and not may_refuse:
            raise
    except EOFError:
        if not may_refuse:
            raise
    return "" if printed.closed else printed.getvalue().decode(errors="replace")


def _finished(status: str = "Finished.") -> dict[str, object]:
    return {"outcome": "finished", "status": status}


def _stopped_by(error: BaseException, request: Request) -> dict[str, object]:
    if isinstance(error, SystemExit):
        if request.exercise:
            return {"status": "Not yet.", "explanation": "The code exits before the checks end."}
        if not error.code:
            if line := early_exit(error, request):
                return _finished(f"Exited at line {line}, before the code below it.")
            return _finished()
        if isinstance(error.code, int):
            return {"status": f"Exited with status {error.code}."}
        return {"status": "Exited with status 1.", "traceback": f"{error.code}\n"}
    # WebAssembly never gives memory back, so only a new Python can.
    spent = isinstance(error, MemoryError)
    try:
        traceback, line = report(error, request)
    except MemoryError:
        traceback, line = "MemoryError\n", None
    cause = "Python ran out of memory" if spent else type(error).__name__
    status = f"{cause} at line {line}." if line else f"{cause}."
    return {"status": status, "traceback": traceback, "line": line, "restart": spent}


def _open_streams() -> None:
    """Flushes both streams and makes new ones, since code may close or replace them.

    They hold nothing back, since Stop gives Python no chance to flush.
    """
    for number, name in enumerate(("stdout", "stderr"), 1):
        with suppress(Exception):
            getattr(sys, name).flush()
        file = io.FileIO(number, "w", closefd=False)
        stream = io.TextIOWrapper(file, "utf-8", "backslashreplace", write_through=True)
        setattr(sys, name, stream)
