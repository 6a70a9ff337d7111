"""The files that a browser downloads. web/src/runtime/files.js is the other reader.

An archive is a line of JSON that lists paths and sizes, then the contents end to end. It is
compressed as a whole, which is smaller than a zip and which a browser can undo as it downloads.
"""

import gzip
import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

from site_build.cache import digest

STDLIB = "/lib/python3.14/"
SITE_PACKAGES = STDLIB + "site-packages/"
BOOK = "/book/"


class Download(TypedDict):
    name: str
    size: int


def write_download(folder: Path, label: str, data: bytes) -> Download:
    """Compress data into a file named by its content."""
    packed = gzip.compress(data, mtime=0)
    # Not `.gz`: some hosts would mark that as an encoding, and the browser would undo it twice.
    name = f"{label}-{digest(packed)[:12]}.bin"
    (folder / name).write_bytes(packed)
    return {"name": name, "size": len(packed)}


def write_archive(folder: Path, label: str, files: Mapping[str, bytes]) -> Download:
    paths = sorted(files)
    listing = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return write_download(folder, label, b"".join([listing, b"\n", *(files[p] for p in paths)]))


def read_archive(path: Path) -> dict[str, bytes]:
    stream = io.BytesIO(gzip.decompress(path.read_bytes()))
    return {name: stream.read(size) for name, size in json.loads(stream.readline())}
