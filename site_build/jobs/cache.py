"""The per-machine cache. Entries are named by content, written atomically and checked on use."""

import hashlib
import json
import os
import pickle
import re
import shutil
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from site_build.errors import BookError

USERS_CACHE = user_cache_path("mkdocs-textbook")
MANIFEST = "checksums.json"
ENTRY = re.compile(r"[0-9a-f]{20}(?:(?:\.[\d-]+)?\.draft)?")
DAY = 86_400
IN_USE = 1800  # Seconds. A build that is still running may need what it has lately used.
Value = TypeVar("Value")


def cache_root() -> Path:
    return Path(os.environ.get("TEXTBOOK_CACHE") or USERS_CACHE).absolute()


def digest(*parts: bytes | str) -> str:
    """A short name that changes whenever any part does."""
    state = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        state.update(b"%d:" % len(data))
        state.update(data)
    return state.hexdigest()[:20]


def recall(kind: str, key: str) -> Any:
    """The value stored under a key, or None if it is missing or damaged."""
    return json.loads(_read(kind, key) or "null")


def remember(kind: str, key: str, value: object) -> None:
    _write(kind, key, json.dumps(value).encode())


def latest(kind: str, name: str, version: str, make: Callable[[], Value]) -> Value:
    """What `make` gives. Only the last version is kept under a name."""
    key, stamp = digest(name), version.encode() + b"\n"
    if (body := _read(kind, key)).startswith(stamp):
        value: Value = pickle.loads(body.removeprefix(stamp))
    else:
        value = make()
        _write(kind, key, stamp + pickle.dumps(value))
    return value


def _read(kind: str, key: str) -> bytes:
    path = cache_root() / kind / key
    try:
        checksum, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return b""
    _note_use(path)
    return body if checksum == b"%d" % zlib.crc32(body) else b""


def _write(kind: str, key: str, body: bytes) -> None:
    """If the cache is full or read-only, the value is made again next time."""
    draft = cache_root() / kind / f"{key}.{os.getpid()}-{threading.get_ident()}.draft"
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(b"%d\n" % zlib.crc32(body) + body)
        draft.replace(draft.with_name(key))
    except OSError:
        with suppress(OSError):
            draft.unlink()


def _note_use(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def cached_folder(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes, made again only if it is missing or damaged."""
    folder = cache_root() / kind / key
    if not _is_whole(folder):
        try:
            _make_folder(folder, fill)
        except OSError as error:
            raise BookError(
                f"The cache {cache_root()} cannot be written: {error.strerror}. "
                "Make room there, or set TEXTBOOK_CACHE to another folder."
            ) from None
    _note_use(folder)
    return folder


def _make_folder(folder: Path, fill: Callable[[Path], object]) -> None:
    from filelock import FileLock  # Slow to import, and a warm check never gets here.

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not _is_whole(folder):
            draft = folder.with_suffix(".draft")
            for leftover in (draft, folder):
                shutil.rmtree(leftover, ignore_errors=True)
            try:
                draft.mkdir()
                fill(draft)
                sums = {name: _checksum(path) for name, path in files_in(draft).items()}
                (draft / MANIFEST).write_text(json.dumps(sums), encoding="utf-8")
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)


def prune(at_once: bool) -> None:
    """Deletes what was used longest ago, down to the cache's size. Unless asked, once a day."""
    stamp = cache_root() / "pruned"
    with suppress(OSError):  # Another build may be pruning too.
        if not at_once and stamp.exists() and time.time() - stamp.stat().st_mtime < DAY:
            return
        stamp.touch()
        # Only our own names, since TEXTBOOK_CACHE may be a folder that holds other things.
        kinds = (kind for kind in cache_root().iterdir() if kind.is_dir() and not kind.is_symlink())
        entries = [path for kind in kinds for path in kind.iterdir() if ENTRY.fullmatch(path.name)]
        room = _size_limit()
        for used, path in sorted(((path.stat().st_mtime, path) for path in entries), reverse=True):
            files = files_in(path).values() if path.is_dir() else [path]
            room -= sum(file.stat().st_size for file in files)
            if room < 0 and time.time() - used > IN_USE:
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def _size_limit() -> int:
    megabytes = os.environ.get("TEXTBOOK_CACHE_MB") or "1000"
    if not megabytes.isdecimal():
        raise BookError(f"TEXTBOOK_CACHE_MB must be a whole number, not {megabytes!r}")
    return int(megabytes) * 10**6


def files_in(folder: Path) -> dict[str, Path]:
    """The files of a cached folder, by relative name."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {p.relative_to(folder).as_posix(): p for p in paths if p != folder / MANIFEST}


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())


def _is_whole(folder: Path) -> bool:
    try:
        sums = json.loads((folder / MANIFEST).read_bytes())
        return bool(sums) and all(_checksum(folder / name) == sums[name] for name in sums)
    except (OSError, ValueError, TypeError):
        return False
