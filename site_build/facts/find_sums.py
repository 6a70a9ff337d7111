"""Finds the relations in a line whose sides are both arithmetic on numerals, and nothing more."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from site_build.facts.arithmetic import Interval, NotArithmetic, evaluate, parse
from site_build.facts.find import IDEOGRAPH, Numeral, Role
from site_build.facts.line import Line
from site_build.facts.sums import EQUALITIES, ORDERS, Side, Sum, size_of
from site_build.kit.reading import RAISED, read_numeral
from site_build.maths.shown import NEGATIVE, SUBTRACT, SYMBOL

OPERATORS = {"·": "×", "⋅": "×", "*": "×", "x": "×", "÷": "/"} | dict.fromkeys(
    f"−–{NEGATIVE}{SUBTRACT}", "-"
)
GOES_ON = rf"[=≈+×·÷{SUBTRACT}{ORDERS}]"
TOKEN = re.compile(
    # A row that ends or starts with an operator, and the marks that align it, part nothing.
    rf"(?P<space>(?:[\s&]+(?={GOES_ON})|(?<={GOES_ON})[\s&]+|[^\S\n\t]+))"
    rf"|(?P<sign>\\frac\{{|\\sqrt\{{|\^\{{|(?<=[\d ])x(?= ?\d)"
    rf"|[-+×/()\[\]{{}}^·⋅*÷−–{NEGATIVE}{SUBTRACT}]"
    r"|(?<=[\d)])!(?=\s*[-+×·/=})]))"
    r"|[A-Za-z]+|[\s\S]"
)
# Beside one of these words, a side is only part of what is meant.
VERBS = re.compile(
    "(?i)[b-hj-z]|of|from|over|by|per|plus|minus|times|twice|half|root|squared|cubed|remainder|rem"
    "|log|ln|lg|exp|sin|cos|tan|choose|xor|div|base|binary|hex"
)
MODULAR = re.compile(r"≡|\bmod(?:ulo)?\b|取模")
BEFORE_A_SIDE = re.compile(rf"[=≈{ORDERS}⇒→,;:.?\n\t&“\"‘—，。：；、（]|{IDEOGRAPH}")
AFTER_A_SIDE = re.compile(rf"[=≈{ORDERS}⇒→,;:.?!\n\t&”\"’—，。：；、）]|{IDEOGRAPH}")
BRACKETS_ONLY = re.compile(r"(?:[(\[][\d ]+[)\]] ?)+")


class _Token(NamedTuple):
    start: int
    end: int
    value: str | Numeral
    is_arithmetic: bool


def find_sums(line: Line, numerals: Sequence[Numeral]) -> Iterator[Sum]:
    """Their numerals become results and operands, which need no other check."""
    if len(numerals) < 2 or not re.search(f"[=≈{ORDERS}]", line.text) or MODULAR.search(line.text):
        return
    tokens = list(_tokens(line.text, numerals))
    edges = [-1, *(n for n, token in enumerate(tokens) if not token.is_arithmetic), len(tokens)]
    for (before, at), (_, after) in pairwise(pairwise(edges)):
        relation = str(tokens[at].value)
        if relation not in EQUALITIES + ORDERS:
            continue
        left = _left_side(line, tokens, before + 1, at)
        right = left and _right_side(line, tokens, at + 1, after)
        if left and right and _is_meant(found := Sum(left, relation, right), line, tokens[at]):
            yield found
            if relation in EQUALITIES and left.text != right.text:
                _account_for(left)
                _account_for(right)


def _account_for(side: Side) -> None:
    for numeral in side.numerals:
        if numeral.role in (Role.COUNTED, Role.ALGEBRA):
            numeral.role = Role.RESULT if side.is_single else Role.OPERAND


def _is_meant(found: Sum, line: Line, relation: _Token) -> bool:
    """In prose, "1 = yes" and "3 > 2" may be anything. `(12)(23)` may be a permutation."""
    if any(BRACKETS_ONLY.fullmatch(s.text) for s in found.sides if s is found.right or s.is_single):
        return False
    if line.piece(relation.start).formula:
        return True
    is_worked = not (found.left.is_single and found.right.is_single)
    has_fraction = any(read_numeral(numeral.text)[1] is None for numeral in found.numerals)
    return found.relation in EQUALITIES and (is_worked or has_fraction)


def _tokens(text: str, numerals: Sequence[Numeral]) -> Iterator[_Token]:
    starts = {numeral.span.start: numeral for numeral in numerals}
    position = 0
    while position < len(text):
        if numeral := starts.get(position):
            if text[position] in RAISED:
                yield _Token(position, position, "^", True)
                if text[position] == "⁻":
                    yield _Token(position, position, "-", True)
            yield _Token(*numeral.span, numeral, _is_plain(numeral, text))
            position = numeral.span.end
        elif found := TOKEN.match(text, position):
            if not found["space"]:
                value = OPERATORS.get(found[0], found[0]) if found["sign"] else found[0]
                yield _Token(*found.span(), value, bool(found["sign"]))
            position = found.end()


def _is_plain(numeral: Numeral, text: str) -> bool:
    try:
        read_numeral(numeral.text)
    except ValueError:
        return False
    if re.match(r"0\d", numeral.text):  # Such as 0110, which is no decimal number.
        return False
    is_power = text[numeral.span.start - 2 : numeral.span.start] == "^{"
    return numeral.role is not Role.NAME and (numeral.role is not Role.STRUCTURE or is_power)


def _left_side(line: Line, tokens: Sequence[_Token], first: int, end: int) -> Side | None:
    """The side that ends at a relation, if nothing before it belongs to it."""
    depth = 0
    for number in range(end - 1, first - 1, -1):
        depth -= _nesting(tokens[number])
        if depth < 0:  # It stands inside brackets, as in "(so 2 + 3 = 5)".
            opener = tokens[number]
            is_aside = (
                opener.value == "(" and not line.text[opener.start - 1 : opener.start].strip()
            )
            return _side(line, tokens[number + 1 : end]) if is_aside else None
    if first == end:
        return None
    opening, neighbour = tokens[first], tokens[first - 1] if first else None
    if neighbour:
        word, is_spaced = str(neighbour.value), neighbour.end < opening.start
        is_word = word.isascii() and word.isalpha() and is_spaced and not VERBS.fullmatch(word)
        is_shift = word in ORDERS and line.text.endswith(word, 0, neighbour.start)
        is_operator = opening.value in ("+", "-") and line.text[opening.start] != NEGATIVE
        if is_shift or not (is_word or BEFORE_A_SIDE.fullmatch(word)):
            return None
        if is_operator and not line.text[opening.end : opening.end + 1].isdigit():
            return None
    return _side(line, tokens[first:end])


def _right_side(line: Line, tokens: Sequence[_Token], first: int, end: int) -> Side | None:
    depth = 0
    for number in range(first, end):
        depth += _nesting(tokens[number])
        if depth < 0:
            return _side(line, tokens[first:number])
    if first < end < len(tokens):
        neighbour = tokens[end]
        word, rest = str(neighbour.value), line.text[neighbour.start : neighbour.start + 24]
        is_spaced = tokens[end - 1].end < neighbour.start
        is_word = word.isalpha() and word != SYMBOL and is_spaced and not VERBS.fullmatch(word)
        # "0.66...", "1 << 3", "1:30", and a row that may go on with a subtraction.
        goes_on = re.match(rf"\.[.∘]|<<|>>|[:,]\d|[\s&]+{NEGATIVE}", rest)
        if goes_on or not (is_word or AFTER_A_SIDE.fullmatch(word)):
            return None
    return _side(line, tokens[first:end])


def _nesting(token: _Token) -> int:
    value = token.value if isinstance(token.value, str) else " "
    return (value[-1] in "([{") - (value in ")]}")


def _side(line: Line, tokens: Sequence[_Token]) -> Side | None:
    try:
        tree = parse([token.value for token in tokens])
        value = evaluate(tree, lambda numeral: Interval(size_of(numeral), size_of(numeral)))
    except NotArithmetic:
        return None
    typed = line.typed[tokens[0].start : tokens[-1].end]
    text = " ".join(re.sub(f"[{NEGATIVE}{SUBTRACT}]", "-", typed).replace("&", "").split())
    return Side(
        tree, [token.value for token in tokens if isinstance(token.value, Numeral)], text, value
    )
