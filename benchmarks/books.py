"""Copies of the chapter for the benchmarks to edit, and a clock for commands."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from site_build.jobs.cache import cache_root
from tests import books

SITE = books.REPOSITORY / "site"
BOOK_RESULTS = (
    "inputs",
    "installed",
    "results",
    "pages",
    "maths",
    "probes",
    "notebooks",
    "archives",
)


def copy_chapter(folder: Path, copies: int = 1) -> Path:
    """Each copy's checks differ in text, so that none is answered from another's result."""
    books.copy_chapter(folder)
    for page in list(folder.glob("docs/*.md")):
        text = page.read_text(encoding="utf-8")
        for copy in range(1, copies):
            unique = re.sub(r"(<!-- numbers:.*?)-->", rf"\1# {copy} -->", text, flags=re.DOTALL)
            unique = unique.replace("\n:name: ", f"\n:name: copy-{copy}-")
            page.with_stem(f"{page.stem}-{copy}").write_text(unique, encoding="utf-8")
    return folder


def use_own_cache(folder: Path) -> None:
    """Makes a cache that has the fetched tools, and nothing of the book."""
    shutil.rmtree(folder / "cache", ignore_errors=True)
    (folder / "cache").mkdir()
    for kind in cache_root().iterdir():
        if kind.is_dir() and kind.name not in BOOK_RESULTS:
            (folder / "cache" / kind.name).symlink_to(kind)


def command(folder: Path, program: str, *arguments: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [Path(sys.executable).with_name(program), *arguments],
        cwd=folder,
        # pip compiled the rivals. An editable install must be free to do the same.
        env=os.environ | {"TEXTBOOK_CACHE": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": ""},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def seconds(folder: Path, program: str, *arguments: str) -> float:
    start = time.perf_counter()
    if command(folder, program, *arguments).wait():
        raise RuntimeError(f"`{program} {' '.join(arguments)}` failed in {folder}")
    return time.perf_counter() - start


def side_by_side(rivals: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """The median of each, taking turns so that all meet the same noise."""
    results = [[rival() for rival in rivals] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]
