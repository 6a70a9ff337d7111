"""The Markdown extension that carries finished HTML through Python-Markdown untouched."""

import re

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

# Unicode sets these characters aside for a program's own use, so no text holds them.
MARKER = re.compile("\ufdd0([0-9a-f]*)\ufdd1")


def marker(html: str) -> str:
    """Markdown that stands for some HTML. A block's marker needs a paragraph to itself."""
    return f"\ufdd0{html.encode().hex()}\ufdd1"


class _Stash(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        def store(found: re.Match[str]) -> str:
            return self.md.htmlStash.store(bytes.fromhex(found[1]).decode())

        return [MARKER.sub(store, line) for line in lines]


class TextbookExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # After whitespace is normalised, which would strip the stash's placeholders.
        md.preprocessors.register(_Stash(md), "textbook", 29)


def makeExtension() -> TextbookExtension:
    return TextbookExtension()
