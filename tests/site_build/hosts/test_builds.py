"""Builds in rough conditions: serving, odd files and locales, interruptions and bad caches."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import urlopen

import pytest

from site_build.jobs.cache import cache_root
from tests.books import ASCII_LOCALE, build_cleanly, free_address, python, snapshot, wait_for

PAGE = r"""# Γάμμα

The rate is $\gamma = 0.9$.
<!-- numbers: RATE -->

::: figure plots.line
:alt: A line
:::

::: download hello.py
:::

::: download check_numbers.py
:::
"""
WIDGET = """
from book_code.middle import RATE
from site_build.kit.html import tag
from site_build.kit.widget import Widget
class Rate(Widget):
    def view(self):
        return tag("p", f"rate {RATE}")
"""


@pytest.fixture
def book(book):
    book.write("docs/index.md", PAGE)
    book.write("book_code/deep.py", "RATE = 0.90")
    book.write("book_code/middle.py", "from book_code.deep import RATE")
    book.write("book_code/facts.py", "from book_code.middle import RATE")
    book.write("book_code/hello.py", "from book_code.middle import RATE\nprint(RATE)")
    book.write(
        "book_code/figures/plots.py",
        """
        import os
        from book_code.middle import RATE
        def line(style):
            if log := os.environ.get("DRAWING_LOG"):
                with open(log, "a") as file: file.write("x")
            figure = style.figure(2)
            figure.text(0, 0, f"γ = {RATE}")
            return figure
        """,
    )
    return book


@pytest.fixture
def cold_cache(tmp_path, site):
    """A cache with the fetched and packed tools, but no result of any book. It needs no index."""
    folder = tmp_path / "cache"
    folder.mkdir()
    for kind in cache_root().iterdir():
        if kind.is_dir() and kind.name not in (
            "inputs",
            "installed",
            "results",
            "pages",
            "maths",
            "web",
        ):
            (folder / kind.name).symlink_to(kind)
    offline = {"PIP_NO_INDEX": "1", "npm_config_offline": "true"}
    return offline | {"TEXTBOOK_CACHE": str(folder), "npm_config_cache": str(tmp_path / "npm")}


def built(book, **environment):
    build_cleanly(book.folder, **environment)
    return snapshot(book.site)


@contextmanager
def started(book, *arguments, **environment):
    command = [sys.executable, "-P", "-m", "mkdocs", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=book.folder, env=os.environ | environment, **pipes) as run:
        try:
            yield run
        finally:
            run.kill()


def test_serving_redraws_only_what_changed_and_survives_faults(book, tmp_path, cold_cache):
    book.write("docs/live.md", "::: widget rate\n:::")
    book.write("book_code/widgets/rate.py", WIDGET)
    address = free_address()
    drawings = tmp_path / "drawings"

    def get(name=""):
        with urlopen(f"http://{address}/{name}") as reply:
            return reply.read()

    def save(text):
        book.write("docs/index.md", PAGE + text)
        wait_for(lambda: text.split()[0].encode() in get())

    with started(
        book, "serve", "--livereload", "-a", address, DRAWING_LOG=str(drawings), **cold_cache
    ) as server:
        wait_for(get)
        source = snapshot(book.folder)
        save(draft := "Drafting 7 things.")
        assert b"7 is not checked" in get() and b"data-wrong" in get()
        assert drawings.read_bytes() == b"xxxx"
        assert snapshot(book.folder) == source | {"docs/index.md": f"{PAGE}{draft}".encode()}

        deep = book.folder / "book_code/deep.py"
        stat = deep.stat()
        deep.write_bytes(b"RATE = 0.91")
        os.utime(deep, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        save("Mended.")
        assert b'data-fact="0.91"' in get() and b"rate 0.91" in get("live/")
        clean = built(book)
        made = [name for name in clean if name.startswith(("assets/textbook", "downloads"))]
        assert {name: get(name) for name in made} == {name: clean[name] for name in made}
        server.kill()
        assert 3 <= server.stdout.read().count("Building documentation") <= 4


def test_windows_files_and_an_ascii_locale_give_the_same_site(book, cold_cache):
    clean = built(book)
    for path in [
        *book.folder.glob("*.yml"),
        *book.folder.glob("docs/*"),
        *book.folder.rglob("book_code/**/*.py"),
    ]:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert built(book, **ASCII_LOCALE, **cold_cache) == clean


def test_killed_builds_two_at_once_and_a_damaged_cache_leave_no_trace(book, tmp_path, cold_cache):
    clean = built(book)
    shutil.rmtree(book.site)
    drawings = tmp_path / "drawings"
    with started(book, "build", DRAWING_LOG=str(drawings), **cold_cache):
        wait_for(drawings.exists)
    with started(book, "build", **cold_cache) as one, started(book, "build", **cold_cache) as two:
        assert (one.wait(), two.wait()) == (0, 0), one.stdout.read() + two.stdout.read()
    assert snapshot(book.site) == clean
    for kind in ("results", "pages", "maths", "web"):
        for path in (tmp_path / "cache" / kind).rglob("*"):
            if path.is_file() and path.name != "checksums.json":
                path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert built(book, **cold_cache) == clean


def test_a_prose_edit_starts_no_process_and_imports_no_numpy_or_matplotlib(book):
    book.write("docs/live.md", "::: widget rate\n:::")
    book.write("book_code/widgets/rate.py", WIDGET)
    built(book)
    book.write("docs/index.md", PAGE.replace("The rate", "More prose.\n\nOur rate"))
    program = """
import sys
def refuse(event, _):
    assert event not in ("subprocess.Popen", "socket.connect"), event
sys.addaudithook(refuse)
sys.modules["numpy"] = sys.modules["matplotlib"] = None
from mkdocs.__main__ import cli
cli(["build", "--strict"])
"""
    done = python(book.folder, "-c", program)
    assert done.returncode == 0, done.stdout
    assert b"More prose" in (book.site / "index.html").read_bytes()


def test_a_widget_that_cannot_run_in_the_browser_fails_the_build(book):
    book.write("docs/live.md", "Text.\n\n::: widget rate\n:::")
    book.write("book_code/widgets/rate.py", "import yaml" + WIDGET)
    done = book.build()
    assert done.returncode == 1
    assert "docs/live.md:3: widget rate: this cannot run in the browser" in done.stdout
    assert "yaml" in done.stdout


def test_a_missing_node_gets_one_line(book):
    done = book.build(PATH="")
    assert done.returncode == 1 and done.stdout.count("Node 20 or newer is needed") == 1


def test_too_much_data_and_a_pin_unlike_the_installed_version_are_refused(book):
    book.write("docs/index.md", "::: widget rate\n:::")
    book.write("book_code/widgets/rate.py", WIDGET)
    book.write("big.csv", bytes(50_000_001))
    book.configure(publish="[big.csv]")
    assert "the largest file is big.csv" in book.build().stdout
    book.configure(packages="[PyYAML==5.1]")
    assert "the browser would get PyYAML==5.1, but 6." in book.build().stdout
