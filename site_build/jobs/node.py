"""Node, and the pinned npm packages that a build needs."""

import shutil
import subprocess
from pathlib import Path

from site_build.errors import NEEDS_NETWORK, BookError, log
from site_build.jobs.cache import cached_folder, digest

WEB = Path(__file__).parents[1] / "web"
OLDEST_NODE = 20


def packages_key() -> str:
    """Changes whenever a pinned npm package does. Starts no process."""
    return digest((WEB / "package-lock.json").read_bytes())


def require_node() -> None:
    """Says once that Node is missing, before every formula and widget would."""
    _program("node")


def node_modules() -> Path:
    """The pinned packages, installed on first use. npm checks their hashes."""
    return cached_folder("npm", packages_key(), _install) / "node_modules"


def run_node(script: str, *arguments: str | Path, stdin: str = "", timeout: float = 600) -> str:
    """Run one of the generator's scripts, with the packages' folder as its first argument."""
    return _run(
        "node", WEB.parent / script, node_modules(), *arguments, stdin=stdin, timeout=timeout
    )


def start_node(script: str) -> subprocess.Popen[str]:
    """Like `run_node`, for a script that answers line by line until its input is closed."""
    command = [_program("node"), WEB.parent / script, node_modules()]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")


def _program(name: str) -> Path:
    if path := shutil.which(name):
        return Path(path)
    raise BookError(f"Node {OLDEST_NODE} or newer is needed, but `{name}` is not on PATH.")


def _install(folder: Path) -> None:
    version = _run("node", "--version").strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise BookError(f"Node {OLDEST_NODE} or newer is needed, but this is {version}.")
    log.info("Fetching Pyodide, KaTeX and the editor with npm (once per machine)")
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(WEB / name, folder / name)
    quiet = ["--no-audit", "--no-fund", "--loglevel=error"]
    try:
        _run("npm", "ci", "--omit=dev", "--ignore-scripts", *quiet, folder=folder)
        # npm 10 can end with status 0 when its downloads fail. It writes this file last.
        if not (folder / "node_modules" / ".package-lock.json").is_file():
            raise BookError("`npm` ended before it had installed them.")
    except BookError as error:
        raise BookError(
            f"Pyodide and KaTeX could not be installed. {NEEDS_NETWORK} {error}"
        ) from None


def _run(
    program: str,
    *arguments: str | Path,
    stdin: str = "",
    timeout: float = 600,
    folder: Path | None = None,
) -> str:
    try:
        done = subprocess.run(
            [_program(program), *arguments],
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
