"""Tells the book's own files from those of Python, its packages and the generator."""

import os
import site
import sys
import sysconfig
from functools import lru_cache
from pathlib import Path

from site_build.jobs.inputs import GENERATOR

_FOLDERS: dict[str, list[str]] = {
    "python": [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"), str(GENERATOR)],
    "package": [
        *(sysconfig.get_path(name) for name in ("purelib", "platlib")),
        *(folder for folder in site.getsitepackages() if folder.endswith("-packages")),
        site.getusersitepackages(),
        # Such as a folder that `pip install --target` has filled.
        *(folder for folder in sys.path if folder and any(Path(folder).glob("*.dist-info"))),
    ],
}
# The deepest folder around a file decides, so a book may lie in a library, or hold one.
_OWNERS = {
    os.path.normcase(Path(folder).resolve()) + os.sep: owner
    for owner, folders in _FOLDERS.items()
    for folder in folders
}


def add_book(folder: Path) -> None:
    _OWNERS[os.path.normcase(folder.resolve()).rstrip(os.sep) + os.sep] = "author"
    owner_of.cache_clear()


@lru_cache(maxsize=16384)
def owner_of(path: str) -> str:
    """One of "python", "package" and "author"."""
    real = os.path.normcase(os.path.realpath(path)) + os.sep
    return _OWNERS.get(max(filter(real.startswith, _OWNERS), key=len, default=""), "author")


def is_library(path: str) -> bool:
    return owner_of(path) != "author"
