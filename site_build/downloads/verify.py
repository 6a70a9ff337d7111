"""Shows that an assembled script, alone in an empty folder, behaves like its source."""

import runpy
import tempfile
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from itertools import zip_longest
from pathlib import Path
from unittest.mock import patch

from site_build.cells.output import Captured
from site_build.cells.splicing import forget_package
from site_build.downloads.assemble import assemble_script
from site_build.errors import BookError
from site_build.jobs.tracing import SCRATCH_PREFIX


def verified_script(module: str) -> str:
    """The job that assembles a download. A script that never prints the same twice is trusted."""
    source = assemble_script(module)
    name = f"{module.rpartition('.')[2]}.py"

    def original() -> list[str]:
        forget_package(module.partition(".")[0])
        return _behaviour(
            lambda: runpy.run_module(module, run_name="__main__", alter_sys=True), name
        )

    # Whatever a script writes must not land in the book.
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX) as scratch, chdir(scratch):
        expected = original()
        Path(name).write_text(source, encoding="utf-8")
        found = _behaviour(lambda: runpy.run_path(name, run_name="__main__"), name)
        if found != expected and expected == original():
            ours, theirs = next(p for p in zip_longest(found, expected) if p[0] != p[1])
            raise BookError(
                f"as one file it gives {ours!r}, where the source gives {theirs!r}. A download "
                "holds only the definitions that it names: no data files, and nothing that an "
                "unused definition does on import"
            )
    return source


def _behaviour(run: Callable[[], object], name: str) -> list[str]:
    """The lines that a script prints, and then how it ends."""
    printed, unread = Captured(), Captured()
    ending = "status 0"
    try:
        with patch("sys.argv", [name]), redirect_stdout(printed), redirect_stderr(unread):
            run()
    except SystemExit as stop:
        ending = f"status {stop.code or 0}"
    except EOFError:
        ending = "a wait for input"
    except BookError:
        raise
    except Exception as error:
        raise BookError(
            f"alone in an empty folder, this script fails with {type(error).__name__}: {error}"
        ) from None
    return [*printed.text().splitlines(), ending]
