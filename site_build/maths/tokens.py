"""TeX as a list of tokens, each with its place in the page."""

import re
from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

from site_build.errors import BookError

TOKEN = re.compile(
    r"\\verb\*?([^a-zA-Z*]).*?\1|\\[A-Za-z]+|\\[\s\S]|#\d|&(?:[lg]t|amp|nbsp);|%.*\n?|\s+|."
)


class Token(NamedTuple):
    text: str
    offset: int


def tokenise(tex: str, start: int) -> list[Token]:
    tokens = []
    for found in TOKEN.finditer(tex):
        text = found[0]
        if text[0] == "%":
            after_number = tex[max(found.start() - 2, 0) : found.start()].rstrip(" ")[-1:].isdigit()
            if not text.endswith("\n") or (after_number and not re.match(r"% +\w", text)):
                raise BookError("% starts a comment in TeX; write \\% for a per cent sign")
            continue
        if text[0] == "&":
            text = unescape(text)
        tokens.append(Token(" " if text.isspace() else text, start + found.start()))
    return tokens


def made(tex: str, offset: int) -> list[Token]:
    """TeX that the author did not type here. It all stands at one place."""
    return [Token(token.text, offset) for token in tokenise(tex, 0)]


def written(tokens: Iterable[Token]) -> str:
    """The TeX again. A command is kept apart from a letter that follows it."""
    pieces = [""]
    for text, _ in tokens:
        if text[:1].isalpha() and pieces[-1][:1] == "\\" and pieces[-1][-1].isalpha():
            pieces.append(" ")
        pieces.append(text)
    return "".join(pieces)


class Stream:
    """Tokens to be read in order. Some can be put back."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._stack = list(tokens)[::-1]

    def __bool__(self) -> bool:
        return bool(self._stack)

    def take(self) -> Token:
        return self._stack.pop()

    def put_back(self, tokens: list[Token]) -> None:
        self._stack += reversed(tokens)

    def peek(self) -> str:
        """The next token that is no space, or nothing at the end."""
        return next((token.text for token in reversed(self._stack) if token.text != " "), "")

    def next_is(self, text: str) -> bool:
        return bool(self._stack) and self._stack[-1].text == text

    def accept(self, text: str) -> bool:
        if found := self.peek() == text:
            while self.take().text != text:
                pass
        return found

    def argument(self) -> list[Token]:
        """A group without its braces, or one token."""
        if self.accept("{"):
            return self._until("}")
        while self.next_is(" "):
            self.take()
        return [self.take()] if self.peek() not in ("", "}") else []

    def optional(self) -> list[Token] | None:
        return self._until("]") if self.accept("[") else None

    def _until(self, closing: str) -> list[Token]:
        tokens: list[Token] = []
        depth = 0
        while self:
            token = self.take()
            if token.text == closing and depth <= 0:
                return tokens
            depth += (token.text == "{") - (token.text == "}")
            tokens.append(token)
        raise BookError(f"a closing `{closing}` is missing")
