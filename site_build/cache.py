"""The per-machine cache. Entries are named by content, written atomically and checked on use."""

import hashlib
import json
import os
import pickle
import shutil
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

MANIFEST = "checksums.json"
Value = TypeVar("Value")


def cache_root() -> Path:
    return Path(os.environ.get("TEXTBOOK_CACHE") or user_cache_path("mkdocs-textbook")).absolute()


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
    try:
        checksum, _, body = (cache_root() / kind / key).read_bytes().partition(b"\n")
    except OSError:
        return b""
    return body if checksum == b"%d" % zlib.crc32(body) else b""


def _write(kind: str, key: str, body: bytes) -> None:
    folder = cache_root() / kind
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
        draft.write(b"%d\n" % zlib.crc32(body) + body)
    Path(draft.name).replace(folder / key)


def cached_folder(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes, made again only if it is missing or damaged."""
    folder = cache_root() / kind / key
    if _is_whole(folder):
        return folder
    from filelock import FileLock  # Slow to import, and a warm build never gets here.

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f"{key}.lock")):
        if not _is_whole(folder):
            draft = folder.with_name(f"{key}.draft")
            for leftover in (draft, folder):
                shutil.rmtree(leftover, ignore_errors=True)
            draft.mkdir()
            fill(draft)
            sums = {name: _checksum(path) for name, path in files_in(draft).items()}
            (draft / MANIFEST).write_text(json.dumps(sums), encoding="utf-8")
            draft.rename(folder)
    return folder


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
