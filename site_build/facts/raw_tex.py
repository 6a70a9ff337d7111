"""TeX that a reader would see as it was typed."""

import re

from site_build.maths import symbols

GROUPS = (symbols.OPERANDS, symbols.DOTS, symbols.SIGNS, symbols.FRACTIONS, symbols.ACCENTS)
KNOWN = {name for group in GROUPS for name in group if len(name) > 3} | {
    *symbols.FUNCTIONS,
    *(
        rf"\{name}"
        for name in ("left", "right", "sqrt", "mid", "in", "le", "ge", "ne", "pi", "mu", "to")
    ),
}
COMMAND = re.compile(r"(?<!\\)(\\[A-Za-z]+)(\{)?|\$[A-Za-z][_^][\w{]|(?<=\d)\\%")
PATH = re.compile(r"(?:\b[A-Za-z]:|(?<!\S)\.\.?|%|\\\\\w+|~)(?:\\[^\s\\]+)*\Z")


def raw_tex(text: str) -> tuple[int, str] | None:
    """Where the first of it stands, and the fault."""
    for found in COMMAND.finditer(text):
        is_tex = not found[1] or found[2] or found[1] in KNOWN
        if is_tex and not PATH.search(text, max(found.start() - 200, 0), found.start()):
            return found.start(), raw_tex_fault(text[found.start() : found.start() + 30])
    return None


def raw_tex_fault(tex: str) -> str:
    return (
        f"readers would see the TeX `{' '.join(tex.split())}`: put maths between `$` and `$` "
        "within one paragraph, and code between backticks"
    )
