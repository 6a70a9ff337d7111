"""A site is built in a folder of its own, and takes the last one's place only when it is whole."""

import ctypes
import logging
import os
import shutil
import sys
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils import CountHandler

from site_build.errors import log
from site_build.jobs.cache import digest

AT_FDCWD, RENAME_EXCHANGE = -100, 2
MKDOCS_LOG = logging.getLogger("mkdocs")
BUILD_LOG = logging.getLogger("mkdocs.commands.build")


class DraftSite:
    def __init__(self, config: MkDocsConfig) -> None:
        """Until it is closed, MkDocs and its plugins take the draft for the site."""
        self._config, self._site_dir = config, config.site_dir
        self.site = site = Path(config.site_dir).resolve()
        self._lock = FileLock(
            Path(gettempdir(), f"textbook-{digest(str(site), str(Path.home()))}.lock")
        )
        self._lock.acquire()
        # Files are moved, so the draft must be on the same disk.
        # On Windows, `Path.is_mount` needs Python 3.12.
        is_alone = site.exists() and (os.path.ismount(site) or not os.access(site.parent, os.W_OK))
        self._home = (site if is_alone else site.parent) / f".{site.name}.draft"
        self.folder = self._home / "new"
        shutil.rmtree(self._home, ignore_errors=True)  # A build that was killed leaves one.
        self.folder.mkdir(parents=True)
        self._is_first = not site.exists()
        site.mkdir(exist_ok=True)
        self._before = self._stamps()
        config.site_dir = str(self.folder)
        self._warnings = CountHandler(level=logging.WARNING)
        MKDOCS_LOG.addHandler(self._warnings)
        BUILD_LOG.addFilter(self._name_the_site)

    def publish(self) -> bool:
        """As with MkDocs, the site's folder stays, and so do hidden files such as `.git`.

        Under `strict`, a warning holds the draft back, and the result is False.
        """
        self._keep_what_hooks_wrote()
        if self._config.strict and self._warnings.get_counts():
            return False
        # Where it can, a copy stands in while the folder is refilled, so a kill does no harm.
        aside = self._home / "stand-in"
        is_aside = self._home.parent != self.site and self._stand_in(aside)
        self._refill(aside if is_aside else self.site)
        if is_aside:
            _exchange(aside, self.site)
        return True

    def _stamps(self) -> dict[Path, int]:
        stamps: dict[Path, int] = {}
        for folder, inner, names in os.walk(self.site):
            inner[:] = [name for name in inner if not name.startswith(".")]
            stamps |= {path: _changed_at(path) for path in map(Path(folder).joinpath, names)}
        return stamps

    def _keep_what_hooks_wrote(self) -> None:
        """A hook may name `site/` itself. A page that it finds there is the last build's."""
        for path, _ in self._stamps().items() - self._before.items():
            copy = self.folder / path.relative_to(self.site)
            if copy.exists():
                log.warning(
                    "%s was changed in the last site; hooks must use `config.site_dir`", path
                )
            else:
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, copy)

    def _stand_in(self, copy: Path) -> bool:
        def published(folder: str, names: list[str]) -> list[str]:
            return [n for n in names if Path(folder) == self.site and not n.startswith(".")]

        try:
            shutil.copytree(self.folder, copy, symlinks=True, copy_function=os.link)
            shutil.copytree(self.site, copy, True, published, os.link, dirs_exist_ok=True)
        except OSError:
            return False
        return _exchange(copy, self.site)

    def _refill(self, site: Path) -> None:
        old = self._home / "old"
        old.mkdir()
        new = {entry.name for entry in self.folder.iterdir()}
        moves = [(e, old / e.name) for e in site.iterdir() if e.name in new or e.name[0] != "."]
        moves += [(self.folder / name, site / name) for name in new]
        for done, (source, target) in enumerate(moves):
            try:
                source.rename(target)
            except BaseException:  # On Windows, a file that is open cannot be moved.
                for undone_source, undone_target in reversed(moves[:done]):
                    undone_target.rename(undone_source)
                raise

    def close(self) -> None:
        shutil.rmtree(self._home, ignore_errors=True)
        if self._is_first and not any(self.site.iterdir()):
            self.site.rmdir()
        self._lock.release()
        self._config.site_dir = self._site_dir
        MKDOCS_LOG.removeHandler(self._warnings)
        BUILD_LOG.removeFilter(self._name_the_site)

    def _name_the_site(self, record: logging.LogRecord) -> bool:
        record.msg = str(record.msg).replace(str(self.folder), str(self.site))
        return True


def _changed_at(path: Path) -> int:
    status = path.lstat()
    return max(status.st_mtime_ns, status.st_ctime_ns)  # A copy may keep its source's first one.


def _exchange(one: Path, other: Path) -> bool:
    """Swaps two folders in one step, if the system and the disk can."""
    swap = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    return bool(swap and not swap(AT_FDCWD, bytes(one), AT_FDCWD, bytes(other), RENAME_EXCHANGE))
