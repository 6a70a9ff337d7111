"""The parent's handle on one worker process."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from site_build.book import Book
from site_build.jobs.inputs import GENERATOR, job_environment
from site_build.jobs.watchdog import STEP_MARK

# The worker must run this very copy of the generator, whatever else is on its path.
START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import site_build; del sys.path[0]; "
    "from site_build.jobs.worker import main; main()"
)


class WorkerProcess:
    def __init__(self, book: Book) -> None:
        self._book = book
        self.is_spent = False
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", START, GENERATOR.parent, book.code, str(book.timeout)],
            cwd=book.folder,
            env=job_environment(book.type_hints),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            start_new_session=True,  # So that what a job starts can be ended with it.
        )

    def run(self, request: str) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):  # A dead pipe is EINVAL on Windows, and EPIPE elsewhere.
            self._process.stdin.write(request.encode() + b"\n")
            self._process.stdin.flush()
        line = self._process.stdout.readline()
        reply: dict[str, Any] = json.loads(line) if line.endswith(b"\n") else {"is_last": True}
        if reply.get("is_last"):
            self._end()
        return reply if "inputs" in reply else self._post_mortem(reply.get("status"))

    def close(self) -> None:
        self._end()
        self._log.close()
        with suppress(OSError), self._process:
            pass

    def _end(self) -> None:
        if not self.is_spent:
            self.is_spent = True
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)

    def _post_mortem(self, status: int | None) -> dict[str, Any]:
        status = self._process.wait() if status is None else status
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
