"""Finds an old Python, or installs it, and gives it the NumPy of its time."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from site_build.jobs.cache import cache_root

# NumPy's first wheels for Apple silicon were those of 1.21.
NUMPY = {"3.9": "1.21.0" if platform.machine() == "arm64" else "1.19.5", "3.10": "1.21.6"}
IN_ENVIRONMENT = "Scripts/python.exe" if os.name == "nt" else "bin/python"
IN_INSTALLATION = "python.exe" if os.name == "nt" else "bin/python"


def old_python(version):
    """The interpreter of a cached virtual environment, for a version such as "3.9"."""
    home = cache_root() / "old-pythons"
    home.mkdir(parents=True, exist_ok=True)
    folder = home / f"{version}-numpy-{NUMPY[version]}"
    python = folder / IN_ENVIRONMENT
    with FileLock(home / f"{version}.lock"):
        if not _works(python, version, "numpy"):
            base = _find(version, home) or _install(version, home)
            _run(base, "-I", "-m", "venv", "--clear", folder)
            wheel = ["--only-binary", ":all:", f"numpy=={NUMPY[version]}"]
            _run(python, "-I", "-m", "pip", "install", "--quiet", *wheel)
    return python


def _find(version, home):
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    candidates = [
        shutil.which(f"python{version}"),
        *sorted(pyenv.glob(f"versions/{version}.*/{IN_INSTALLATION}")),
        *sorted(home.glob(f"cpython-{version}.*/{IN_INSTALLATION}")),
    ]
    # A pyenv shim may refuse to run, and Debian's Python may lack what makes an environment.
    return next((path for path in candidates if path and _works(path, version, "ensurepip")), None)


def _install(version, home):
    """Either tool is made to put it in a folder `cpython-3.N.*`, where `_find` looks."""
    if shutil.which("micromamba"):
        prefix = home / f"cpython-{version}.conda"
        channel = ["--override-channels", "--channel", "conda-forge"]
        _run("micromamba", "create", "--yes", "--prefix", prefix, *channel, f"python={version}")
    elif shutil.which("uv"):
        _run("uv", "python", "install", "--no-bin", "--install-dir", home, version)
    return _find(version, home) or pytest.fail(
        f"These tests need Python {version}, with its venv module. Put python{version} on PATH or "
        "in pyenv, or install micromamba or uv, and the tests will fetch it.",
        pytrace=False,
    )


def _works(python, version, module):
    probe = f"import sys, {module}; sys.exit(not sys.version.startswith('{version}.'))"
    try:
        return subprocess.run([python, "-I", "-c", probe], capture_output=True).returncode == 0
    except OSError:
        return False


def _run(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        typed = " ".join(map(str, command))
        pytest.fail(f"`{typed}` failed:\n{done.stdout}{done.stderr}", pytrace=False)
