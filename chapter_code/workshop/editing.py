"""Changes to a layout, and the script that carries a changed world."""

import re
from collections.abc import Iterable
from functools import lru_cache

from chapter_code.worlds.layout import Layout, parse_layout
from chapter_code.worlds.rows import Cell
from chapter_code.worlds.workshop import LONGEST_SIDE, World

GYMNASIUM_CELLS = str.maketrans("FfHh", "..PP")  # frozen ice, and holes


@lru_cache(maxsize=4)
def layout_of(rows: str) -> Layout:
    """The same object each time, so that its list of cells is worked out once."""
    return Layout(tuple(rows.split("\n")))


def carried(layout: Layout, cells: Iterable[Cell]) -> Layout:
    """The start, dragged through the cells. It rests only on floor, so it erases nothing."""
    floor = [cell for cell in cells if layout[cell] in ".S"]
    return painted(layout, floor, "S") if floor else layout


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
    """What the script would read, or rows as Python or Gymnasium writes them."""
    drawing = text.partition("\nSlip ")[0]  # My work shows a world with its settings below.
    rows = _unquoted(drawing).translate(GYMNASIUM_CELLS).splitlines()
    if _uses_spaces_for_floor(rows):
        raise ValueError("spaces are skipped, so they cannot stand for floor; type . for floor")
    layout = parse_layout("\n".join(rows))
    if max(layout.height, layout.width) > LONGEST_SIDE:
        size, most = f"{layout.height} × {layout.width}", f"{LONGEST_SIDE} × {LONGEST_SIDE}"
        raise ValueError(f"this is {size}, and the editor holds {most}; the script takes more")
    return layout


def _unquoted(text: str) -> str:
    """The rows in a Python string, or in a list of strings."""
    if block := re.search(r"(?s)(\"\"\"|''')(.*?)\1", text):
        return block[2]
    strings = re.findall(r"""["'“‘](.*?)["'”’]""", text)
    if strings and all(len(string) == 1 for string in strings):  # a list of lists of cells
        return re.sub(r"""["'“”‘’,\[\s]""", "", text[text.find("[") :]).replace("]", "\n")
    return "\n".join(strings).replace("\\n", "\n") if strings else text


def _uses_spaces_for_floor(rows: list[str]) -> bool:
    """Spaces that only set the cells apart come one to a gap, and leave a rectangle."""
    filled = [row.strip() for row in rows if row.strip()]
    gaps = {gap for row in filled for gap in re.findall(r"(?<=\S)(\s*)(?=\S)", row)}
    is_ragged = len({len("".join(row.split())) for row in filled}) > 1
    is_uneven = len(gaps) > 1 or any("  " in gap for gap in gaps)
    return "." not in "".join(rows) and any(gaps) and (is_uneven or is_ragged)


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
