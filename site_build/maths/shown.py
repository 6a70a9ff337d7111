"""What a formula shows, as a line of text in which numerals can be found as they are in prose.

`\\gamma^{73} - \\frac12` becomes `𝑥^{73} ∸ \\frac{1}{2}`. The build holds this against KaTeX.
"""

import re
from typing import NamedTuple

from site_build.errors import BookError
from site_build.maths import symbols
from site_build.maths.tokens import Stream, Token, written
from site_build.source.edits import Span

SYMBOL, UNKNOWN, BRACE = "𝑥", "∘", "⏟"
SPACE_NAME, ORDER = "⌑", "◯"  # They follow the R of `\mathbb{R}^3`, and the O of `O(n^3)`.
NEGATIVE, SUBTRACT = "﹣", "∸"
DEEPEST = 60


class Shown(NamedTuple):
    text: str
    offsets: list[int]  # Where each character stands in the page.
    positions: list[int]  # And where its token starts in the TeX that KaTeX is given.
    names: list[Span]  # The parts of that TeX whose digits KaTeX arranges in its own way.


def shown(tex: str, tokens: list[Token]) -> Shown:
    """`tex` is the tokens, written."""
    positions, done = [], 0
    for token in tokens:
        positions.append(tex.index(token.text, done))
        done = positions[-1] + len(token.text)
    reader = _Reader()
    reader.read([Token(token.text, n) for n, token in enumerate(tokens)], in_words=False)
    return Shown(
        "".join(reader.characters),
        [tokens[n].offset for n in reader.numbers],
        [positions[n] for n in reader.numbers],
        [
            Span(positions[first], positions[last] + len(tokens[last].text))
            for first, last in reader.names
        ],
    )


class _Reader:
    """Its tokens hold their own number in place of an offset."""

    def __init__(self) -> None:
        self.characters: list[str] = []
        self.numbers: list[int] = []
        self.names: list[tuple[int, int]] = []
        self._after_operand = False
        self._open_bars = 0
        self._depth = 0

    def read(self, tokens: list[Token], in_words: bool) -> None:
        self._nest(1)
        stream = Stream(tokens)
        while stream:
            token = stream.take()
            if token.text in ("$", r"\(", r"\)"):
                in_words, self._after_operand = not in_words, False
            elif token.text == "{":
                stream.put_back([token])
                self._group(stream, in_words)
            elif token.text[0] == "\\" and token.text not in symbols.BARS:
                self._command(token, stream, in_words)
            elif in_words:
                self._add(symbols.SIGNS.get(token.text, token.text), token, token.text.isalnum())
            else:
                self._character(token, stream)
        self._nest(-1)

    def _nest(self, step: int) -> None:
        self._depth += step
        if self._depth > DEEPEST:
            raise BookError(f"braces may nest {DEEPEST} deep at most")

    def _add(self, text: str, token: Token, is_operand: bool | None) -> None:
        self.characters += text
        self.numbers += [token.offset] * len(text)
        if is_operand is not None:
            self._after_operand = is_operand

    def _last(self) -> str:
        return self.characters[-1] if self.characters else ""

    def _group(self, stream: Stream, in_words: bool = False) -> None:
        is_command = stream.peek().startswith("\\")  # As in `x^\frac12`.
        if tokens := stream.argument():
            self._after_operand = False
            if is_command:
                self._nest(1)
                self._command(tokens[0], stream, in_words)
                self._nest(-1)
            else:
                self.read(tokens, in_words)

    def _between(self, opening: str, token: Token, stream: Stream, closing: str) -> None:
        self._add(opening, token, False)
        self._group(stream)
        self._add(closing, token, True)

    def _character(self, token: Token, stream: Stream) -> None:
        text, last = token.text, self._last()
        if text == " ":
            if not (last in "0123456789." and stream.peek().isdigit()) and last != " ":
                self._add(" ", token, None)
        elif text in "^_":
            after_operand = self._after_operand
            if last == " ":
                del self.characters[-1], self.numbers[-1]
            self._between(text + "{", token, stream, "}")
            self._after_operand = after_operand
        elif text in "-−–":
            self._add(SUBTRACT if self._after_operand else NEGATIVE, token, False)
        elif text in symbols.BARS:
            closes = self._after_operand and self._open_bars > 0
            self._open_bars += -1 if closes else 1
            self._add("|", token, closes)
        elif text in "eE" and last.isdigit() and _opens_exponent(stream):
            self._add(text, token, False)
        elif text.isalpha() or text in "∞ℓ":
            self._add(SYMBOL + ORDER if text == "O" else SYMBOL, token, True)
        else:
            self._add(symbols.SIGNS.get(text, text), token, text.isalnum() or text in ")]!'′…⟩⌋⌉")

    def _command(self, token: Token, stream: Stream, in_words: bool) -> None:
        name = token.text
        if name in (r"\mathbb", r"\R"):
            self.read(
                stream.argument() if name == r"\mathbb" else [Token("R", token.offset)], False
            )
            if self._last() == SYMBOL:
                self._add(SPACE_NAME, token, True)
        elif name in symbols.OPERANDS:
            self._add(SYMBOL + ORDER if name in (r"\Theta", r"\Omega") else SYMBOL, token, True)
        elif name in symbols.SIGNS:
            sign = symbols.SIGNS[name]
            self._add(sign, token, None if sign in " \u2009" and not in_words else sign in "%]")
        elif name in symbols.DOTS or name in symbols.CLOSING:
            self._add("…" if name in symbols.DOTS else "⦄", token, True)
        elif name in symbols.OPENS or name in symbols.CLOSES:
            self._after_operand = name in symbols.CLOSES
            if not stream.accept("."):
                self.read(stream.argument(), in_words)
            self._after_operand = name in symbols.CLOSES
        elif name in symbols.WORDS:
            self._words(token, stream)
        elif name in symbols.FRACTIONS or name in symbols.TWO_PARTS:
            self._between(
                r"\frac{" if name in symbols.FRACTIONS else f"{UNKNOWN}{{", token, stream, "}"
            )
            self._add("{", token, False)
            self._group(stream)
            self._add("}", token, None if name.endswith(("set", "rel")) else True)
        elif name in symbols.ACCENTS or name in symbols.BRACES:
            if self._last() in (*"0123456789.",):  # A repeating decimal.
                self._add(UNKNOWN, token, None)
            self._group(stream)
            if name in symbols.BRACES or self._last().isdigit():
                self._add(BRACE if name in symbols.BRACES else UNKNOWN, token, None)
        elif name not in symbols.STYLES:
            self._arrangement(token, stream)

    def _words(self, token: Token, stream: Stream) -> None:
        tokens = stream.argument()
        # `\mathrm` sets units and words, but is still maths.
        is_maths = token.text == r"\mathrm" and not written(tokens).replace(" ", "").isalpha()
        self._after_operand = False
        self.read(tokens, in_words=not is_maths)

    def _arrangement(self, token: Token, stream: Stream) -> None:
        name = token.text
        if name == r"\sqrt":
            if degree := stream.optional():
                self._add(f"{SYMBOL}^{{", token, False)
                self.read(degree, in_words=False)
                self._add("}", token, None)
            self._between(r"\sqrt{", token, stream, "}")
        elif name == "\\\\":
            self._add("\n", token, False)
            if stream.next_is("["):
                stream.optional()
        elif name in (r"\begin", r"\end"):
            environment = written(stream.argument())
            if name == r"\begin" and environment in symbols.COLUMNS_FIRST:
                stream.argument()
            # The rows of a derivation go on from what stands before them. A matrix is a thing.
            is_rows = environment.startswith(("align", "gather", "equation", "split", "darray"))
            self._add("\n" if is_rows else "⦃⦄"[name == r"\end"], token, name == r"\end")
        elif name in symbols.UNSHOWN:
            stream.accept("*")
            stream.optional()
            for _ in range(symbols.UNSHOWN[name]):
                stream.argument()
            if name in (r"\hspace", r"\genfrac", r"\rule") or "phantom" in name:
                self._add(" ", token, None)
        elif name in symbols.LENGTHS:
            _skip_length(stream)
            self._add(" ", token, None)
        elif name in symbols.NAMES or name == r"\pu":
            self._name(token, stream)
        elif name in symbols.OPERATORS:
            stream.accept("*")
            self._between(UNKNOWN, token, stream, UNKNOWN)
            self._after_operand = False
        else:
            self._add(UNKNOWN, token, False)
            if name.startswith(r"\x"):  # An arrow with words on it.
                self.read(stream.optional() or [], in_words=False)
                self._between("{", token, stream, "}")
                self._after_operand = False

    def _name(self, token: Token, stream: Stream) -> None:
        stream.accept("*")
        braced = stream.peek() == "{"
        if tokens := stream.argument():
            self.names.append((token.offset, tokens[-1].offset + braced))
        if token.text == r"\pu":
            self.read(tokens, in_words=True)
        elif token.text != r"\tag":
            self._add(SYMBOL, token, True)


def _opens_exponent(stream: Stream) -> bool:
    ahead = [stream.take() for _ in range(2) if stream]
    stream.put_back(ahead)
    return re.match(r"[-+]?\d", written(ahead)) is not None


def _skip_length(stream: Stream) -> None:
    if stream.peek() != "{":
        while re.fullmatch(r"[-+.\d]", stream.peek()):
            stream.argument()
        stream.argument()
    stream.argument()
