"""Runs a cell's code in the build, and returns what it prints."""

import io
from contextlib import redirect_stderr, redirect_stdout

from site_build.cells.marking import WrongAnswer
from site_build.cells.request import Request
from site_build.cells.running import execute
from site_build.cells.tracebacks import one_line
from site_build.errors import BookError

MOST_OUTPUT = 1_000_000


class _Limited(io.BytesIO):
    def write(self, data: object, /) -> int:
        if self.tell() > MOST_OUTPUT:
            raise BookError(f"the script prints more than {MOST_OUTPUT // 10**6} MB")
        return super().write(data)  # type: ignore[arg-type]


class Captured(io.TextIOWrapper):
    """Somewhere for a script to print. It stops one that prints without end."""

    def __init__(self) -> None:
        self._printed = _Limited()
        super().__init__(self._printed, encoding="utf-8", newline="\n", write_through=True)

    def text(self) -> str:
        return self._printed.getvalue().decode(errors="replace")


def printed_by(request: Request) -> str:
    """What a cell's code prints to both streams. It must end with status 0."""
    stream = Captured()
    status: object = None
    cases: list[str] = []
    try:
        with redirect_stdout(stream), redirect_stderr(stream):
            execute(request, cases)
    except SystemExit as ending:
        status = ending.code
    except (BookError, WrongAnswer) as error:
        raise BookError(": ".join([*cases[-1:], str(error)])) from None
    except Exception as error:
        raise BookError(one_line(error, request)) from None
    text = stream.text()
    if status:
        ending_text = text.strip()[-500:]
        raise BookError(f"{request.file} failed ({status}): {ending_text}".removesuffix(": "))
    return text
