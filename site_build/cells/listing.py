"""The job that cuts definitions from the real source, by name."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress

from site_build.cells.former import FORMER_NAMES
from site_build.cells.output import printed_by
from site_build.cells.request import Request
from site_build.errors import BookError, suggestion
from site_build.source.highlight import highlighted
from site_build.source.hints import shows_hints, without_hints
from site_build.source.modules import Module, find_module
from site_build.source.scopes import defined_names, statements_of

EXAMPLE = "# Try it"


def cut_listing(
    package: str, names: list[str], example: str, was: Sequence[str] = ()
) -> dict[str, object]:
    """Only an example makes the build run the module."""
    pieces = [cut(f"{package}.{name}") for name in names]
    modules = [module for module, _ in pieces]
    listed = [_path_into(f"{package}.{name}") for name in names]
    former = []
    for name in was:
        with suppress(BookError):  # The definition may be gone, and its edits still open.
            former.append(_path_into(f"{package}.{name}"))
    texts = [text for _, text in pieces]
    if example:
        texts.append(f"{EXAMPLE}\n{example}")
    request = Request(package, "\n\n\n".join(texts), listed=listed, was=former)
    homes = [f"{package}.{FORMER_NAMES}", *(module for module, *_ in listed + former)]
    return {
        "files": list(dict.fromkeys(module.file for module in modules)),
        "request": request._asdict(),
        "html": highlighted(request.code),
        "output": printed_by(request) if example else "",
        "imports": [*homes, *Module("example", example).imported_names()],
    }


def _path_into(dotted: str) -> list[str]:
    """A module, and then the names that lead into it."""
    module, _ = cut(dotted)
    return [module.name, *dotted.removeprefix(module.name).split(".")[1:]]


def cut(dotted: str) -> tuple[Module, str]:
    """The source of `package.module`, `package.module.name` or `package.module.Class.method`."""
    parts = dotted.split(".")
    for split in range(len(parts), 0, -1):
        if module := find_module(".".join(parts[:split])):
            break
    else:
        raise BookError(f"there is no {'/'.join(parts[:2])}.py")
    if not shows_hints():
        module = without_hints(module)
    body, text = module.tree.body, module.source.strip()
    for name in parts[split:]:
        if name not in (known := {n for statement in body for n in defined_names(statement)}):
            raise BookError(f"{module.file} defines no `{name}`{suggestion(name, known)}")
        found = statements_of(name, body)
        body = getattr(found[0], "body", [])
        text = ("\n\n" if body else "\n").join(map(module.text_of, found))
    return module, textwrap.dedent(text)
