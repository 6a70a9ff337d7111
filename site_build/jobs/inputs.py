"""The things that a job's result depends on, and their current state."""

import os
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from stat import S_ISREG

from site_build.jobs.cache import digest, recall, remember

GENERATOR = Path(__file__).resolve().parent.parent
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "svg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
# Python and compiled libraries read these before or beneath any tracing.
READ_UNSEEN = (
    *("PYTHON", "LANG", "LC_", "TZ", "LD_", "DYLD_", "NPY_", "NUMPY_", "OPENBLAS_", "MKL_", "OMP_"),
    *("MPL", "MATPLOTLIB", "PANDAS_", "SCIPY_", "SYMPY_", "NETWORKX_"),
)
HARMLESS = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
# A widget may ask for a download at any depth of its own code, so this setting cannot travel as an
# argument. As a variable, it is an input of just those jobs that read it.
TYPE_HINTS = "TEXTBOOK_TYPE_HINTS"


def job_environment(type_hints: bool = True) -> dict[str, str]:
    return os.environ | SETTINGS | {TYPE_HINTS: str(type_hints)}


class Observer:
    """Gives the state of an input named `KIND:NAME`. A path is relative to the book."""

    def __init__(self, folder: Path, environment: Mapping[str, str]) -> None:
        self._folder, self._environment = folder, environment
        self._states: dict[str, str] = {}
        self._stamps: dict[str, str] = {}

    def state(self, key: str) -> str:
        """As it was when it was first asked for."""
        if key not in self._states:
            kind, _, name = key.partition(":")
            try:
                self._states[key] = self._observe(kind, name)
            except (OSError, ValueError):
                self._states[key] = "missing"
        return self._states[key]

    def _observe(self, kind: str, name: str) -> str:
        match kind:
            case "variable":  # A digest, since a value may be a secret.
                return digest(self._environment[name]) if name in self._environment else "missing"
            case "variables":
                return digest(*map("=".join, sorted(self._environment.items())))
            case "folder":
                return str(self._folder)
            case "installed":
                files = recall("installed", name)
                return "missing" if files is None else digest(*map(self._stamp, files))
        return _path_state(kind, self._folder / name)

    def _stamp(self, file: str) -> str:
        if file not in self._stamps:
            self._stamps[file] = _stamp(file)
        return self._stamps[file]


def installed_key(files: Iterable[str]) -> str:
    """One input for the hundreds of library files that a job uses. Jobs share the list."""
    listed = sorted(files)
    if recall("installed", name := digest(*listed)) is None:
        remember("installed", name, listed)
    return f"installed:{name}"


def _path_state(kind: str, path: Path) -> str:
    if kind == "content":
        return digest(path.read_bytes()) if path.is_file() else "missing"
    if kind == "listing":
        entries = (entry for entry in os.scandir(path) if entry.name != "__pycache__")
        return digest(
            *sorted(f"{e.name} {e.is_dir()} {e.is_file()} {e.is_symlink()}" for e in entries)
        )
    if kind == "access":
        return str([os.access(path, mode) for mode in (os.F_OK, os.R_OK, os.W_OK, os.X_OK)])
    if kind == "link":
        return str(path.readlink()) if path.is_symlink() else _path_state("exists", path)
    status = path.stat()
    return f"{status.st_size} bytes" if S_ISREG(status.st_mode) else "present"


def _stamp(file: str) -> str:
    """No installer can keep a file's change time, so this needs none of its content."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return "missing"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


@cache
def generator_key() -> str:
    """Changes with the generator's own Python source."""
    sources = [*GENERATOR.glob("*.py"), *GENERATOR.glob("*/*.py")]
    return digest(*(path.read_bytes() for path in sorted(sources)))


def environment_key() -> str:
    """Changes with the interpreter, its settings, what can be imported, or the generator."""
    installed = [
        f"{entry.name} {_stamp(entry.path) if entry.name.endswith('.pth') else ''}"
        for folder in sys.path
        if folder.endswith("-packages") and Path(folder).is_dir()
        for entry in os.scandir(folder)
        if entry.name != "__pycache__"
    ]
    variables = [
        f"{name}={value}"
        for name, value in job_environment().items()
        if name.startswith(READ_UNSEEN) and name not in HARMLESS
    ]
    return digest(sys.version, sys.prefix, generator_key(), *sorted(installed), *sorted(variables))
