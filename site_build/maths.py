"""Typesets TeX with KaTeX. Node starts only when a formula is not in the cache."""

import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from xml.etree import ElementTree

from site_build.cache import digest, recall, remember
from site_build.errors import BookError
from site_build.jobs.inputs import generator_key
from site_build.node import WEB, packages_key, start_node

LOWERED = str.maketrans("0123456789+−kn", "₀₁₂₃₄₅₆₇₈₉₊₋ₖₙ")
RAISED = str.maketrans("0123456789+−∗kn", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻*ᵏⁿ")


class Typeset(NamedTuple):
    html: str
    text: str  # For contents entries, the search index and alt text.


class Typesetter:
    def __init__(self) -> None:
        self._version = digest(
            packages_key(), generator_key(), (WEB / "tools/maths.js").read_bytes()
        )
        self._node: subprocess.Popen[str] | None = None
        self._known: dict[str, list[str]] = {}
        self._used: dict[str, list[str]] = {}

    @contextmanager
    def page(self, name: str) -> Iterator[None]:
        """One cache entry holds all the formulas of a page."""
        key = digest(self._version, name)
        stored = recall("maths", key) or {}
        self._known |= stored
        self._used = {}
        yield
        if not self._used.keys() <= stored.keys():
            remember("maths", key, self._used)

    def typeset(self, tex: str, display: bool) -> Typeset:
        if re.search(r"(?<!\\)%", tex):
            raise BookError("% starts a comment in TeX; write \\% for a per cent sign")
        request = json.dumps([tex, display])
        if request not in self._known:
            self._known[request] = self._ask(request)
        self._used[request] = self._known[request]
        return Typeset(*self._known[request])

    def close(self) -> None:
        if self._node:
            self._node.communicate()

    def _ask(self, request: str) -> list[str]:
        self._node = self._node or start_node("maths.js")
        assert self._node.stdin and self._node.stdout
        print(request, file=self._node.stdin, flush=True)
        reply = json.loads(self._node.stdout.readline() or '{"error": "KaTeX stopped"}')
        if "error" in reply:
            raise BookError(reply["error"])
        html = re.sub(r"<annotation .*?</annotation>", "", reply["html"], flags=re.DOTALL)
        mathml = html[html.index("<math") : html.index("</math>")] + "</math>"
        return [html, " ".join(_plain(ElementTree.fromstring(mathml)).split())]


def _plain(element: ElementTree.Element) -> str:
    """MathML as a line of ordinary text."""
    kind = element.tag.rpartition("}")[2]
    parts = [_plain(child) for child in element]
    if kind == "mfrac":
        return "/".join(map(_grouped, parts))
    if kind == "msqrt":
        return "√" + _grouped("".join(parts))
    if kind in ("msub", "munder"):
        return parts[0] + _script(parts[1], LOWERED, "_")
    if kind in ("msup", "mover"):
        return parts[0] + _script(parts[1], RAISED, "^")
    if kind in ("msubsup", "munderover"):
        return parts[0] + _script(parts[1], LOWERED, "_") + _script(parts[2], RAISED, "^")
    text = (element.text or "").replace("\u2061", "")
    return f" {text} " if kind == "mo" and text in set("=<>≤≥≈≠→←×") else text + "".join(parts)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+", text) else f"({text})"


def _script(text: str, glyphs: dict[int, int], mark: str) -> str:
    return text.translate(glyphs) if all(ord(c) in glyphs for c in text) else mark + _grouped(text)
