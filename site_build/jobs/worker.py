"""Runs jobs: one JSON request a line in, one JSON reply a line out.

Each job has a process that has run none of the book's code. On Linux that is a fork of the worker,
which has the libraries loaded. Elsewhere a worker does one job.
"""

import json
import os
import pkgutil
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from site_build.jobs.author_code import describe
from site_build.jobs.importing import import_from_book
from site_build.jobs.libraries import add_book, owner_of
from site_build.jobs.tracing import Tracer, module_files
from site_build.jobs.watchdog import begin_step, end_children_with_us, set_limit

# Once a job has imported one of these, later ones find it loaded. None opens files by itself.
SLOW_TO_IMPORT = (
    *("numpy", "numpy.random", "matplotlib.pyplot", "pandas", "sympy", "networkx"),
    *("scipy.linalg", "scipy.sparse", "scipy.optimize", "scipy.integrate", "scipy.stats"),
)
Reply = dict[str, Any]


def main() -> None:
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    # The book's own print() and input() must not touch the pipes.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    package, seconds = sys.argv[2:]
    set_limit(float(seconds))
    add_book(Path.cwd())
    end_children_with_us()
    loaded: list[str] = []
    for request in requests:
        target, arguments = json.loads(request)
        for library in loaded:
            import_module(library)
        function = pkgutil.resolve_name(target)
        reply = _run(lambda: _reply(package, function, arguments))  # noqa: B023
        loaded = reply.pop("loaded", [])
        with suppress(OSError):  # The build may be gone.
            print(json.dumps(reply), file=replies, flush=True)
        if reply.get("is_last"):
            break
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)  # With whatever the jobs have started.


def _run(job: Callable[[], str]) -> Reply:
    if sys.platform != "linux":
        return dict(json.loads(job()), is_last=True)
    for file in module_files():
        owner_of(file)  # So that each fork need not work it out.
    with tempfile.TemporaryFile() as answer:
        if not (child := os.fork()):
            try:
                answer.write(job().encode())
                answer.flush()
            finally:
                os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        answer.seek(0)
        reply: Reply = json.loads(text) if (text := answer.read()) and not status else {}
    return reply or {"status": status, "is_last": True}


def _reply(package: str, function: Callable[..., Any], arguments: list[Any]) -> str:
    begin_step(0)
    tracer = Tracer(Path.cwd())
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # Processes that the job starts write none either.
    if generator := sys.modules.get("numpy.random"):
        generator.seed()  # Forks would all draw the same numbers.
    import_from_book(tracer, package)
    try:
        with tracer.tracing():
            value = function(*arguments)
        if json.dumps(str(tracer.folder))[1:-1] in json.dumps(value):
            tracer.add("folder:")
        reply = {"value": value, "unseen": tracer.unseen}
    except BaseException as error:
        reply = {"error": describe(error)}
    sys.stderr.flush()
    files = {name: getattr(sys.modules.get(name), "__file__", None) for name in SLOW_TO_IMPORT}
    loaded = [name for name, file in files.items() if file and owner_of(file) == "package"]
    return json.dumps(reply | {"inputs": tracer.inputs, "loaded": loaded})
