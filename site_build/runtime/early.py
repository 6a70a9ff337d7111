"""Runs inside Pyodide as `sitecustomize`, before Pyodide imports anything of its own."""

import sys
from collections import UserString
from importlib import import_module

stand_ins: dict[str, object] = {}


def defer(name: str, **known: object) -> None:
    """Put off importing a module until something other than `known` is asked of it."""

    def attribute(wanted: str) -> object:
        _withdraw(name)
        return getattr(import_module(name), wanted)

    stand_in = stand_ins[name] = sys.modules[name] = type(sys)(name)
    vars(stand_in).update(known, __getattr__=attribute)


def finish() -> None:
    """Called once Pyodide has started. From here on, imports are as usual."""
    for name in stand_ins:
        _withdraw(name)


def _withdraw(name: str) -> None:
    if sys.modules.get(name) is stand_ins[name]:
        del sys.modules[name]


# Calls are synchronous and packages arrive unpacked, so start-up needs no asyncio and no zipfile.
defer("asyncio")
defer("pyodide.webloop", __path__=[], _initialize_event_loop=lambda: None)
defer(
    "pyodide._package_loader",
    SITE_PACKAGES=UserString("/lib/python{}.{}/site-packages".format(*sys.version_info)),
    DSO_DIR=UserString("/usr/lib"),
    init_loaded_packages=lambda: None,
)
