"""`\\label` and `\\eqref`, within one page."""

from collections.abc import Iterator

from site_build.errors import BookError, suggestion
from site_build.maths.tokens import Stream, Token, made, written

NUMBERED = ("equation", "align", "alignat", "gather")
REFERENCE = r"\tbref"  # web/katex.mjs defines it.


class Labels:
    """On a page that has labels, the labelled equations are the ones with a number."""

    def __init__(self) -> None:
        self._numbers: dict[str, str] = {}
        self._count = 0

    def numbered(self, tokens: list[Token]) -> list[Token]:
        """A formula with a `\\tag` for each `\\label`."""
        opening = written(token for token in tokens[:16] if token.text != " ")
        if not opening.startswith(tuple(rf"\begin{{{name}" for name in NUMBERED[1:])):
            return self._row(tokens)
        result: list[Token] = []
        row: list[Token] = []
        depth = 0
        for token in tokens:
            depth += (token.text in (r"\begin", "{")) - (token.text in (r"\end", "}"))
            if (token.text, depth) in ((r"\\", 1), (r"\end", 0)):
                result += self._row(row)
                row = []
            row.append(token)
        return result + row

    def resolved(self, tokens: list[Token]) -> list[Token]:
        return list(self._resolved(Stream(tokens)))

    def _row(self, tokens: list[Token]) -> list[Token]:
        stream, kept, names, number = Stream(tokens), [], [], ""
        while stream:
            token = stream.take()
            if token.text == r"\label":
                names.append(written(stream.argument()).strip())
            elif token.text == r"\tag":
                star = "*" if stream.accept("*") else ""
                number = written(stream.argument())
                kept += made(rf"\tag{star}{{{number}}}", token.offset)
            else:
                kept.append(token)
        if names and not number:
            self._count += 1
            number = str(self._count)
            kept += made(rf"\tag{{{number}}}", tokens[-1].offset)
        for name in names:
            if name in self._numbers:
                raise BookError(f"another equation on this page has the label `{name}`")
            self._numbers[name] = number
        return kept

    def _resolved(self, stream: Stream) -> Iterator[Token]:
        while stream:
            token = stream.take()
            if token.text in (r"\eqref", r"\ref"):
                name = written(stream.argument()).strip()
                if name not in self._numbers:
                    raise BookError(
                        rf"no equation on this page has \label{{{name}}}"
                        + (suggestion(name, self._numbers) or "; add that to the one you mean")
                    )
                shown = (
                    f"({self._numbers[name]})" if token.text == r"\eqref" else self._numbers[name]
                )
                yield from made(f"{REFERENCE}{{{shown}}}", token.offset)
            elif token.text in (r"\begin", r"\end") and self._numbers:
                name = written(stream.argument())
                star = "*" if name in NUMBERED else ""
                yield from made(f"{token.text}{{{name}{star}}}", token.offset)
            else:
                yield token
