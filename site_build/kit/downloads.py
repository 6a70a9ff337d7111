"""The text of a download, for a widget that offers the reader a changed copy."""

import sys
from importlib import import_module
from pathlib import Path


def shipped_path(name: str) -> str:
    """Where the build puts a download among the files that the browser's Python can read."""
    return f"downloads/{name}.txt"


def download_text(package: str, name: str) -> str:
    """The browser reads what the build assembled. Anywhere else, it is assembled now."""
    if sys.platform == "emscripten":
        return Path(shipped_path(name)).read_text(encoding="utf-8")
    assembler = import_module("site_build.scripts.assemble")
    return str(assembler.assemble_script(f"{package}.{name.removesuffix('.py')}"))
