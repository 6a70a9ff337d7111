"""Records what a job reads, and makes every job import the book's code afresh."""

import os
import site
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import invalidate_caches, machinery
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from site_build.errors import BookError
from site_build.jobs.inputs import GENERATOR, observe

LIBRARIES = tuple(
    str(Path(folder).resolve()) + os.sep
    for folder in [
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        str(GENERATOR),
        "/proc",
        "/sys",
        "/dev",
    ]
)
# A job's own temporary folders are no input.
SCRATCH_PREFIX = "textbook-scratch-"
# After one of these, a result may depend on things that cannot be seen from here.
UNTRACEABLE = {"subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "socket.connect"}


@lru_cache(maxsize=8192)
def is_library(path: str) -> bool:
    return (os.path.realpath(path) + os.sep).startswith(LIBRARIES)


class Tracer:
    """There is one in a worker: audit hooks cannot be removed."""

    def __init__(self, folder: Path, package: str) -> None:
        self.folder, self.package = folder, package
        self.inputs: dict[str, str] = {}
        self.repeatable = True
        self._active = False
        self._install()

    @contextmanager
    def tracing(self) -> Iterator[None]:
        self.inputs, self.repeatable = {}, True
        path = list(sys.path)
        invalidate_caches()
        self._active = True
        try:
            yield
        finally:
            self._active = False
            os.chdir(self.folder)
            forget_authors_modules()
            sys.path[:] = path

    def note(self, kind: str, path: object) -> None:
        if not self._active or not isinstance(path, str | bytes | os.PathLike):
            return
        self._active = False  # Looking at the file must not count as the job's reading it.
        try:
            full = Path(os.fsdecode(path)).absolute()
            if not is_library(str(full)) and SCRATCH_PREFIX not in str(full):
                inside = full.is_relative_to(self.folder)
                key = f"{kind}:{(full.relative_to(self.folder) if inside else full).as_posix()}"
                if key not in self.inputs:
                    self.inputs[key] = observe(self.folder, key)
        finally:
            self._active = True

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self._active:
            return
        if event == "sqlite3.connect" or (event == "open" and not arguments[2] & os.O_WRONLY):
            self.note("content", arguments[0])
        elif event in ("os.listdir", "os.scandir"):
            if "importlib" not in sys._getframe(1).f_code.co_filename:
                self.note("listing", arguments[0] or ".")
        elif event in UNTRACEABLE:
            self.repeatable = False

    def _install(self) -> None:
        tracer, real_stat = self, os.stat

        # Python has no audit event for asking whether a file exists.
        def stat(path: Any, **options: Any) -> os.stat_result:
            tracer.note("exists", path)
            return real_stat(path, **options)

        class Finder(machinery.FileFinder):
            def find_spec(self, name: str, target: ModuleType | None = None) -> Any:
                if name not in sys.stdlib_module_names:
                    stem = Path(self.path, name.rpartition(".")[2])
                    tracer.note("exists", f"{stem}.py")
                    tracer.note("exists", stem / "__init__.py")
                return super().find_spec(name, target)

        def finder_for(path: str) -> Finder:
            if is_library(path) or not Path(path).is_dir():
                raise ImportError(path)
            extensions = (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES)
            return Finder(path, extensions, (_FreshLoader, machinery.SOURCE_SUFFIXES))

        class BookFirst:
            """Without __init__.py, the book's package would lose to an installed namesake."""

            @staticmethod
            def find_spec(name: str, *_: object) -> machinery.ModuleSpec | None:
                if name != tracer.package:
                    return None
                if spec := machinery.PathFinder.find_spec(name, [str(tracer.folder)]):
                    if spec.origin is None:
                        spec.submodule_search_locations = [str(tracer.folder / name)]
                    return spec
                raise BookError(f"there is no folder {name}/ beside mkdocs.yml")

        tempfile.gettempdir()  # Its first call writes a file with a random name.
        sys.meta_path.insert(0, BookFirst)
        os.stat = stat
        sys.addaudithook(self._audit)
        sys.path_hooks.insert(0, finder_for)
        sys.path_importer_cache.clear()
        sys.path.insert(0, str(self.folder))


class _FreshLoader(machinery.SourceFileLoader):
    """Ignores .pyc files, which trust size and time, and writes none into the book."""

    def get_code(self, fullname: str) -> CodeType:
        return _compiled(self.get_data(self.path), self.path)


@lru_cache(maxsize=1024)
def _compiled(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


def forget_authors_modules() -> None:
    for name in [name for name, module in list(sys.modules.items()) if _is_authors(module)]:
        del sys.modules[name]


def _is_authors(module: ModuleType) -> bool:
    attributes = getattr(module, "__dict__", {})
    folders = attributes.get("__path__") or ()
    folders = getattr(folders, "_path", folders)  # Iterating a namespace path imports its parent.
    place = attributes.get("__file__") or next(iter(folders), None)
    return isinstance(place, str) and not is_library(place)
