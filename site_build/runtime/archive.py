"""The files that a browser downloads. web/files.js is the other reader.

An archive is a line of JSON that lists paths and sizes, then the contents end to end. It is
compressed as a whole with Zstandard, which is as small as Brotli here and far quicker to undo.
"""

import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

import zstandard

from site_build.jobs.cache import digest

STDLIB = "/lib/python3.14/"
SITE_PACKAGES = STDLIB + "site-packages/"
BOOK = "/book/"
# Compression levels. The higher one is a tenth smaller and takes half a second for each MB.
QUICK, THOROUGH = 9, 19


class Download(TypedDict):
    name: str
    size: int
    unpacked: int


def write_download(folder: Path, label: str, data: bytes, level: int = QUICK) -> Download:
    """Compress data into a file named by its content."""
    packed = zstandard.ZstdCompressor(level, write_checksum=True).compress(data)
    # Not `.zst`: some hosts would mark that as an encoding, and it would be undone twice.
    name = f"{label}-{digest(packed)[:12]}.bin"
    (folder / name).write_bytes(packed)
    return {"name": name, "size": len(packed), "unpacked": len(data)}


def write_archive(
    folder: Path, label: str, files: Mapping[str, bytes], level: int = QUICK
) -> Download:
    paths = sorted(files)
    listing = json.dumps([[path, len(files[path])] for path in paths]).encode()
    data = b"".join([listing, b"\n", *(files[path] for path in paths)])
    return write_download(folder, label, data, level)


def read_archive(path: Path) -> dict[str, bytes]:
    stream = io.BytesIO(zstandard.decompress(path.read_bytes()))
    return {name: stream.read(size) for name, size in json.loads(stream.readline())}


def files_digest(files: Mapping[str, bytes]) -> str:
    return digest(*(part for item in sorted(files.items()) for part in item))
