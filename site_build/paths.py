"""How messages name a file."""

import os
from pathlib import Path


def named_from(folder: str | Path, path: str | Path) -> str:
    """With forward slashes, and relative to `folder` if it can be."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # Windows has no way between drives.
        return Path(path).as_posix()
