"""The text of a download, for a widget that offers the reader a changed copy."""

import sys
from importlib import import_module


def shipped_path(name: str) -> str:
    """Where the build puts a download among the files that the browser's Python can read."""
    return f"downloads/{name}.txt"


def download_text(package: str, name: str) -> str:
    """The browser reads what the build assembled. Anywhere else, it is assembled now."""
    if sys.platform == "emscripten":
        # Importing pathlib would add it to what every reader fetches at the start.
        with open(shipped_path(name), encoding="utf-8") as file:  # noqa: PTH123
            return file.read()
    assembler = import_module("site_build.downloads.assemble")
    return str(assembler.assemble_script(f"{package}.{name.removesuffix('.py').replace('/', '.')}"))
