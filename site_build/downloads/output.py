"""The job that runs an assembled script and returns what it prints."""

import runpy
from contextlib import redirect_stderr, redirect_stdout, suppress
from unittest.mock import patch

from site_build.cells.output import Captured, printed_by
from site_build.cells.request import Request
from site_build.downloads.assemble import assemble_script
from site_build.errors import BookError


def script_output(module: str, arguments: list[str], file: str) -> dict[str, object]:
    package, *folders, _ = module.split(".")
    request = Request(package, assemble_script(module), file, arguments, folder="/".join(folders))
    try:
        return {"request": request._asdict(), "output": printed_by(request)}
    except BookError:
        # Its lines are those of the assembled script. The source fails at a line that is real.
        with (
            patch("sys.argv", [request.file, *arguments]),
            suppress(SystemExit, EOFError),
            redirect_stdout(Captured()),
            redirect_stderr(Captured()),
        ):
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        raise
