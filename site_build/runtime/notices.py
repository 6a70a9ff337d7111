"""The licences of what the runtime bundles."""

import json
import re
import zipfile
from email import message_from_string
from pathlib import Path

from site_build.runtime.wheels import PYTHON_VERSION

LICENCE_FILE = re.compile(r"\.dist-info/(licenses/.*[^/]|(licen[cs]e|copying|notice)[^/]*)$", re.I)
PYODIDE = """\
Pyodide {version} is under the Mozilla Public License 2.0, given below.
Its source is at https://github.com/pyodide/pyodide/tree/{version}.
Its interpreter is built with Emscripten and links libraries that have licences of their own.
The build files in that source name each library and its version.

"""


def interpreter_notices(pyodide: Path, pyodide_build: Path) -> dict[str, str]:
    """Pyodide's package holds no licence text. Its build tool holds the same licence."""
    version = json.loads((pyodide / "package.json").read_bytes())["version"]
    python = Path(__file__).with_name("cpython-licence.txt").read_text(encoding="utf-8")
    return {
        f"Pyodide {version}": PYODIDE.format(version=version) + wheel_notice(pyodide_build)[1],
        f"CPython {PYTHON_VERSION}": python,
    }


def wheel_notice(wheel: Path) -> tuple[str, str]:
    """A wheel's name and version, and its licence files or else what its metadata says."""
    with zipfile.ZipFile(wheel) as archive:
        texts = {
            name: archive.read(name).decode("utf-8-sig", errors="replace")
            for name in sorted(archive.namelist(), key=lambda name: (name.count("/"), name))
            if ".dist-info/" in name
        }
    metadata = message_from_string(next(t for n, t in texts.items() if n.endswith("/METADATA")))
    title = f"{metadata['Name']} {metadata['Version']}"
    if licences := [text.strip() for name, text in texts.items() if LICENCE_FILE.search(name)]:
        return title, "\n\n\n".join(licences) + "\n"
    facts = [
        f"{field}: {value}\n"
        for field, value in metadata.items()
        if field in ("License", "License-Expression", "Home-page", "Project-URL")
        or (field == "Classifier" and value.startswith("License"))
    ]
    said = "Its metadata says:\n\n" + "".join(facts) if facts else "Its metadata names none.\n"
    return title, f"The wheel of {title} holds no licence text. {said}"
