"""Python-Markdown with the book's own extensions, set up to be asked about a page."""

import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown
from markdown.inlinepatterns import BACKTICK_RE, BacktickInlineProcessor, HtmlInlineProcessor
from markdown.preprocessors import NormalizeWhitespace
from markdown.util import HTML_PLACEHOLDER_RE, Registry

from site_build.jobs.cache import digest
from site_build.jobs.inputs import environment_key
from site_build.pages.extension import INCLUDERS, TextbookExtension, marker, superfences, take_over
from site_build.pages.html_text import CODE, HtmlText, read_html
from site_build.pages.nodes import Fence
from site_build.pages.tags import UntaggedKeys
from site_build.source.edits import Edit, Span, line_starts

FENCE_LINE = re.compile(r"[ \t>]*(?P<fence>`{3,}|~{3,})[ \t{.]*(?P<language>[\w#+-]*)")
# Taken whole, since Python-Markdown copies a paragraph for each tag in it.
CODE_ELEMENT = rf"(<({'|'.join(sorted(CODE))})\b[^<>]*>.*?(?:</\2>|\Z))"
# These look things up and keep notes as they go, which asking must not cause.
NOT_ASKED = ("mkdocstrings", "mkdocs_autorefs")


class Parser:
    def __init__(
        self,
        extensions: Sequence[str | Extension],
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self._extensions = [e for e in extensions if not type(e).__module__.startswith(NOT_ASKED)]
        self._settings = settings or {}

    @cached_property
    def key(self) -> str:
        """Changes with anything that could change how a page is read."""
        names = (e if isinstance(e, str) else type(e).__module__ for e in self._extensions)
        modules = (sys.modules.get(name.partition(":")[0]) for name in names)
        files = [file for module in modules if (file := getattr(module, "__file__", None))]
        setup = json.dumps([self._extensions, self._settings], default=_name)
        return digest(environment_key(), setup, *(Path(file).read_bytes() for file in files))

    def with_includes(self, text: str) -> str:
        """The text with its snippets in place."""
        if self._has_includers:
            # A new parser, because `!relative` in a setting depends on the page.
            for includer in _includers(self._markdown()):
                text = "\n".join(includer.run(text.split("\n")))
        return text

    def fences(self, text: str) -> list[Fence]:
        return list(self._fences(text)) if "```" in text or "~~~" in text else []

    def fence_edit(self, fence: Fence) -> Edit:
        """What stands for a fence in the texts that `outline` and `render` are given."""
        gap = "" if superfences(self._fencer) else "\n"
        return fence.start, fence.end, gap + marker("<pre></pre>") + gap

    def outline(self, text: str) -> HtmlText:
        """Only blocks and code are parsed, so that TeX is not mistaken for other markup."""
        return read_html(self._outliner.reset().convert(text))

    def render(self, text: str) -> HtmlText:
        return read_html(self._renderer.reset().convert(text))

    def _fences(self, text: str) -> Iterator[Fence]:
        """Lines up what the parser leaves of the page with the page."""
        md, lines = self._fencer.reset(), text.split("\n")
        starts = line_starts(text)
        left = md.preprocessors["fenced_code_block"].run(NormalizeWhitespace(md).run(lines))
        first = 0
        for line in filter(str.strip, left):
            while not lines[first].strip().strip("\x02\x03"):
                first += 1
            stashed, opening = HTML_PLACEHOLDER_RE.search(line), FENCE_LINE.match(lines[first])
            if stashed and opening:
                last = first + 1 + str(md.htmlStash.rawHtmlBlocks[int(stashed[1])]).count("\n")
                while not FENCE_LINE.match(lines[last]):
                    last += 1
                start, end = starts[first] + opening.start("fence"), starts[last] + len(lines[last])
                body = Span(starts[first + 1], starts[last])
                yield Fence(start, end, opening["language"].lower(), body)
                first = last
            first += 1

    @cached_property
    def _has_includers(self) -> bool:
        return bool(_includers(self._fencer))

    @cached_property
    def _fencer(self) -> Markdown:
        """It leaves a fence's lines as they are: to format them could be to run them."""
        md = self._markdown()
        fenced: Any = md.preprocessors["fenced_code_block"]
        fenced.checked_for_deps = True  # So that it does not find CodeHilite.
        for kind in superfences(md):
            kind["formatter"] = lambda src, **_: f"{src}\n" if src else ""
        return md

    @cached_property
    def _renderer(self) -> Markdown:
        return self._for_asking()

    @cached_property
    def _outliner(self) -> Markdown:
        md = self._for_asking()
        inline: Any = md.treeprocessors["inline"]
        inline.inlinePatterns = Registry()
        for name, priority in (("backtick", 190), ("code_element", 91)):
            inline.inlinePatterns.register(md.inlinePatterns[name], name, priority)
        for name in ("smarty", "attr_list", "abbr"):
            md.treeprocessors.deregister(name, strict=False)
        return md

    def _for_asking(self) -> Markdown:
        md = self._markdown()
        take_over(md)
        md.references = UntaggedKeys()
        md.inlinePatterns.register(BacktickInlineProcessor(BACKTICK_RE), "backtick", 190)
        md.inlinePatterns.register(HtmlInlineProcessor(CODE_ELEMENT, md), "code_element", 91)
        for name in ("fenced_code_block", "fenced_raw_block"):
            md.preprocessors.deregister(name, strict=False)
        for name in ("toc", "hilite", "indent-highlight"):
            md.treeprocessors.deregister(name, strict=False)
        return md

    def _markdown(self) -> Markdown:
        extensions = [*self._extensions, TextbookExtension()]
        return Markdown(extensions=extensions, extension_configs=self._settings)


def _includers(md: Markdown) -> list[Any]:
    return [md.preprocessors[name] for name in INCLUDERS if name in md.preprocessors]


def _name(value: Any) -> object:
    """A setting that is no plain data, without its address in memory."""
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    named = value if hasattr(value, "__qualname__") else type(value)
    return f"{named.__module__}.{named.__qualname__}"
