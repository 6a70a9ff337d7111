"""Runs inside Pyodide as `sitecustomize`, before Pyodide imports anything of its own."""

import sys
from importlib import import_module


def defer(name: str) -> None:
    """Put off importing a module until something is asked of it."""

    def attribute(wanted: str) -> object:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        return getattr(import_module(name), wanted)

    stand_in = sys.modules[name] = type(sys)(name)
    vars(stand_in)["__getattr__"] = attribute


# `traceback` imports this at once, and building its colour themes takes a tenth of start-up.
defer("_colorize")
