"""`textbook build` and `textbook serve`, on small books."""

import json
import os
import re
import subprocess
import sys
from urllib.request import urlopen

import pytest

from site_build.cli import main
from tests.books import TEXTBOOK, free_address, needs_a_build, python, snapshot, textbook, wait_for

pytestmark = needs_a_build

ZENSICAL = ("--host", "zensical")
RATE = "# Test\n\nThe rate is 0.9.\n<!-- numbers: RATE -->\n"
FOLDS = """
# Folds

See [the widget](../index.md#widget-cooling-cup). Surprise is called **entropy**.

::: question
Why?
::: hint
Secret. Go [home](../index.md).

<details><summary>More</summary>Secret.</details>

## Secret

Secret, after a fold.
::: answer
This is called a **secret** term.
:::

Shown.
"""


def test_the_starter_book_builds_without_directory_urls_and_not_by_zensical_alone(tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    (tmp_path / "docs/part").mkdir()
    (tmp_path / "docs/part/folds.md").write_text(FOLDS, encoding="utf-8")
    (tmp_path / "flat.yml").write_text(
        "INHERIT: mkdocs.yml\nuse_directory_urls: false\nexclude_docs: '*.py'", encoding="utf-8"
    )
    before = snapshot(tmp_path)
    built = textbook(tmp_path, "build", *ZENSICAL, "--strict", "-f", "flat.yml", "-d", "out")
    assert built.returncode == 0, built.stdout
    site = snapshot(tmp_path / "out")
    assert snapshot(tmp_path) == before | {f"out/{name}": site[name] for name in site}

    home, folds = site["index.html"].decode(), site["part/folds.html"].decode()
    for sign in ('content="zensical', "katex", "data-fact=", "tb-figure", "tb-exercise"):
        assert sign in home
    assert '<h2 id="secret">' in folds and '<a href="../index.html">home' in folds
    for name in ("index.html", "part/folds.html", "my-work.html", "widgets/cooling-cup.html"):
        html = site[name].decode()
        assert not re.search(":::|data-tb-slot|data-tb-anchors|tb-content", html)
        links = re.findall(r'(?:href|src)="([^"#:]+)["#]', html)
        assert links and all(((tmp_path / "out" / name).parent / to).exists() for to in links)

    index = site["search.json"].decode()
    assert "secret" not in index.lower() and "Shown." in index
    assert json.loads(index)["items"][0]["location"] == "part/folds.html#term-entropy"

    plain = python(tmp_path, "-m", "zensical", "build")
    assert plain.returncode == 1 and "textbook build --host zensical" in plain.stdout
    assert not (tmp_path / "site/index.html").exists()


def test_a_fault_reads_as_under_mkdocs_and_it_or_a_strict_warning_leaves_the_last_site(book):
    book.write("site/index.html", "The last site.")
    book.write("docs/index.md", RATE)
    book.write("book_code/facts.py", "RATE = 0.8")
    errors = []
    for host in ("mkdocs", "zensical"):
        built = textbook(book.folder, "build", "--host", host)
        assert built.returncode == 1
        errors.append([line for line in built.stdout.splitlines() if "ERROR" in line])
    assert errors[0] == errors[1] and "docs/index.md:3: " in errors[0][0]

    book.write("docs/index.md", "# Test\n\n[Gone](gone.md)")
    built = textbook(book.folder, "build", *ZENSICAL, "--strict")
    assert built.returncode == 1 and "gone.md" in built.stdout
    assert snapshot(book.site) == {"index.html": b"The last site."}


def test_the_preview_follows_prose_and_code_and_outlives_a_broken_setting(book):
    book.write("docs/index.md", RATE)
    book.write("book_code/facts.py", "RATE = 0.9")
    address, log = free_address(), book.folder.with_name("log")

    def get(path=""):
        with urlopen(f"http://{address}/{path}", timeout=120) as reply:
            return reply.read().decode()

    command = [sys.executable, *TEXTBOOK, "serve", *ZENSICAL, "-a", address]
    # A server that is killed leaves its temporary folder.
    options = {"cwd": book.folder, "env": os.environ | {"TMPDIR": str(log.parent)}}
    with log.open("wb") as file, subprocess.Popen(command, stderr=file, **options) as server:
        try:
            first = wait_for(get)
            assert 'content="zensical' in first and "data-wrong" not in first
            book.write("book_code/facts.py", "RATE = 0.75")
            wait_for(lambda: "data-wrong" in get())
            # An open page asks this, and reloads if the answer is newer than its own.
            epoch = re.search(r"livereload\((\d+),", first)[1]
            assert int(get(f"livereload/{epoch}/0")) > int(epoch)

            book.configure(colour="red")
            wait_for(lambda: b"no option `colour`" in log.read_bytes())
            assert "data-wrong" in get()
            book.configure()
            wait_for(lambda: log.read_bytes().count(b"Reloading browsers") >= 3)
            book.write("docs/index.md", "# Rewritten")
            wait_for(lambda: "Rewritten" in get())
        finally:
            server.kill()


def test_a_missing_zensical_is_named_with_its_remedy(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "zensical", None)
    assert main(["build", *ZENSICAL]) == 2
    assert 'pip install "mkdocs-textbook[zensical]"' in capsys.readouterr().err


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_a_site_is_never_written_over_the_books_code(book, host):
    before = snapshot(book.folder)
    built = textbook(book.folder, "build", "--host", host, "-d", "book_code")
    assert built.returncode and "would erase the book's code" in built.stdout
    assert snapshot(book.folder) == before
