"""The baselines for start-up: stock Pyodide with NumPy in a worker, alone and on our page."""

import json
import re
import zipfile
from collections.abc import Mapping
from html import unescape
from pathlib import Path
from typing import Any

from site_build.jobs.cache import files_in
from site_build.jobs.node import node_modules
from site_build.kit.serve import SHOW
from site_build.runtime.archive import BOOK, read_archive
from site_build.runtime.wheels import pinned_wheels

PAGE = "planning/index.html"
START = """<script>
window.live = new Promise((resolve) => addEventListener("DOMContentLoaded", () => {
  document.querySelector("[data-widget=gridworld] button")?.focus();
  new Worker("/stock.js", {type: "module"}).onmessage = () => resolve(performance.now());
}));
</script>"""
WITH_NUMPY = """
import {loadPyodide} from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("%s", location).href);
"""
SUM = 'postMessage(pyodide.runPython("import numpy; float(numpy.ones(3).sum())"));'
FETCH_BOOK = 'const book = fetch("book.zip").then((response) => response.arrayBuffer());'
FIRST_VIEW = """
pyodide.unpackArchive(await book, "zip");
postMessage(pyodide.pyimport("site_build.kit.serve").respond(%s));
"""


def on_an_empty_page(folder: Path) -> dict[str, Path]:
    """It only adds three ones."""
    return _site(folder, f'<!doctype html><link rel="icon" href="data:,">{START}', "", SUM)


def on_our_page(folder: Path, site: Mapping[str, Path]) -> dict[str, Path]:
    """It does what ours does: it imports the chapter's code, and draws the grid's first view."""
    page = site[PAGE].read_text(encoding="utf-8")
    runtime = _json_in(page, "data-textbook")["runtime"]
    setup = _json_in(page[page.index('data-widget="gridworld"') :], "data-setup")
    state = setup["state"]
    show = {"widget": setup["widget"], "start": state, "state": state, "name": SHOW, "value": ""}
    folder.mkdir()
    code = read_archive(site[runtime["folder"] + runtime["files"]["book"]["name"]])
    with zipfile.ZipFile(folder / "book.zip", "w", zipfile.ZIP_DEFLATED) as book:
        for path in (path for path in code if not path.endswith(".pyc")):
            book.writestr(path.removeprefix(BOOK), code[path])
    # Without its settings, the page starts no Python of ours.
    page = page.replace("data-textbook=", "data-unused=").replace("</body>", f"{START}</body>")
    return dict(site) | _site(folder, page, FETCH_BOOK, FIRST_VIEW % json.dumps(json.dumps(show)))


def _site(folder: Path, page: str, before: str, after: str) -> dict[str, Path]:
    numpy = pinned_wheels()["numpy"]
    (folder / PAGE).parent.mkdir(parents=True)
    (folder / PAGE).write_text(page, encoding="utf-8")
    (folder / "stock.js").write_text(before + WITH_NUMPY % numpy.name + after, encoding="utf-8")
    return files_in(node_modules() / "pyodide") | files_in(folder) | {numpy.name: numpy}


def _json_in(html: str, attribute: str) -> Any:
    return json.loads(unescape(re.findall(f'{attribute}="(.*?)"', html)[0]))
