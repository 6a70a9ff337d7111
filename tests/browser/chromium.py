"""Finds Chromium, or installs it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from site_build.jobs.cache import cache_root

# The headless shell is the same engine with no window, and needs a quarter less CPU.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# The address bar's pop-ups cost a second of CPU in each new profile. This flag replaces
# Playwright's own list, so the features that would use the network are named again.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,AimEnabled,HttpsUpgrades,"
    "LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "PreconnectToSearch,DestroyProfileOnBrowserClose,ThirdPartyStoragePartitioning"
)
# Drawing in software through a GPU process, and optimising a Python that lives for seconds, take
# a quarter of the tests' CPU.
THRIFTY = ["--disable-gpu", "--in-process-gpu", "--js-flags=--liftoff-only"]


def launch(playwright, *more_flags):
    flags = [*QUIET, *more_flags, f"--disable-features={UNUSED_FEATURES}"]
    return playwright.chromium.launch(executable_path=chromium_path(playwright), args=flags)


def chromium_path(playwright):
    cache_root().mkdir(parents=True, exist_ok=True)
    with FileLock(cache_root() / "chromium.lock"):
        if not _find(playwright):
            _install()
    return _find(playwright)


def _find(playwright):
    named = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES)]
    candidates = [*named, playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def _install():
    # Root on Debian is a container, which lacks the libraries that Playwright's build needs.
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text("utf-8").split() and not os.geteuid():
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        install = ["apt-get", "install", "-qq", "-y", "--no-install-recommends"]
        subprocess.run([*install, NAMES[0], "fonts-liberation", "fonts-dejavu-core"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
