"""The job that cuts definitions from the real source, by name."""

import ast
import textwrap

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from site_build.errors import BookError, suggestion
from site_build.scripts.modules import Module, find_module
from site_build.scripts.scopes import bound_names


def cut_listing(package: str, names: list[str]) -> dict[str, object]:
    pieces = [cut(f"{package}.{name}") for name in names]
    source = "\n\n\n".join(text for _, text in pieces)
    return {
        "files": list(dict.fromkeys(module.file for module, _ in pieces)),
        "source": source,
        "html": highlighted(source),
    }


def cut(dotted: str) -> tuple[Module, str]:
    """The source of `package.module`, `package.module.name` or `package.module.Class.method`."""
    parts = dotted.split(".")
    for split in range(len(parts), 0, -1):
        if module := find_module(".".join(parts[:split])):
            break
    else:
        raise BookError(f"there is no {'/'.join(parts[:2])}.py")
    body, text = module.tree.body, module.source.strip()
    for name in parts[split:]:
        definitions = [s for s in body if not isinstance(s, ast.Import | ast.ImportFrom)]
        if name not in (known := set(bound_names(definitions))):
            raise BookError(f"{module.file} defines no `{name}`{suggestion(name, known)}")
        # A property comes with its setter, and a table with the lines that fill it.
        found = [
            statement
            for statement in definitions
            if name in bound_names([statement])
            or module.lines[statement.lineno - 1].lstrip().startswith((f"{name}.", f"{name}["))
        ]
        pieces = ("\n".join(module.lines[module.first_line(s) - 1 : s.end_lineno]) for s in found)
        body = getattr(found[0], "body", [])
        text = ("\n\n" if body else "\n").join(pieces)
    return module, textwrap.dedent(text)


def highlighted(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n")
