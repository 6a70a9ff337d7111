"""The Markdown extension that carries finished HTML through Python-Markdown untouched."""

import re
from collections.abc import Callable
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

# Unicode sets these characters aside for a program's own use, so no text holds them.
MARKER = re.compile("\ufdd0([0-9a-f]*)\ufdd1")
PREPARED = "\ufdd3"  # Ends a page whose snippets and maths are already in place.
# The audit passes over what stands between these.
GENERATED, GENERATED_END = "<!--tb-generated-->", "<!--/tb-generated-->"
INCLUDERS = ("snippet", "include", "mdx_include")


def marker(html: str) -> str:
    """Markdown that stands for some HTML. A block's marker needs a paragraph to itself."""
    return f"\ufdd0{html.encode().hex()}\ufdd1"


def unmarked(text: str) -> str:
    """Markdown with each marker's HTML in its place."""
    return MARKER.sub(lambda found: bytes.fromhex(found[1]).decode(), text)


def superfences(md: Markdown) -> list[dict[str, Any]]:
    """The kinds of fence that SuperFences knows, if the book uses it."""
    return [kind for found in md.registeredExtensions for kind in getattr(found, "superfences", [])]


def take_over(md: Markdown) -> None:
    """Stops other extensions from doing again what has been done for a prepared page."""
    md.inlinePatterns.deregister("arithmatex-inline", strict=False)
    md.parser.blockprocessors.deregister("arithmatex-block", strict=False)
    for name in INCLUDERS:
        if name in md.preprocessors:
            # The parser is already going through its list, so it is too late to remove one.
            includer: Any = md.preprocessors[name]
            includer.run = list


def _as_generated(formatter: Callable[..., str | None]) -> Callable[..., str | None]:
    def bracketed(*arguments: Any, **options: Any) -> str | None:
        html = formatter(*arguments, **options)
        return html and f"{GENERATED}{html}{GENERATED_END}"

    return bracketed


class _Notice(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        if PREPARED not in lines:
            return lines
        take_over(self.md)
        for kind in superfences(self.md):
            if kind["name"] != "superfences":  # A custom fence may write anything.
                kind["formatter"] = _as_generated(kind["formatter"])
        return [line for line in lines if line != PREPARED]


class _Stash(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        def store(found: re.Match[str]) -> str:
            return self.md.htmlStash.store(bytes.fromhex(found[1]).decode())

        return MARKER.sub(store, "\n".join(lines)).split("\n")


class TextbookExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Notice(md), "textbook-prepared", 1000)
        # After whitespace is normalised, which would strip the stash's placeholders.
        md.preprocessors.register(_Stash(md), "textbook", 29)


def makeExtension() -> TextbookExtension:
    return TextbookExtension()
