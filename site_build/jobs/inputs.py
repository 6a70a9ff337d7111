"""The things that a job's result depends on, and their current state."""

import os
import sys
from functools import cache
from pathlib import Path
from stat import S_ISREG

from site_build.cache import digest

GENERATOR = Path(__file__).resolve().parent.parent


def observe(folder: Path, key: str) -> str:
    """The state of an input named `content:PATH`, `listing:PATH` or `exists:PATH`."""
    kind, _, name = key.partition(":")
    path = folder / name
    try:
        if kind == "content":
            return digest(path.read_bytes())
        if kind == "listing":
            return digest(*sorted({entry.name for entry in path.iterdir()} - {"__pycache__"}))
        status = path.stat()
    except OSError:
        return "missing"
    return f"{status.st_size} bytes" if S_ISREG(status.st_mode) else "present"


@cache
def generator_key() -> str:
    """Changes with the generator's own Python source."""
    sources = [*GENERATOR.glob("*.py"), *GENERATOR.glob("*/*.py"), *GENERATOR.glob("kit/*.css")]
    return digest(*(path.read_bytes() for path in sorted(sources)))


def environment_key() -> str:
    """Changes with the interpreter, any installed package's version, or the generator."""
    installed = {
        entry.name
        for folder in sys.path
        if folder.endswith("-packages") and Path(folder).is_dir()
        for entry in os.scandir(folder)
        if entry.name.endswith((".dist-info", ".egg-info"))
    }
    return digest(sys.version, generator_key(), *sorted(installed))
