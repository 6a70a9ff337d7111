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

from site_build.cache import cached_folder, digest
from site_build.node import WEB, run_node

STDLIB = "/lib/python3.14/"
SITE_PACKAGES = STDLIB + "site-packages/"
BOOK = "/book/"
# Brotli qualities. The higher one is a tenth smaller and takes about a second for each MB.
QUICK, THOROUGH = 9, 10
BROTLI_TOOL = "runtime-brotli.js"


class Download(TypedDict):
    name: str
    size: int
    brotli: bool


def write_download(folder: Path, label: str, data: bytes, brotli: int = 0) -> Download:
    """Compress data into a file named by its content: with Brotli at that quality, or with gzip."""
    packed = _brotli(data, brotli) if brotli else gzip.compress(data, mtime=0)
    # Not `.gz` or `.br`: some hosts would mark that as an encoding, and it would be undone twice.
    name = f"{label}-{digest(packed)[:12]}.bin"
    (folder / name).write_bytes(packed)
    return {"name": name, "size": len(packed), "brotli": bool(brotli)}


def write_archive(
    folder: Path, label: str, files: Mapping[str, bytes], brotli: int = 0
) -> Download:
    paths = sorted(files)
    listing = json.dumps([[path, len(files[path])] for path in paths]).encode()
    data = b"".join([listing, b"\n", *(files[path] for path in paths)])
    return write_download(folder, label, data, brotli)


def read_archive(path: Path) -> dict[str, bytes]:
    """The files of a gzipped archive."""
    stream = io.BytesIO(gzip.decompress(path.read_bytes()))
    return {name: stream.read(size) for name, size in json.loads(stream.readline())}


def files_digest(files: Mapping[str, bytes]) -> str:
    return digest(*(part for item in sorted(files.items()) for part in item))


def _brotli(data: bytes, quality: int) -> bytes:
    """This is slow, so it is cached by content: a new version of the plugin rarely repeats it."""

    def fill(folder: Path) -> None:
        (folder / "data").write_bytes(data)
        run_node(BROTLI_TOOL, folder / "data", str(quality))

    key = digest((WEB / "tools" / BROTLI_TOOL).read_bytes(), str(quality), data)
    return (cached_folder("brotli", key, fill) / "data").read_bytes()
