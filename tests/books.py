"""Small books in temporary folders, for tests to build and check."""

import os
import re
import shutil
import socket
import subprocess
import sys
import textwrap
import time
from contextlib import suppress
from pathlib import Path

import pytest

from site_build.errors import distinct
from site_build.facts.check import check_pages
from site_build.hosts.unbuilt import read_book

REPOSITORY = Path(__file__).resolve().parent.parent
QUICK = bool(os.environ.get("TEXTBOOK_QUICK_TESTS"))
NOT_QUICK = "`make test` runs this, and `make quick` does not"
SCRIPTS = ["check_numbers.py", "dp_student.py", "frozen_lake_dp.py", "gridworld_dp.py"]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
TITLED_BLOCK = re.compile(r'^( *)(`{3,})\w+ title="(.+?)"\n(.*?)^\1\2$', re.MULTILINE | re.DOTALL)
TEXTBOOK = ["-P", "-c", "from site_build.cli import main; raise SystemExit(main())"]
CONFIG = """
site_name: Test
theme: {name: material, font: false}
markdown_extensions: [admonition, attr_list, footnotes, pymdownx.superfences]
plugins:
  - search
  - textbook:
      code: book_code
"""


def python(folder, *arguments, **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"NO_MKDOCS_2_WARNING": "1"} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )


# For tests that check the whole chapter or start Pyodide. One that calls `mkdocs` needs no mark.
needs_a_build = pytest.mark.skipif(QUICK, reason=NOT_QUICK)


def with_a_limit_that_suffices(test):
    """For a test of a time limit, whose honest steps a busy machine may not finish within it."""
    *short, longest = (2, 8, 30)
    for seconds in short:
        with suppress(AssertionError, FileNotFoundError):
            return test(seconds)
    return test(longest)


def mkdocs(folder, *arguments, **environment):
    if QUICK:
        pytest.skip(NOT_QUICK)
    return python(folder, "-P", "-m", "mkdocs", *arguments, **environment)


def textbook(folder, *arguments):
    return python(folder, *TEXTBOOK, *arguments)


def build_cleanly(folder, *arguments, **environment):
    built = mkdocs(folder, "build", "--strict", *arguments, **environment)
    assert built.returncode == 0, built.stdout


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"127.0.0.1:{free.getsockname()[1]}"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        with suppress(OSError):
            if result := condition():
                return result
        time.sleep(0.05)
    raise AssertionError("it never happened")


def example_files(page):
    """The titled code blocks of a page of the guide, by file name."""
    blocks = TITLED_BLOCK.findall(page.read_text(encoding="utf-8"))
    return {name: textwrap.dedent(text) for _, _, name, text in blocks}


def copy_chapter(folder):
    for name in ("docs", "chapter_code"):
        shutil.copytree(REPOSITORY / name, folder / name)
    shutil.copy(REPOSITORY / "mkdocs.yml", folder)
    return folder


def snapshot(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


class TestBook:
    __test__ = False

    def __init__(self, folder):
        self.folder = folder
        self.site = folder / "site"
        self.write("mkdocs.yml", CONFIG)
        self.write("book_code/__init__.py", "")
        self.write("docs/index.md", "# Test\n")

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if text else content)
        return path

    def configure(self, **options):
        lines = (f"      {name}: {value}\n" for name, value in options.items())
        self.write("mkdocs.yml", CONFIG + "".join(lines))

    def build(self, *arguments, **environment):
        return mkdocs(self.folder, "build", *arguments, **environment)

    def html(self, name="index.html"):
        """Builds the book, and gives a page's article."""
        build_cleanly(self.folder)
        page = (self.site / name).read_text(encoding="utf-8")
        return page[page.index("<article") : page.index("</article>")]

    def faults(self):
        """What `textbook check` finds."""
        pages = check_pages(*read_book(self.folder))
        return [str(fault) for fault in distinct(f for one in pages for f in one.page.faults)]
