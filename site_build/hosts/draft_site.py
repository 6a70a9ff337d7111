"""A site is built in a folder of its own, and takes the last one's place only when it is whole."""

import logging
import os
import shutil
from pathlib import Path

from filelock import FileLock

from site_build.cache import cache_root, digest

BUILD_LOG = logging.getLogger("mkdocs.commands.build")


class DraftSite:
    def __init__(self, site: Path) -> None:
        self.site = site = site.resolve()
        self._lock = FileLock(cache_root() / f"site-{digest(str(site))}.lock")
        self._lock.acquire()
        # Files are moved, so the draft must be on the same disk.
        is_alone = site.exists() and (site.is_mount() or not os.access(site.parent, os.W_OK))
        self._home = (site if is_alone else site.parent) / f".{site.name}.draft"
        self.folder = self._home / "new"
        shutil.rmtree(self._home, ignore_errors=True)  # A build that was killed leaves one.
        self.folder.mkdir(parents=True)
        BUILD_LOG.addFilter(self._name_the_site)

    def publish(self) -> None:
        """As with MkDocs, the site's folder stays, and so do hidden files such as `.git`."""
        old = self._home / "old"
        old.mkdir()
        self.site.mkdir(exist_ok=True)
        new = {entry.name for entry in self.folder.iterdir()}
        for entry in [*self.site.iterdir()]:
            if entry.name in new or not entry.name.startswith("."):
                entry.rename(old / entry.name)
        for name in new:
            (self.folder / name).rename(self.site / name)

    def close(self) -> None:
        shutil.rmtree(self._home, ignore_errors=True)
        self._lock.release()
        BUILD_LOG.removeFilter(self._name_the_site)

    def _name_the_site(self, record: logging.LogRecord) -> bool:
        record.msg = str(record.msg).replace(str(self.folder), str(self.site))
        return True
