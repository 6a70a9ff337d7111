"""The job that turns a fact's rows into a Markdown table."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from site_build.errors import BookError
from site_build.facts.evaluate import fact_names
from site_build.jobs.author_code import describe
from site_build.kit.numerals import fixed
from site_build.pages.scan import replace, scan

MOST_ROWS = 5000


def markdown_table(package: str, expression: str, decimals: list[int]) -> str:
    names = fact_names(package)
    try:
        value = eval(expression, names.copy())
    except Exception as error:
        raise BookError(describe(error, names)) from None
    rows = list(islice(value, MOST_ROWS + 1)) if isinstance(value, Iterable) else []
    if not rows or not all(isinstance(row, Mapping) for row in rows):
        raise BookError("a table needs a list of dicts, one for each row, keyed by heading")
    if len(rows) > MOST_ROWS:
        raise BookError(f"a table may have {MOST_ROWS:,} rows at most")
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    places = decimals * len(headings) if len(decimals) == 1 else decimals
    if len(places) != len(headings):
        raise BookError(f"`:decimals:` gives {len(places)} counts for {len(headings)} columns")
    cells = [[_plain(row.get(heading)) for heading in headings] for row in rows]
    lines = [
        [_text(str(heading)) for heading in headings],
        [
            "--:" if any(type(c) in (int, float) for c in column) else ":--"
            for column in zip(*cells, strict=True)
        ],
        *([_cell(cell, count) for cell, count in zip(row, places, strict=True)] for row in cells),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _cell(value: Any, decimals: int) -> str:
    if isinstance(value, float):
        return fixed(value, decimals)
    if isinstance(value, list | tuple):
        return f"({', '.join(_cell(_plain(item), decimals) for item in value)})"
    if type(value) is int:
        return str(value).replace("-", "−")
    return "" if value is None else _text(str(value))


def _text(text: str) -> str:
    """Markdown and maths work in a cell, but HTML stays text and a bar does not end the cell."""
    text = " ".join(text.split())
    kept = [s for s in scan(text) if s.kind in ("inline", "display") or text[s.start] == "`"]
    marks = (
        m for m in re.finditer("[<|]", text) if not any(a <= m.start() < b for a, b, _ in kept)
    )
    return replace(text, ((*mark.span(), f"&#{ord(mark[0])};") for mark in marks))
