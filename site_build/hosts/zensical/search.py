"""Puts each term's definition first in Zensical's search."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from site_build.pages.definitions import Definition


def index_definitions(path: Path, definitions: Mapping[str, Definition]) -> None:
    """`definitions` are by address."""
    if not path.exists():
        return
    index = json.loads(path.read_bytes())
    # The first item of a page is its top.
    trails = {item["location"].partition("#")[0]: item["path"] for item in index["items"][::-1]}
    # Of equal matches the earlier wins, so "policy" must come before "policy iteration".
    index["items"][:0] = [
        _item(address, definition, trails[page])
        for address, definition in sorted(definitions.items(), key=lambda one: len(one[1].term))
        if (page := address.partition("#")[0]) in trails
    ]
    path.write_bytes(json.dumps(index, ensure_ascii=False, separators=(",", ":")).encode())


def _item(address: str, definition: Definition, trail: list[str]) -> dict[str, Any]:
    """There is no boost. What counts is how early the words come in the title and the text."""
    term = escape(definition.term[0].upper() + definition.term[1:], quote=False)
    return {
        "location": address,
        "level": 2,
        "title": term,
        "text": f"<p>{term}: {escape(definition.text, quote=False)}</p>",
        "path": trail,
        "tags": [],
    }
