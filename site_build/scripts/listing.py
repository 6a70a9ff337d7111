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
        definitions = {
            bound: statement
            for statement in body
            if not isinstance(statement, ast.Import | ast.ImportFrom)
            for bound in bound_names([statement])
        }
        if name not in definitions:
            raise BookError(f"{module.file} defines no `{name}`{suggestion(name, definitions)}")
        statement = definitions[name]
        text = "\n".join(module.lines[module.first_line(statement) - 1 : statement.end_lineno])
        body = getattr(statement, "body", [])
    return module, textwrap.dedent(text)


def highlighted(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n")
