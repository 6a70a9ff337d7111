"""Reads KaTeX's MathML: as a line of ordinary text, and for the numbers in it."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

LOWERED = str.maketrans("0123456789+−kn", "₀₁₂₃₄₅₆₇₈₉₊₋ₖₙ")
RAISED = str.maketrans("0123456789+−∗kn", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻*ᵏⁿ")
# The children of these stand apart, and each starts afresh.
APART = re.compile(r"m(?:frac|root|sub|sup|subsup|under|over|underover|table|tr)")
SCRIPTS = ("msub", "msup", "munder", "mover")
CLOSING = ")]}|∣∥‖⟩⌋⌉⟧⟯!′…⋯⋮⋱∞%"
SIGNED_DIGITS = re.compile(r"(?:([−∸])[\s$£¥€]*\0*\.?)?([0-9]+(?:\.[0-9]+)*)")


def plain_text(element: Element) -> str:
    kind = _kind(element)
    parts = [plain_text(child) for child in element]
    if kind == "mphantom":
        return ""
    if kind == "mfrac":
        return "/".join(map(_grouped, parts))
    if kind == "msqrt":
        return "√" + _grouped("".join(parts))
    if kind in ("msub", "munder"):
        return parts[0] + _script(parts[1], LOWERED, "_")
    if kind in ("msup", "mover"):
        return parts[0] + _script(parts[1], RAISED, "^")
    if kind in ("msubsup", "munderover"):
        return parts[0] + _script(parts[1], LOWERED, "_") + _script(parts[2], RAISED, "^")
    text = (element.text or "").replace("\u2061", "")
    return f" {text} " if kind == "mo" and text in set("=<>≤≥≈≠→←×") else text + "".join(parts)


def typeset_numbers(element: Element) -> list[str]:
    """Each run of digits. It has "−" before it if it is negative, and "∸" if it is subtracted."""
    text, after_operand = "", False
    for kind, content in _leaves(element):
        if kind == "mo" and content == "−":
            text += "∸" if after_operand else "−"
        elif kind == "mtext":
            text += re.sub(r"(?<![^\s(\[])[-–](?!\s)", "−", content)
        else:
            text += content
        if kind in ("start", "end") or content.strip():
            is_operator = kind == "start" or (kind == "mo" and content not in CLOSING)
            after_operand = not is_operator
    return ["".join(found) for found in SIGNED_DIGITS.findall(text)]


def _leaves(element: Element) -> Iterator[tuple[str, str]]:
    kind = _kind(element)
    if kind == "mphantom" or kind == "mspace":
        yield "space", " "
    elif APART.fullmatch(kind):
        for position, child in enumerate(element):
            # A sign reaches a base, or the top of a fraction such as 1/2, but no other part.
            reached = position == 0 and (kind.startswith(SCRIPTS) or _is_plain_fraction(element))
            is_base = reached and kind in ("msub", "msup", "msubsup")
            yield ("space", "") if is_base else ("start", "\0" if reached else "|")
            yield from _leaves(child)
        yield "end", "|"
    elif kind == "msqrt":
        yield "start", "|"
        for child in element:
            yield from _leaves(child)
        yield "end", "|"
    else:
        yield kind, element.text or ""
        for child in element:
            yield from _leaves(child)


def _is_plain_fraction(element: Element) -> bool:
    if _kind(element) != "mfrac" or element.get("linethickness") == "0px":
        return False
    parts = ("".join(text for _, text in _leaves(child)) for child in element)
    return re.fullmatch(r"[0-9]+/[1-9][0-9]*", "/".join(parts)) is not None


def _kind(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+", text) else f"({text})"


def _script(text: str, glyphs: dict[int, int], mark: str) -> str:
    return text.translate(glyphs) if all(ord(c) in glyphs for c in text) else mark + _grouped(text)
