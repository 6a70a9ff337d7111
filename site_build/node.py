"""Node, and the pinned npm packages that a build needs."""

import logging
import shutil
import subprocess
from pathlib import Path

from site_build.cache import cached_folder, digest
from site_build.errors import BookError

WEB = Path(__file__).parent / "web"
OLDEST_NODE = 20
log = logging.getLogger("mkdocs.plugins.textbook")


def packages_key() -> str:
    """Changes whenever a pinned npm package does. Starts no process."""
    return digest((WEB / "package-lock.json").read_bytes())


def node_modules() -> Path:
    """The pinned packages, installed on first use. npm checks their hashes."""
    return cached_folder("npm", packages_key(), _install) / "node_modules"


def run_node(script: str, *arguments: str | Path, stdin: str = "", timeout: float = 600) -> str:
    """Run a script of web/tools with the packages' folder as its first argument."""
    return _run("node", WEB / "tools" / script, node_modules(), *arguments, stdin=stdin, timeout=timeout)


def _install(folder: Path) -> None:
    version = _run("node", "--version").strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise BookError(f"Node {OLDEST_NODE} or newer is needed, but this is {version}.")
    log.info("Fetching Pyodide, KaTeX and the editor with npm (once per machine)")
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(WEB / name, folder / name)
    _run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)


def _run(
    program: str,
    *arguments: str | Path,
    stdin: str = "",
    timeout: float = 600,
    folder: Path | None = None,
) -> str:
    path = shutil.which(program)
    if path is None:
        raise BookError(f"Node {OLDEST_NODE} or newer is needed, but `{program}` is not on PATH.")
    try:
        done = subprocess.run(
            [path, *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            cwd=folder,
        )
    except subprocess.TimeoutExpired:
        raise BookError(f"`{program}` was stopped after {timeout:g} seconds.") from None
    if done.returncode:
        raise BookError(f"`{program}` failed:\n{done.stderr.strip()[-2000:]}")
    return done.stdout
