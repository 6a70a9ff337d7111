"""What may have inputs that no tracing can see. A job that does any of it is never cached."""

import re
import sys
from typing import Any

EVENTS = {
    **dict.fromkeys(
        (
            *("subprocess.Popen", "_winapi.CreateProcess", "os.system", "os.exec", "os.startfile"),
            *("os.posix_spawn", "os.spawn", "os.fork", "os.forkpty"),
        ),
        "starts a process",
    ),
    **dict.fromkeys(
        ["socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostname"],
        "uses the network",
    ),
    "sqlite3.connect": "opens a database",
    "ctypes.dlsym": "calls compiled code through ctypes",
    "winreg.OpenKey": "reads the registry",
}
# Compiled code that is known to leave the opening of files to Python.
PLAIN_PACKAGES = {
    *("numpy", "scipy", "pandas", "sklearn", "statsmodels", "gmpy2", "flint", "yaml", "markupsafe"),
    *("matplotlib", "contourpy", "kiwisolver", "fontTools", "PIL", "charset_normalizer"),
}
OPENS_FILES = ("scipy.io.", "PIL._imagingft", "PIL._imagingcms")
OPENS_FILES_IN_PYTHON = ("_dbm", "_gdbm", "_tkinter")
# pandas loads these whenever it can, and gives them no path.
LOADED_BY_PANDAS = ("pyarrow.lib", "pyarrow._compute")
# Python has no event for these, so the author's code is searched for them.
IN_SOURCE = {
    "reads the clock": re.compile(
        r"\.(?:now|utcnow|today)\b(?=\s*\()|\bfrom time import|\bimport time as"
        r"|\btime\.(?:time|time_ns|localtime|gmtime|strftime|ctime|asctime)\b"
        r"""|\b(?:datetime64|Timestamp|to_datetime)\(\s*["'](?:now|today)"""
    ),
    "reads a file's date or mode": re.compile(
        r"\bst_(?:[amc]time|birthtime|mode)|\bget[amc]time\b"
    ),
    "reads sizes from a listing": re.compile(r"(?s)\A(?=.*\bscandir\b)(?=.*\bst_size\b)"),
    "uses pyarrow": re.compile(r"\b(?:import|from) pyarrow\b"),
}


def in_event(event: str, arguments: tuple[Any, ...]) -> str:
    """What an audit event shows a job to do, if that cannot be traced."""
    if event == "import" and arguments[1] is not None and not _is_plain(arguments[0]):
        return f"loads {arguments[0]}, compiled code that may open files by itself"
    return EVENTS.get(event, "")


def in_source(source: str) -> str:
    return next((what for what, pattern in IN_SOURCE.items() if pattern.search(source)), "")


def _is_plain(extension: str) -> bool:
    package = extension.partition(".")[0]
    if package in sys.stdlib_module_names:
        return package not in OPENS_FILES_IN_PYTHON
    if extension.endswith("__mypyc"):  # It is compiled from Python.
        return True
    if extension in LOADED_BY_PANDAS:
        return "pandas" in sys.modules
    return package in PLAIN_PACKAGES and not extension.startswith(OPENS_FILES)
