"""A grid world as plain text, for the scripts to print."""

from collections.abc import Iterable

from chapter_code.worlds.layout import Layout

# Plain characters, which every terminal can print.
MOVE_MARKS = {"left": "<", "up": "^", "right": ">", "down": "v"}


def format_grid(layout: Layout, labels: Iterable[str]) -> str:
    """A label for each state, in columns. Walls, goals and pits show their own symbols."""
    text = {cell: x for cell, x in zip(layout.cells, labels, strict=True) if layout[cell] in ".S"}
    width = max([5, *map(len, text.values())]) + 2
    return "\n".join(
        "".join(text.get((r, c), symbol).rjust(width) for c, symbol in enumerate(row))
        for r, row in enumerate(layout.rows)
    )
