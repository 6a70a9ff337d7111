"""A child process that runs jobs: one JSON request a line in, one JSON reply a line out."""

import json
import os
import pkgutil
import sys
from pathlib import Path
from typing import Any

from site_build.jobs.author_code import describe
from site_build.jobs.tracing import Tracer
from site_build.jobs.watchdog import begin_step, rest


def main() -> None:
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    # The book's own print() and input() must not touch the pipes.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    tracer = Tracer(Path.cwd(), sys.argv[2])
    for request in requests:
        print(_reply(tracer, *json.loads(request)), file=replies, flush=True)


def _reply(tracer: Tracer, target: str, arguments: list[Any]) -> str:
    function = pkgutil.resolve_name(target)
    begin_step(0)
    try:
        with tracer.tracing():
            value = function(*arguments)
        return json.dumps({"value": value, "inputs": tracer.inputs, "keep": tracer.repeatable})
    except (Exception, SystemExit) as error:
        return json.dumps({"error": describe(error), "inputs": tracer.inputs})
    finally:
        rest()
        sys.stderr.flush()
