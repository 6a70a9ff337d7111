"""Typesets TeX with KaTeX. Node starts only when a formula is not in the cache."""

import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from xml.etree import ElementTree

from site_build.errors import BookError
from site_build.jobs.cache import digest, recall, remember
from site_build.jobs.inputs import GENERATOR, generator_key
from site_build.jobs.node import packages_key, start_node
from site_build.maths.mathml import plain_text, typeset_numbers

SCRIPT = "maths/web/katex.mjs"


class Typeset(NamedTuple):
    html: str
    text: str  # For contents entries, the search index and alt text.
    numbers: list[str]  # For the audit.


class Typesetter:
    def __init__(self) -> None:
        self._version = digest(packages_key(), generator_key(), (GENERATOR / SCRIPT).read_bytes())
        self._node: subprocess.Popen[str] | None = None
        self._known: dict[str, list[Any]] = {}
        self._used: dict[str, list[Any]] = {}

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
        request = json.dumps([tex, display])
        if request not in self._known:
            self._known[request] = self._ask(request)
        self._used[request] = self._known[request]
        return Typeset(*self._known[request])

    def close(self) -> None:
        if self._node:
            self._node.communicate()

    def _ask(self, request: str) -> list[Any]:
        self._node = self._node or start_node(SCRIPT)
        assert self._node.stdin and self._node.stdout
        print(request, file=self._node.stdin, flush=True)
        reply = json.loads(self._node.stdout.readline() or '{"error": "KaTeX stopped"}')
        if "error" in reply:
            raise BookError(reply["error"])
        html = re.sub(r"<annotation .*?</annotation>", "", reply["html"], flags=re.DOTALL)
        mathml = ElementTree.fromstring(
            html[html.index("<math") : html.index("</math>")] + "</math>"
        )
        return [html, " ".join(plain_text(mathml).split()), typeset_numbers(mathml)]
