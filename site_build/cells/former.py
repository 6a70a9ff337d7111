"""Runs a saved edit that was made before its listing was rewritten."""

import ast
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from site_build.cells.request import Request
from site_build.cells.splicing import forget_package, parse_module
from site_build.source.scopes import bound_names, global_names

FORMER_NAMES = "former_names"


def what_is_edited(
    request: Request, edit: ast.Module
) -> tuple[Sequence[Sequence[str]], dict[str, object]]:
    """The definitions that an edit replaces, and the book's former names that it needs."""
    defined = set(bound_names(edit.body))

    def is_defined(listed: Sequence[Sequence[str]]) -> bool:
        return any(names[-1] in defined for names in listed)

    was_renamed = is_defined(request.was) and not is_defined(request.listed)
    listed = request.was if was_renamed else request.listed
    if not Path(request.package, f"{FORMER_NAMES}.py").exists():
        return listed, {}
    home = f"{request.package}.{FORMER_NAMES}"
    used = ({name.id for name in global_names(edit)} - defined) & _names_in(home)
    if not (was_renamed or used.difference(*(_names_in(module) for module, *_ in listed))):
        return listed, {}
    former = vars(import_module(home))
    forget_package(request.package)  # It has imported the modules that the edit must go into.
    return listed, {name: former[name] for name in used}


def _names_in(module: str) -> set[str]:
    return set(bound_names(parse_module(module).body))
