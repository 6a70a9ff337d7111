"""Wheels, fetched with pip so that the author's mirror and proxy settings apply."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from site_build.errors import NEEDS_NETWORK, BookError, log
from site_build.jobs.cache import cached_folder, digest

PINS = Path(__file__).with_name("pins.txt")
PYTHON_VERSION = "3.14.2"
PLATFORMS = ("pyemscripten_2026_0_wasm32", "pyodide_2026_0_wasm32")


def pinned_wheels() -> dict[str, Path]:
    """NumPy, and pyodide-build with what its compiler imports, by name."""

    def fill(folder: Path) -> None:
        log.info("Fetching NumPy for the browser with pip (once per machine)")
        _download(
            folder,
            ["--no-deps", "--require-hashes", "--requirement", str(PINS)],
            f"NumPy for the browser could not be fetched. {NEEDS_NETWORK}",
        )

    return _wheels_in(cached_folder("wheels", digest(PINS.read_bytes()), fill))


def locate(package: str, book_folder: Path) -> str | Path:
    """The wheel that an entry of `packages` names, or the entry itself if it is a requirement."""
    if package.startswith("-"):
        raise BookError(f"packages: `{package}` is neither a requirement nor the path of a wheel.")
    if not package.endswith(".whl") or "://" in package:
        return package
    if not (book_folder / package).is_file():
        raise BookError(f"packages: there is no wheel at `{package}`.")
    return (book_folder / package).absolute()


def packages_digest(packages: Sequence[str | Path]) -> str:
    return digest(*(digest(p.name, p.read_bytes()) if isinstance(p, Path) else p for p in packages))


def extra_wheels(packages: Sequence[str | Path]) -> list[Path]:
    """The wheels of the author's packages and of all that they depend on, except NumPy."""
    numpy = pinned_wheels()["numpy"]
    names = ", ".join(p.name if isinstance(p, Path) else p for p in packages)

    def fill(folder: Path) -> None:
        log.info("Fetching %s for the browser with pip", names)
        _download(
            folder,
            [str(package) for package in (numpy, *packages)],
            f"packages: {names} could not be fetched for the browser. Each package, and each of "
            f"its dependencies, needs a pure Python wheel or one for {PLATFORMS[0]}. "
            "Fetching a new one needs the network.",
        )

    wheels = _wheels_in(cached_folder("wheels", packages_digest([numpy, *packages]), fill))
    return [wheel for name, wheel in wheels.items() if name != "numpy"]


def _wheels_in(folder: Path) -> dict[str, Path]:
    return {wheel.name.partition("-")[0].lower(): wheel for wheel in sorted(folder.glob("*.whl"))}


def _download(folder: Path, arguments: list[str], problem: str) -> None:
    command = [sys.executable, "-m", "pip", "download", "--dest", str(folder)]
    command += ["--only-binary=:all:", f"--python-version={PYTHON_VERSION}"]
    command += [f"--platform={platform}" for platform in PLATFORMS]
    command += ["--quiet", "--no-input", "--disable-pip-version-check", "--retries=2"]
    # In an empty folder, a requirement cannot be mistaken for a folder of the same name.
    with tempfile.TemporaryDirectory() as empty:
        done = subprocess.run(
            command + arguments, capture_output=True, encoding="utf-8", errors="replace", cwd=empty
        )
    if done.returncode:
        raise BookError(f"{problem} pip said:\n{done.stderr.strip()[-1500:]}")
