"""A build publishes what a clean one would, or leaves the last site as it was."""

import json
import random
import shutil

import pytest

from site_build.downloads.header import dependencies, header, with_pins
from site_build.downloads.notebook import script_cells
from site_build.jobs.cache import cache_root
from site_build.runtime.archive import read_archive
from tests.books import CONFIG, build_cleanly, snapshot

FACTS = """
import os
from pathlib import Path
from book_code.middle import deep
rows = [{
    "import": deep, "file": int(Path("a.txt").read_text()), "variable": os.environ.get("N"),
    "glob": len(list(Path().glob("d/*/r"))), "link": Path("link").resolve().read_text(),
    "outside": Path("../b.txt").read_text(), "exists": str(Path("maybe").exists()),
}]
"""
# It stops the build at a given step of writing or moving the site.
STOPPER = """
import errno, os, signal, sys
how, steps = os.environ.get("STOP", "never 0").split()
left = [int(steps)]
def stop(event, arguments):
    is_write = event == "open" and arguments[2] & os.O_WRONLY
    if (is_write if how == "full" else event == "os.rename") and ".site.draft" in str(arguments):
        left[0] -= 1
        if left[0] == 0 and how == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if left[0] == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
sys.addaudithook(stop)
"""


def test_after_random_edits_a_cached_build_equals_a_clean_one(book, tmp_path, site):
    dice, variables = random.Random(12), {}

    def relink(value):
        (book.folder / "link").unlink(missing_ok=True)
        (book.folder / "link").symlink_to(book.write(f"t{value}", str(value)))

    def toggle(name):
        path = book.folder / name
        path.unlink() if path.exists() else book.write(name, "")

    edits = [
        lambda n: book.write("book_code/deep.py", f"deep = {n}"),
        lambda n: book.write("a.txt", str(n)),
        lambda n: book.write("../b.txt", str(n)),
        lambda n: variables.update(N=str(n)),
        lambda n: toggle(f"d/{n}/r"),
        lambda n: toggle("maybe"),
        lambda n: book.write("docs/more.md", f"# Chapter {n}\n\n$\\def\\a{{x_{n}}} \\a$"),
        relink,
    ]
    book.write("book_code/facts.py", FACTS)
    book.write("book_code/middle.py", "from book_code.deep import deep")
    book.write("docs/index.md", "::: table rows\n:::")
    for edit in edits:
        edit(1)
    build_cleanly(book.folder, **variables)
    for step, edit in enumerate(dice.sample(edits, len(edits))):
        edit(dice.randint(2, 9))
        build_cleanly(book.folder, **variables)
        clean = tmp_path / f"cache{step}"
        clean.mkdir()
        for kind in ("npm", "web"):
            (clean / kind).symlink_to(cache_root() / kind)
        build_cleanly(book.folder, "-d", tmp_path / "clean", TEXTBOOK_CACHE=str(clean), **variables)
        assert snapshot(book.site) == snapshot(tmp_path / "clean"), step


def test_the_site_is_whole_after_any_failure(book):
    book.write("mkdocs.yml", CONFIG + "hooks: [stopper.py]")
    book.write("stopper.py", STOPPER)
    book.write("site/.git/HEAD", "kept")
    book.write("docs/old.md", "Old")
    build_cleanly(book.folder)
    old, folder = snapshot(book.site), book.site.stat().st_ino
    (book.folder / "docs/old.md").rename(book.folder / "docs/new.md")
    book.write("docs/index.md", "[A broken link](nowhere.md)")
    assert book.build("--strict").returncode == 1 and snapshot(book.site) == old
    book.write("docs/index.md", "::: download check_numbers.py\n:::")
    clash = book.write("docs/downloads/check_numbers.py", "")
    assert "a name that the book generates" in book.build().stdout
    shutil.rmtree(clash.parent)
    book.write("docs/index.md", "New")
    assert "No space left" in book.build(STOP="full 9").stdout
    assert snapshot(book.site) == old and not [*book.folder.glob(".site*")]
    build_cleanly(book.folder)
    new = snapshot(book.site)
    assert new != old and new[".git/HEAD"] == b"kept" and book.site.stat().st_ino == folder
    for step in (1, 5, 11):
        assert book.build(STOP=f"kill {step}").returncode == -9
        assert snapshot(book.site) == new
    build_cleanly(book.folder)
    assert snapshot(book.site) == new and not [*book.folder.glob(".site*")]


def test_a_file_that_a_hook_writes_straight_into_the_site_is_kept(book):
    book.write("mkdocs.yml", CONFIG + "hooks: [hook.py]")
    book.write("hook.py", "def on_post_build(config): open('site/CNAME', 'w').write('a')")
    for _ in range(2):
        build_cleanly(book.folder)
        assert (book.site / "CNAME").read_bytes() == b"a"
    book.write("hook.py", "def on_post_build(config): open('site/index.html', 'a').write('a')")
    assert "hooks must use `config.site_dir`" in book.build().stdout


def test_data_is_published_only_if_live_code_reads_it(book):
    for name in ("data/read.txt", "data/secret.txt", "more.txt", "../outside.txt"):
        book.write(name, "7")
    book.write("book_code/facts.py", "x = int(open('data/secret.txt').read())")
    cell = "::: run\n```python\nprint(open('data/read.txt').read())\n```\n:::"
    book.write("docs/index.md", f"7 <!-- numbers: x -->\n\n{cell}")
    book.configure(data="[data/*, ../outside.txt]", publish="[more.txt]")
    build_cleanly(book.folder)
    [archive] = book.site.glob("assets/textbook/python/book-*")
    texts = {name for name in read_archive(archive) if name.endswith(".txt")}
    assert texts == {"/book/data/read.txt", "/book/more.txt"}


def test_a_script_finds_a_file_beside_itself_and_an_error_names_its_real_line(book):
    script = "from pathlib import Path\nfrom book_code.tools import twice\n\nprint(twice({}))"
    book.write("book_code/tools.py", "def twice(path):\n    return 2 * int(path.read_text())")
    book.write("book_code/a.txt", "21")
    book.write("book_code/show.py", script.format("Path(__file__).with_name('a.txt')"))
    book.write("docs/index.md", "::: output show.py\n:::")
    assert "<samp>42\n" in book.html()
    book.write("book_code/show.py", script.format("1 / 0"))
    assert "division by zero (book_code/show.py:4)" in book.build().stdout


@pytest.mark.parametrize("pin", ["mpmath==1.3.0", "MPmath[gmpy] >= 1.3"])
def test_a_download_and_its_notebook_keep_a_pin(pin):
    script = with_pins(header(["mpmath", "numpy"]) + "\nx = 1\n", ["w/a-1.whl", pin, "other==2"])
    assert dependencies(script) == [pin, "numpy"]
    assert pin in json.dumps([*script_cells("a.py", script)])
