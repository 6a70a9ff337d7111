"""The job that writes the fact-check as one script, carrying what the build read."""

import ast
from typing import Any

from site_build.facts.evaluate import fact_names
from site_build.scripts.assemble import assemble

TEMPLATE = '''"""Recompute every number and claim that the pages quote, and exit 1 on a mismatch.

QUOTES, near the end, is what the pages said when the site was built. Change a number there, or
in the code, and run this file again to see the check fail.
"""

import sys

from site_build.facts.verdict import Quote, recheck
{imports}


def main() -> int:
    if hasattr(sys.stdout, "reconfigure"):  # A notebook's output has no such method.
        sys.stdout.reconfigure(errors="backslashreplace")
    return recheck(QUOTES, {{{names}}})


QUOTES = [
{quotes}
]

if __name__ == "__main__":
    sys.exit(main())
'''


def check_script(package: str, quotes: list[list[Any]]) -> str:
    mentioned = {
        node.id
        for *_, source, _ in quotes
        for node in ast.walk(_parsed(source))
        if isinstance(node, ast.Name)
    }
    names = sorted(mentioned & fact_names(package).keys())
    rows = (
        f"    Quote({file!r}, {line}, {kind!r}, {source!r},\n          {list(map(tuple, said))!r}),"
        for file, line, kind, source, said in quotes
    )
    source = TEMPLATE.format(
        imports="\n".join(f"from {package}.facts import {name}" for name in names),
        names=", ".join(f'"{name}": {name}' for name in names),
        quotes="\n".join(rows),
    )
    return assemble(source, f"{package}.check_numbers")


def _parsed(source: str) -> ast.AST:
    try:
        return ast.parse(f"[{source}\n]")
    except SyntaxError:  # The check itself reports this one, at its line.
        return ast.Pass()
