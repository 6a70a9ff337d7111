"""The Markdown extension that marks a page's own HTML, so that it can be found in the theme's."""

import re

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor

from site_build.hosts.search import FOLD, fold_spans
from site_build.source.edits import replace

START, END = "<!--tb-content-->", "<!--/tb-content-->"
UNSEARCHED_FOLD = FOLD.replace(">", " data-search-exclude>")
# Even in such a fold, a heading would enter the search. So it has another name for a while.
HEADING, MASKED_HEADING = re.compile(r"(</?)(h[1-6])\b"), re.compile(r"(</?)tb-(h[1-6])\b")
# Ids from the page's slots, which Zensical must see in order to check links to them.
STAND_INS = re.compile(r"<div data-tb-anchors>.*?</div>")


def stand_ins(anchors: set[str]) -> str:
    spans = "".join(f'<span id="{name}"></span>' for name in sorted(anchors))
    return f"<div data-tb-anchors>{spans}</div>"


def split_page(html: str) -> tuple[str, str, str]:
    """What comes before a page's content, the content without our marks, and what follows."""
    before, _, rest = html.partition(START)
    content, _, after = rest.partition(END)
    return before, without_marks(content), after


def without_marks(html: str) -> str:
    html = STAND_INS.sub("", html).replace(START, "").replace(END, "")
    return MASKED_HEADING.sub(r"\1\2", html).replace(UNSEARCHED_FOLD, FOLD)


class _Mark(Postprocessor):
    def run(self, text: str) -> str:
        if not STAND_INS.search(text):  # A page outside the book, or a title for the contents.
            return text
        masks = [(a, b, HEADING.sub(r"\1tb-\2", text[a:b])) for a, b in fold_spans(text)]
        return f"{START}{replace(text, masks).replace(FOLD, UNSEARCHED_FOLD)}{END}"


class ContentExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.postprocessors.register(_Mark(md), "textbook-content", -1000)


def makeExtension() -> ContentExtension:
    return ContentExtension()
