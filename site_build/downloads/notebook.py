"""Writes an assembled script as a Jupyter notebook that runs from top to bottom."""

import ast
import json
import re
import shlex
from collections.abc import Iterable, Iterator
from itertools import groupby

from site_build.downloads.header import dependencies
from site_build.source.modules import Module
from site_build.source.scopes import DEFINITIONS

Cell = tuple[str, str]  # "markdown" or "code", and the text.

BANNER = re.compile(r"^# ---- (.+?)(?: -+)?$", re.MULTILINE)
MAIN_GUARD = "__name__ == '__main__'"
SHORT_CELL_LINES = 24
ARGUMENTS = """import sys

# In a notebook, this list stands for the command line. Add any options to it.
sys.argv = [{name}]"""
CARRY_ON = """
except SystemExit as stop:  # A script ends by exiting. A notebook only needs to report a failure.
    if stop.code:
        raise"""
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def notebook_text(texts: Iterable[Cell]) -> str:
    """The text of an .ipynb file."""
    cells: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{n}", "metadata": {}, "source": text.splitlines(True)}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for n, (kind, text) in enumerate(texts, 1)
    ]
    notebook = {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def script_cells(name: str, source: str) -> Iterator[Cell]:
    script = Module(name, source)
    about = ast.get_docstring(script.tree)
    advice = "Choose **Run All** to run it, and again after each change."
    if needs := [need for need in dependencies(source) if need != "numpy"]:
        advice = f"First run `%pip install {shlex.join(needs)}` in a cell. {advice}"
    yield "markdown", "\n\n".join(filter(None, [f"# `{name}`", about, advice]))
    for index, (title, statements) in enumerate(_sections(script)):
        yield "markdown", f"## {title}"
        for text in _grouped(script, statements):
            yield "code", text
        if index == 0 and re.search(r"\b(argparse|argv)\b", script.source):
            yield "code", ARGUMENTS.format(name=json.dumps(name))


def _sections(script: Module) -> list[tuple[str, list[ast.stmt]]]:
    """The statements under each of the assembler's banners."""
    body = script.tree.body[1:] if ast.get_docstring(script.tree) else script.tree.body
    sections: list[tuple[str, list[ast.stmt]]] = [("Imports and settings", [])]
    end = 0
    for statement in body:
        banner = BANNER.search("\n".join(script.lines[end : statement.lineno - 1]))
        has_settings_only = len(sections) == 1
        if _is_main(statement):
            sections.append(("Run it", []))
        elif banner:
            sections.append((banner[1], []))
        elif has_settings_only and not isinstance(
            statement, ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign
        ):
            sections.append(("The script itself", []))
        sections[-1][1].append(statement)
        end = statement.end_lineno or end
    return sections


def _grouped(script: Module, statements: list[ast.stmt]) -> Iterator[str]:
    """Imports share a cell, and so do constants. Short definitions do until it is full."""

    def kind(statement: ast.stmt) -> tuple[bool, bool]:
        imports = isinstance(statement, ast.Import | ast.ImportFrom)
        return imports, isinstance(statement, DEFINITIONS)

    for (_, defines), group in groupby(statements, kind):
        first, *rest = group
        start, end = script.first_line(first), first.end_lineno or 0
        for statement in rest:
            if defines and (statement.end_lineno or 0) - start >= SHORT_CELL_LINES:
                yield "\n".join(script.lines[start - 1 : end])
                start = script.first_line(statement)
            end = statement.end_lineno or 0
        text = "\n".join(script.lines[start - 1 : end])
        if _is_main(first) and not rest and re.search(r"\b(exit|SystemExit)\b", script.source):
            text = re.sub(r"^if __name__.*?:", "try:", text, count=1, flags=re.MULTILINE) + CARRY_ON
        yield text


def _is_main(statement: ast.stmt) -> bool:
    return (
        isinstance(statement, ast.If)
        and ast.unparse(statement.test) == MAIN_GUARD
        and not statement.orelse
    )
