"""The parent's handle on one worker process."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from site_build.book import Book
from site_build.jobs.inputs import GENERATOR
from site_build.jobs.watchdog import STEP_MARK, TIMEOUT_VARIABLE

# The worker must run this very copy of the generator, whatever else is on its path.
START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import site_build; del sys.path[0]; "
    "from site_build.jobs.worker import main; main()"
)
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "svg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}


class WorkerProcess:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", START, GENERATOR.parent, book.code],
            cwd=book.folder,
            env=os.environ | SETTINGS | {TIMEOUT_VARIABLE: str(book.timeout)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, request: str) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(request.encode() + b"\n")
            self._process.stdin.flush()
        line = self._process.stdout.readline()
        reply: dict[str, Any] = json.loads(line) if line.endswith(b"\n") else self._post_mortem()
        return reply

    def close(self) -> None:
        self._process.kill()
        with suppress(BrokenPipeError), self._process, self._log:
            pass

    def _post_mortem(self) -> dict[str, Any]:
        status = self._process.wait()
        self._log.seek(0)
        _, marked, log = self._log.read().decode(errors="replace").rpartition(STEP_MARK)
        step, _, log = log.partition("\n") if marked else ("0", "", log)
        if "Timeout (" not in log:
            cause = f"Python ended with status {status}. {log.strip()[-500:]}".strip()
            return {"error": cause, "step": int(step), "inputs": {}}
        frames = re.findall(r'File "(.+)", line (\d+)', log)
        code = self._book.folder / self._book.code
        own = [(Path(file), line) for file, line in frames if Path(file).is_relative_to(code)]
        where = f" in {self._book.relative(own[0][0])}:{own[0][1]}" if own else ""
        cause = (
            f"stopped after {self._book.timeout:g} seconds{where}; "
            "if it really needs longer, raise the plugin's `timeout`"
        )
        return {"error": cause, "step": int(step), "inputs": {}}
