"""`mkdocs build` and `mkdocs serve`, against plain Material and markdown-exec; and Zensical."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen
from uuid import uuid4

import yaml

from benchmarks.books import command, copy_chapter, seconds, side_by_side, use_own_cache
from benchmarks.report import Row
from tests.books import free_address

# markdown-exec draws each figure light and dark. We draw two more, for phones.
EXEC_BLOCK = """```python exec="true" html="true"
import io, sys
sys.path.insert(0, ".")
import matplotlib
from chapter_code.{module} import {name} as draw
from site_build.figures.style import Style
from site_build.kit.palette import DARK, LIGHT
for style in Style(LIGHT, False), Style(DARK, False):
    with matplotlib.rc_context(style.settings()):
        draw(style).savefig(svg := io.StringIO(), format="svg")
    print(svg.getvalue())
```
"""


def rival(folder: Path, plugins: list[str], copies: int = 1) -> Path:
    """The same pages and theme, with other plugins."""
    path = copy_chapter(folder, copies) / "mkdocs.yml"
    config = yaml.safe_load(path.read_bytes()) | {"plugins": plugins}
    config["markdown_extensions"].remove("textbook")
    path.write_text(yaml.safe_dump(config), encoding="utf-8")
    for page in folder.glob("docs/*.md") if "markdown-exec" in plugins else []:
        text = re.sub(
            r"^::: figure (\w+)((?:\.\w+)*)\.(\w+)\n",
            lambda figure: EXEC_BLOCK.format(
                module=f"{figure[1]}.figures{figure[2]}", name=figure[3]
            ),
            page.read_text(encoding="utf-8"),
            flags=re.MULTILINE,
        )
        page.write_text(text, encoding="utf-8")
    return folder


def edit(path: Path, comment: str = "") -> bytes:
    word = f"word{uuid4().hex}"
    first, _, rest = path.read_text(encoding="utf-8").partition("\n")
    # Near the top, so that every check below moves to another line.
    path.write_text(f"{first}\n\n{comment}{word}\n{rest}", encoding="utf-8")
    return word.encode()


def build(folder: Path) -> float:
    return seconds(folder, "mkdocs", "build")


def after_prose_edit(folder: Path) -> float:
    edit(folder / "docs/planning.md")
    return build(folder)


def under_zensical(folder: Path, *program: str) -> float:
    edit(folder / "docs/planning.md")
    return seconds(folder, *program)


def cold(folder: Path) -> float:
    use_own_cache(folder)
    return build(folder)


def reload_time(folder: Path) -> float:
    address = free_address()

    def until_served(word: bytes) -> float:
        start = time.perf_counter()
        while time.perf_counter() - start < 120:
            with suppress(OSError), urlopen(f"http://{address}/planning/") as reply:
                if word in reply.read():
                    return time.perf_counter() - start
            time.sleep(0.02)
        raise TimeoutError("the edit was never served")

    with command(folder, "mkdocs", "serve", "--livereload", "-a", address) as server:
        try:
            until_served(b"<html")
            return side_by_side([lambda: until_served(edit(folder / "docs/planning.md"))], 5)[0]
        finally:
            server.terminate()


def run() -> Iterator[Row]:
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        yield from chapter_rows(scratch)
        yield from zensical_rows(scratch)
        yield from large_book_rows(scratch)


def chapter_rows(scratch: Path) -> list[Row]:
    ours = copy_chapter(scratch / "ours")
    books = [
        ours,
        rival(scratch / "plain", ["search"]),
        rival(scratch / "exec", ["search", "markdown-exec"]),
    ]
    first = build(ours)
    shutil.rmtree(ours / "cache")
    empty = cold(ours)
    warm, plain, executed = side_by_side([partial(after_prose_edit, b) for b in books], 5)
    edit(ours / "chapter_code/corridor/figures.py", "# ")
    figure = build(ours)
    edit(ours / "chapter_code/lake/facts/crossing.py", "# ")
    fact = build(ours)
    edit(ours / "chapter_code/dp/backup.py", "# ")
    solver = build(ours)
    return [
        Row("Build after a prose edit", warm, plain, "s", "plain Material"),
        Row("Build after a prose edit", warm, executed, "s", "markdown-exec"),
        Row(
            "Serve: from saving to the new page",
            reload_time(ours),
            reload_time(books[1]),
            "s",
            "plain Material",
        ),
        Row("Build after editing a figure", figure, executed, "s", "markdown-exec"),
        Row("Build after editing a fact", fact, executed, "s", "markdown-exec"),
        Row("Build after editing the solver", solver, executed, "s", "markdown-exec"),
        Row("Build with no result cached", empty, executed, "s", "markdown-exec"),
        Row("First build on a machine, downloads included", first, None, "s"),
    ]


def zensical_rows(scratch: Path) -> list[Row]:
    """Our Zensical build keeps none of Zensical's cache, but the plain one does."""
    ours, plain = scratch / "ours", rival(scratch / "zensical", ["search"])
    rivals = [
        partial(under_zensical, ours, "textbook", "build", "--host", "zensical"),
        partial(under_zensical, plain, "zensical", "build"),
        partial(after_prose_edit, ours),
    ]
    hosted, baseline, under_mkdocs = side_by_side(rivals, 5)
    return [
        Row("Zensical: build after a prose edit", hosted, baseline, "s", "plain Zensical"),
        Row("Zensical: build after a prose edit", hosted, under_mkdocs, "s", "ours under MkDocs"),
    ]


def large_book_rows(scratch: Path) -> list[Row]:
    copies = -(-100 // len(list(scratch.glob("ours/docs/*.md"))))
    ours = copy_chapter(scratch / "large", copies)
    plain = rival(scratch / "large-plain", ["search"], copies)
    empty = cold(ours)
    warm, baseline = side_by_side([partial(after_prose_edit, b) for b in (ours, plain)], 3)
    return [
        Row("100 pages: build after a prose edit", warm, baseline, "s", "plain Material"),
        Row("100 pages: build with no result cached", empty, None, "s"),
    ]
