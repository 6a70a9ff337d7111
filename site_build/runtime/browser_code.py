"""Gathers what a book's live parts need in the browser, and packs it with the runtime."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from importlib.metadata import distributions
from pathlib import Path

from packaging.version import Version

from site_build.errors import BookError
from site_build.jobs.inputs import GENERATOR
from site_build.jobs.pool import Pool
from site_build.runtime.compare import differences
from site_build.runtime.pack import Runtime, pack_runtime
from site_build.runtime.probes import Probe

LARGEST_CODE = 50_000_000
KIT_CODE = ("__init__.py", "kit/*.py")
ANSWER_MODULES = ("__init__", "judge", "labels", "precision", "sums", "tokens")
WIDGET_CODE = (*KIT_CODE, *(f"questions/{name}.py" for name in ANSWER_MODULES))
CELL_MODULES = (
    *("__init__", "former", "lines", "marking", "request"),
    *("running", "serve", "splicing", "tracebacks"),
)
CELL_CODE = (
    *WIDGET_CODE,
    *(f"cells/{name}.py" for name in CELL_MODULES),
    *("source/__init__.py", "source/scopes.py"),
)


class BrowserCode:
    def __init__(self, pool: Pool, own: Sequence[str] = WIDGET_CODE) -> None:
        """`own` matches the generator's files that go too."""
        self._pool, self._own = pool, own
        self._modules: set[str] = set()
        self._files: set[str] = set()
        self._made: dict[str, bytes] = {}
        self.code: dict[str, bytes] = {}  # What `pack` sent to the browser.
        self._probes: list[Probe] = []
        self._complaints: dict[str, list[Callable[[str], None]]] = {}

    def need(self, modules: Iterable[str], files: Iterable[str]) -> None:
        """Ship these modules, all that they import, and the files that they were seen to read."""
        self._modules.update(modules)
        self._files.update(files)

    def ship(self, files: Mapping[str, str]) -> None:
        """Ship these texts, which the build made, under these relative paths."""
        self._made |= {name: text.encode() for name, text in files.items()}

    def try_in_browser(
        self, label: str, calls: Iterable[list[str]], complain: Callable[[str], None]
    ) -> None:
        """Try these calls in Pyodide. What they import is what readers fetch at the start.

        A call is a target, an argument and perhaps the digest of the result that the page shows.
        """
        self._probes += [Probe(label, *call) for call in calls]
        self._complaints.setdefault(label, []).append(complain)

    @property
    def is_needed(self) -> bool:
        return bool(self._probes)

    def pack(self, *, code_only: bool = False) -> Runtime | None:
        """With `code_only`, the interpreter and the libraries must come from another runtime."""
        if not self.is_needed:
            return None
        book = self._pool.book
        _require_same_versions(book.packages)
        probes = list(dict.fromkeys(self._probes))
        compare = partial(differences, self._pool)
        self.code = self._code()
        runtime = pack_runtime(self.code, probes, book.packages, book.folder, code_only, compare)
        failures = {label: _cannot_run(cause) for label, cause in runtime.failures.items()}
        for label, message in (runtime.differences | failures).items():
            for complain in self._complaints[label]:
                complain(message)
        return runtime

    def _code(self) -> dict[str, bytes]:
        book = self._pool.book
        target = "site_build.source.modules:import_closure"
        imported = self._pool.run_now(target, sorted(self._modules)).value
        # A file that live code reads is published if it lies in the code package or is `data`.
        named = set(book.data_files())
        read = {n for n in self._files if n.startswith(f"{book.code}/") or n in named}
        inside = (n for n in read if ".." not in Path(n).parts and not Path(n).is_absolute())
        names = sorted({*imported, *inside, *book.published_files()})
        paths = {name: book.folder / name for name in names}
        if sum(path.stat().st_size for path in paths.values()) > LARGEST_CODE:
            largest = max(paths, key=lambda name: paths[name].stat().st_size)
            raise BookError(
                f"the code and data for the browser exceed {LARGEST_CODE // 10**6} MB; "
                f"the largest file is {largest}"
            )
        for path in sorted(path for pattern in self._own for path in GENERATOR.glob(pattern)):
            paths[path.relative_to(GENERATOR.parent).as_posix()] = path
        return {name: path.read_bytes() for name, path in paths.items()} | self._made


def _cannot_run(cause: str) -> str:
    message = f"this cannot run in the browser: {cause}"
    if "ModuleNotFoundError" in cause:
        return f"{message}; name its package under `packages`"
    if "FileNotFoundError" in cause:
        return f"{message}; to send readers a file of the book, name it under `publish`"
    return message


def _require_same_versions(packages: Sequence[str]) -> None:
    """First views come from the installed version, and live replies from the pinned one."""
    for package in packages:
        pin = re.fullmatch(r"([\w.-]+)(?:\[.*\])? *== *([\w.+]+)", package)
        installed = next(iter(distributions(name=pin[1])), None) if pin else None
        if pin and installed and Version(installed.version) != Version(pin[2]):
            raise BookError(
                f"packages: the browser would get {package}, but {installed.version} is "
                "installed here; install the same version, or change the pin"
            )
