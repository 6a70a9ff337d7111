"""Keeps answers out of the site's search, and puts each term's definition first in it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from html import escape
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from site_build.pages.definitions import CAPITALISED, Definition, find_definitions
from site_build.source.edits import replace

FOLD = '<details class="tb-fold">'
HIDDEN_FOLD = re.compile(r"<!--tb-fold (\d+)-->")
# Enough to pass a page whose title has the term. Bold that may name a control gets less.
BOOST, SMALL_BOOST = 20, 4


class Search:
    def __init__(self, pages: Iterable[Page], in_book: Container[str]) -> None:
        """`pages` are in reading order, and may repeat."""
        self._pages = {page.file.src_uri: page for page in pages if page.file.src_uri in in_book}
        self.definitions: dict[str, Definition] = {}  # By address.
        self._folds: list[str] = []

    def mark_definitions(self) -> None:
        """Gives an anchor to the surest definition of each term, and of equals to the first."""
        candidates = [
            (definition, name)
            for name, page in self._pages.items()
            if _may_define(page)
            for definition in find_definitions(page.content or "")
        ]
        best: dict[str, tuple[Definition, str]] = {}
        for definition, name in sorted(candidates, key=lambda candidate: candidate[0].doubt):
            best.setdefault(
                "-".join(re.findall(r"\w+", definition.term.lower())), (definition, name)
            )
        edits = defaultdict(list)
        for slug, (definition, name) in best.items():
            anchor, at = f"term-{slug}", definition.offset
            self.definitions[f"{self._pages[name].url}#{anchor}"] = definition
            edits[name].append((at, at, f'<span class="tb-term" id="{anchor}"></span>'))
        for name, page_edits in edits.items():
            self._pages[name].content = replace(self._pages[name].content or "", page_edits)

    def hide_folds(self, page: Page) -> None:
        """Material's `data-search-exclude` would end at the first fold inside a fold."""
        html = page.content or ""
        spans = list(fold_spans(html))
        self._folds = [html[start:end] for start, end in spans]
        edits = [(*span, f"<!--tb-fold {n}-->") for n, span in enumerate(spans)]
        page.content = replace(html, edits)

    def restore_folds(self, page: Page) -> None:
        if self._folds:
            page.content = HIDDEN_FOLD.sub(lambda m: self._folds[int(m[1])], page.content or "")

    def index_definitions(self, config: MkDocsConfig) -> None:
        for plugin in config.plugins.values():
            if entries := getattr(getattr(plugin, "search_index", None), "entries", None):
                entries += self._entries(entries)

    def _entries(self, others: list[dict[str, Any]]) -> list[dict[str, Any]]:
        texts = [entry[part] for entry in others for part in ("title", "text")]
        texts += [text for one in self.definitions.values() for text in (one.term, one.text)]
        uses = Counter(word for text in texts for word in set(_words(text)))
        total = len(others) + len(self.definitions)
        entries = []
        for address, (term, text, doubt, _) in self.definitions.items():
            # The search adds up the rarity of each matching word. Dividing by that of the whole
            # term puts "policy" above "policy iteration", unless both words are sought.
            rarity = math.hypot(*(math.log(1 + total / uses[word]) for word in _words(term)))
            boost = (SMALL_BOOST if doubt == CAPITALISED else BOOST) / rarity
            boost *= 0.995 ** len(term)  # A search for "slip" also matches "slippery".
            entries.append(
                {
                    "location": address,
                    "title": escape(term[0].upper() + term[1:], quote=False),
                    "text": f"<p>{escape(text, quote=False)}</p>",
                    "boost": round(boost, 2),
                }
            )
        return entries


def fold_spans(html: str) -> Iterator[tuple[int, int]]:
    """Where each hint, answer and solution starts and ends, with any folds inside it."""
    depth = start = 0
    for found in re.finditer(r"</?details\b[^>]*>", html):
        if depth or found[0] == FOLD:
            start = start if depth else found.start()
            depth += -1 if found[0].startswith("</") else 1
            if not depth:
                yield start, found.end()


def _may_define(page: Page) -> bool:
    """A page that its author ranks low must not return to the top through its bold words."""
    settings = page.meta.get("search") or {}
    return not settings.get("exclude") and float(settings.get("boost", 1)) >= 1


def _words(text: str) -> list[str]:
    return re.split(r"[\s-]+", re.sub(r"<[^>]*>", " ", text).lower().strip())
