"""The job that turns a fact's rows into the cells of a table."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from site_build.errors import BookError
from site_build.facts.evaluate import evaluate
from site_build.kit.numerals import fixed, scientific

MOST_ROWS = 5000
DECIMALS = 4
NOISE = 1e-13  # Beside a column's largest value, anything smaller than this is a zero.


def table_cells(package: str, expression: str, decimals: list[int]) -> dict[str, Any]:
    """The headings and rows as text, and which columns hold numbers. `decimals` may be empty."""
    rows = _rows(evaluate(package, expression))
    if not rows or not all(isinstance(row, Mapping) for row in rows):
        raise BookError("a table needs a DataFrame, or a list of dicts keyed by heading")
    if len(rows) > MOST_ROWS:
        raise BookError(f"a table may have {MOST_ROWS:,} rows at most")
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    places: Sequence[int | None] = decimals or [None]
    places = [*places] * len(headings) if len(places) == 1 else places
    if len(places) != len(headings):
        raise BookError(f"`:decimals:` gives {len(places)} counts for {len(headings)} columns")
    columns = [[_plain(row.get(heading)) for row in rows] for heading in headings]
    return {
        "headings": [str(heading) for heading in headings],
        "numeric": [any(type(cell) in (int, float) for cell in column) for column in columns],
        "rows": list(zip(*map(_column, columns, places), strict=True)),
    }


def _rows(value: Any) -> list[Any]:
    if hasattr(value, "to_frame"):  # A Series.
        value = value.to_frame()
    if hasattr(value, "to_dicts"):  # Polars.
        value = value.head(MOST_ROWS + 1).to_dicts()
    elif hasattr(value, "reset_index"):  # pandas. An index that only counts rows is left out.
        frame = value.head(MOST_ROWS + 1)
        if frame.index.name or frame.index.dtype.kind != "i":
            frame = frame.reset_index(
                names=[name or " " * n for n, name in enumerate(frame.index.names)]
            )
        value = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return list(islice(value, MOST_ROWS + 1)) if isinstance(value, Iterable) else []


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _column(cells: Sequence[Any], decimals: int | None) -> list[str]:
    """A small value gets a power of ten, unless the decimals asked for show some of its column."""
    largest = max((abs(cell) for cell in cells if isinstance(cell, float)), default=0)
    if decimals is None:
        small = (largest * NOISE, 10 ** (1 - DECIMALS))
    else:
        small = (NOISE, 1) if largest < 0.5 * 10**-decimals else (0, 0)
    return [
        scientific(cell)
        if isinstance(cell, float) and small[0] < abs(cell) < small[1]
        else _cell(cell, DECIMALS if decimals is None else decimals)
        for cell in cells
    ]


def _cell(value: Any, decimals: int) -> str:
    if isinstance(value, float):
        return fixed(value, decimals)
    if isinstance(value, list | tuple):
        return f"({', '.join(_cell(_plain(item), decimals) for item in value)})"
    if type(value) is int:
        return str(value).replace("-", "−")
    return "" if value is None else str(value)
