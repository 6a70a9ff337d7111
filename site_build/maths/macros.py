"""The author's own commands. They are expanded here, so that the check sees what they show."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from site_build.errors import BookError
from site_build.maths.tokens import Stream, Token, made, written

COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand")
DEFS = (r"\def", r"\gdef", r"\edef", r"\xdef")
BUILT_IN = "\0"  # Before a command: its meaning in KaTeX, whatever it is given later.
MOST_TOKENS = 100_000


class Macro(NamedTuple):
    body: list[str]
    arguments: int
    default: list[str] | None = None  # For a first argument that is optional.


class Macros:
    """What is defined so far on one page."""

    def __init__(self, defined: Mapping[str, str]) -> None:
        self._macros = {name: _macro(made(tex, 0)) for name, tex in defined.items()}

    def expand(self, tokens: list[Token]) -> list[Token]:
        """The tokens with definitions taken out and carried out."""
        return list(self._expanded(Stream(tokens)))

    def _expanded(self, stream: Stream) -> Iterator[Token]:
        added = 0
        while stream:
            token = stream.take()
            if macro := self._macros.get(token.text):
                body = _filled(macro, token, stream)
                added += len(body) + 1
                if added > MOST_TOKENS:
                    raise BookError(f"the macro {token.text} never ends; does it use itself?")
                stream.put_back(body)
            elif token.text.startswith(BUILT_IN):
                yield Token(token.text[1:], token.offset)
            elif token.text in DEFS:
                yield from self._def(token, stream)
            elif not self._define(token.text, stream):
                yield token

    def _define(self, command: str, stream: Stream) -> bool:
        if command in COMMANDS:
            stream.accept("*")
            name, count, default = _name(command, stream), stream.optional(), stream.optional()
            if count and not written(count).strip().isdecimal():
                raise BookError(f"say how many arguments {name} takes, as in [1]")
            arguments = int(written(count)) if count else 0
            first = None if default is None else [token.text for token in default]
            macro = Macro([token.text for token in stream.argument()], arguments, first)
            if command != r"\providecommand" or name not in self._macros:
                self._macros[name] = macro
        elif command == r"\DeclareMathOperator":
            star = "*" if stream.accept("*") else ""
            name = _name(command, stream)
            self._macros[name] = _macro(
                made(rf"\operatorname{star}{{{written(stream.argument())}}}", 0)
            )
        elif command == r"\let":
            name = _name(command, stream)
            stream.accept("=")
            other = written(stream.argument())
            self._macros[name] = self._macros.get(other, Macro([BUILT_IN + other], 0))
        else:
            return command == r"\global" and stream.peek() in (*DEFS, r"\let")
        return True

    def _def(self, token: Token, stream: Stream) -> Iterator[Token]:
        head = stream.argument()
        while stream.peek() not in ("{", ""):
            head += stream.argument() or [stream.take()]
        if head and all(text[0] == "#" for text, _ in head[1:]):
            self._macros[head[0].text] = Macro([t.text for t in stream.argument()], len(head) - 1)
        else:  # KaTeX knows arguments with delimiters, within the one formula.
            yield from (token, *head)


def _macro(body: list[Token]) -> Macro:
    texts = [token.text for token in body]
    return Macro(texts, max((int(text[1]) for text in texts if _is_parameter(text)), default=0))


def _is_parameter(text: str) -> bool:
    return text[0] == "#" and len(text) == 2


def _name(command: str, stream: Stream) -> str:
    name = written(stream.argument()).strip()
    if not name.startswith("\\"):
        raise BookError(f"{command} needs a name that starts with a backslash")
    return name


def _filled(macro: Macro, use: Token, stream: Stream) -> list[Token]:
    def here(texts: list[str]) -> list[Token]:
        return [Token(text, use.offset) for text in texts]

    arguments = []
    if macro.default is not None:
        given = stream.optional()
        arguments.append(here(macro.default) if given is None else given)
    while len(arguments) < macro.arguments:
        if stream.peek() in ("", "}"):
            raise BookError(f"{use.text} takes {macro.arguments} in braces, and lacks one")
        arguments.append(stream.argument())
    parameters = {f"#{number}": tokens for number, tokens in enumerate(arguments, 1)}
    return [token for text in macro.body for token in parameters.get(text, here([text]))]
