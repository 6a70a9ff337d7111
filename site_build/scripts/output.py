"""The job that runs an assembled script and returns what it prints."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import ModuleType
from unittest.mock import patch

from site_build.errors import BookError
from site_build.scripts.assemble import assemble_script

MOST_OUTPUT = 1_000_000


class _Limited(io.BytesIO):
    def write(self, data: object, /) -> int:
        if self.tell() > MOST_OUTPUT:
            raise BookError(f"the script prints more than {MOST_OUTPUT // 10**6} MB")
        return super().write(data)  # type: ignore[arg-type]


def script_output(module: str, arguments: list[str]) -> str:
    return printed_by(assemble_script(module), f"{module.rpartition('.')[2]}.py", arguments)


def printed_by(source: str, name: str, arguments: list[str]) -> str:
    """What a script prints to both streams. It must end with status 0."""
    printed = _Limited()
    stream = io.TextIOWrapper(printed, encoding="utf-8", newline="\n", write_through=True)
    main = ModuleType("__main__")
    main.__file__ = name
    real_main, sys.modules["__main__"] = sys.modules["__main__"], main
    status: object = None
    try:
        with (
            patch("sys.argv", [name, *arguments]),
            redirect_stdout(stream),
            redirect_stderr(stream),
        ):
            exec(compile(source, f"<{name}>", "exec", dont_inherit=True), vars(main))
    except SystemExit as ending:
        status = ending.code
    finally:
        sys.modules["__main__"] = real_main
    text = printed.getvalue().decode(errors="replace")
    if status:
        raise BookError(f"{name} failed ({status}): {text.strip()[-500:]}".removesuffix(": "))
    return text
