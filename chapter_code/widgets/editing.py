"""Changes to a layout, and the script that carries a changed world."""

import re
from collections.abc import Iterable
from functools import lru_cache

from chapter_code.worlds.layout import Layout, parse_layout
from chapter_code.worlds.rows import Cell
from chapter_code.worlds.workshop import LONGEST_SIDE, World


@lru_cache(maxsize=4)
def layout_of(rows: str) -> Layout:
    """The same object each time, so that its list of cells is worked out once."""
    return Layout(tuple(rows.split("\n")))


def painted(layout: Layout, cells: Iterable[Cell], symbol: str) -> Layout:
    """There is only one start, so painting it moves it to the last of the cells."""
    rows = [list(row.replace("S", ".") if symbol == "S" else row) for row in layout.rows]
    for r, c in list(cells)[-1:] if symbol == "S" else cells:
        rows[r][c] = symbol
    return Layout(tuple("".join(row) for row in rows))


def resized(layout: Layout, height: int, width: int) -> Layout:
    """Cut, or padded with floor, at the bottom and the right."""
    rows = (*layout.rows, *[""] * height)[:height]
    return Layout(tuple(row[:width].ljust(width, ".") for row in rows))


def typed_layout(text: str) -> Layout:
    """What the script would read, if the editor has room for it."""
    layout = parse_layout(text)
    if max(layout.height, layout.width) > LONGEST_SIDE:
        size, most = f"{layout.height} × {layout.width}", f"{LONGEST_SIDE} × {LONGEST_SIDE}"
        raise ValueError(f"this is {size}, and the editor holds {most}; the script takes more")
    return layout


def script_with(script: str, world: World) -> str:
    """The text of gridworld_dp.py with the world in place of its settings."""
    settings = {
        "LAYOUT": f'"""\n{world.layout}\n"""',
        "GRID_STEP_REWARD": repr(world.step_reward),
        "GRID_SLIP": repr(world.slip),
        "GRID_DISCOUNT": repr(world.gamma),
    }
    for name, value in settings.items():
        assignment = rf'(?ms)^{name} = (""".*?"""|\S+)'
        script, count = re.subn(assignment, f"{name} = {value}", script)
        if count != 1:
            raise ValueError(f"The script must set {name} once, not {count} times.")
    return script
