"""Packs Pyodide, NumPy and a book's code for the browser."""

from site_build.runtime.pack import Runtime, pack_runtime
from site_build.runtime.probes import Probe

__all__ = ["Probe", "Runtime", "pack_runtime"]
