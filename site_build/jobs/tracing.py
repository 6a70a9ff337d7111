"""Records all that a job reads, or that it may have read something unseen."""

import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any

from site_build.jobs import unseen
from site_build.jobs.inputs import Observer, installed_key
from site_build.jobs.libraries import is_library, owner_of

# A job's own temporary folders are no input.
SCRATCH_PREFIX = "textbook-scratch-"
# Python has no audit event for these. On Windows, those of `os.path` do not go through `os.stat`.
ASKING = [
    (os, "exists", ["stat"]),
    (os, "link", ["lstat", "readlink"]),
    (os, "access", ["access"]),
    (os.path, "exists", ["exists", "isfile", "isdir", "getsize"]),
    (os.path, "link", ["lexists", "islink"]),
]


class Tracer:
    """A process has one, for one job: audit hooks cannot be removed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.inputs: dict[str, str] = {}
        self.unseen = ""  # What the job did that may have other inputs.
        self._observer = Observer(folder, dict(os.environ))
        self._installed = {file for file in module_files() if owner_of(file) != "python"}
        self._thread = threading.local()
        self._active = False

    @contextmanager
    def tracing(self) -> Iterator[None]:
        tempfile.gettempdir()  # Its first call writes a file with a random name.
        self._install()
        self._active = True
        try:
            yield
        finally:
            self._active = False
            self._installed.update(file for file in module_files() if owner_of(file) == "package")
            self.add(installed_key(self._installed))

    def add(self, key: str) -> None:
        self.inputs[key] = self._observer.state(key)

    def is_library(self, path: str) -> bool:
        with self._looking():
            return is_library(path)

    def note(self, kind: str, path: object) -> None:
        with self._looking() as is_job:
            if is_job and isinstance(path, str | bytes | os.PathLike):
                with suppress(ValueError, OSError):  # The job will meet the same error.
                    self._note_path(kind, Path(os.fsdecode(path)).absolute())

    @contextmanager
    def _looking(self) -> Iterator[bool]:
        """Whether the job is acting. What we do meanwhile, in this thread, does not count."""
        was_looking = getattr(self._thread, "is_looking", False)
        self._thread.is_looking = True
        try:
            yield self._active and not was_looking
        finally:
            self._thread.is_looking = was_looking

    def _note_path(self, kind: str, path: Path) -> None:
        owner = owner_of(str(path))
        if owner == "package" and kind == "content" and path.parent.name != "__pycache__":
            self._installed.add(str(path))
        if owner != "author" or SCRATCH_PREFIX in str(path) or path.name == Path(os.devnull).name:
            return
        if kind == "content" and path.exists() and not (path.is_file() or path.is_dir()):
            self._cannot_see(f"reads {path}, which is no file")
        elif path.is_relative_to(self.folder):
            self.add(f"{kind}:{path.relative_to(self.folder).as_posix()}")
        else:
            # It may have been named from the book, and then a copy of the book has another.
            self.add(f"{kind}:{path.as_posix()}")
            self.add(f"{kind}:{Path(os.path.relpath(path, self.folder)).as_posix()}")

    def _cannot_see(self, what: str) -> None:
        if self._active:
            self.unseen = self.unseen or what

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            if not arguments[2] & os.O_WRONLY:
                self.note("content", arguments[0])
        elif event in ("os.listdir", "os.scandir"):
            caller = sys._getframe(1).f_globals.get("__name__", "")
            if isinstance(arguments[0], int) and caller != "shutil":
                self._cannot_see("lists a folder by its descriptor")
            elif not caller.endswith(("importlib._bootstrap_external", "importlib_external")):
                self.note("listing", arguments[0] or ".")
        elif event == "compile":
            self._note_source(*arguments)
        elif what := unseen.in_event(event, arguments):
            self._cannot_see(what)

    def _note_source(self, source: object, file: object) -> None:
        with self._looking() as is_job:
            if is_job and isinstance(source, str | bytes) and owner_of(str(file)) == "author":
                text = source if isinstance(source, str) else source.decode(errors="replace")
                if what := unseen.in_source(text):
                    self._cannot_see(f"{what} (in {Path(str(file)).name})")

    def _note_variable(self, name: object = None) -> None:
        with self._looking() as is_job:
            if is_job and name is None:
                self.add("variables:")
            elif is_job and isinstance(name, str | bytes):
                text = os.fsdecode(name)
                self.add(f"variable:{text.upper() if os.name == 'nt' else text}")

    def _install(self) -> None:
        for module, kind, names in ASKING:
            for name in names:
                self._watch_path(module, name, kind)
        variables = type(os.environ)
        _before(variables, "__getitem__", lambda _, name: self._note_variable(name))
        _before(variables, "__iter__", lambda _: self._note_variable())
        _before(variables, "__len__", lambda _: self._note_variable())
        if os.name == "posix":  # `multiprocessing` starts its processes with no event.
            import _posixsubprocess

            _before(_posixsubprocess, "fork_exec", lambda *_: self._cannot_see("starts a process"))
        else:  # There, a link is resolved with no call that is watched.
            _before(os.path, "realpath", lambda path, **_: self._note_links(path))
        sys.addaudithook(self._audit)

    def _note_links(self, path: str) -> None:
        for part in (Path(path), *Path(path).parents):
            self.note("link", part)

    def _watch_path(self, module: object, name: str, kind: str) -> None:
        def note(*arguments: object, **options: object) -> None:
            if options.get("dir_fd") is None:
                is_link = options.get("follow_symlinks") is False
                self.note("link" if is_link else kind, [*arguments, *options.values()][0])

        _before(module, name, note)


def module_files() -> list[str]:
    files = (getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()])
    return [file for file in files if isinstance(file, str)]


def _before(owner: object, name: str, note: Callable[..., object]) -> None:
    real = getattr(owner, name)

    @wraps(real)
    def watched(*arguments: Any, **options: Any) -> Any:
        note(*arguments, **options)
        return real(*arguments, **options)

    setattr(owner, name, watched)
    for abilities in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        if real in abilities:
            abilities.add(watched)
