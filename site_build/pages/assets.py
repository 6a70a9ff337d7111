"""What a build adds to the site: files, and the large pieces of HTML in pages."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from site_build.jobs.cache import digest
from site_build.kit.html import tag
from site_build.pages.extension import marker

# In a slot, this stands for the way from the page to the site's root.
ROOT = "\ufdd2"
SLOT = re.compile(r'<(span|div) data-tb-slot="(\w+)">[^<]*</\1>')
ANCHOR = re.compile(r' id="([^"]+)"')


@dataclass
class Assets:
    """A slot keeps bulky HTML away from Markdown, the contents and the search index."""

    files: dict[str, bytes | Path] = field(default_factory=dict)
    slots: dict[str, str] = field(default_factory=dict)

    def publish(self, folder: str, stem: str, suffix: str, content: str) -> str:
        """Adds a file named by its content, and returns its URL for use in a slot."""
        safe_stem = re.sub(r"[^A-Za-z0-9]+", "-", stem).strip("-") or folder
        name = f"assets/textbook/{folder}/{safe_stem}-{digest(content)[:10]}{suffix}"
        self.files[name] = content.encode()
        return ROOT + name

    def block(self, html: str) -> str:
        return self._slot("div", html, "")

    def inline(self, html: str, text: str = "") -> str:
        """`text` is what the contents and the search index see."""
        return self._slot("span", html, text)

    def fill(self, page: str, root: str) -> str:
        return SLOT.sub(lambda slot: self.slots[slot[2]].replace(ROOT, root), page)

    def anchors(self, page: str) -> set[str]:
        """The ids in a page and in its slots."""
        pieces = [page, *(self.slots[key] for _, key in SLOT.findall(page))]
        return {name for piece in pieces for name in ANCHOR.findall(piece)}

    def _slot(self, element: str, html: str, text: str) -> str:
        key = digest(html)
        self.slots[key] = html
        return marker(tag(element, text, data_tb_slot=key))
