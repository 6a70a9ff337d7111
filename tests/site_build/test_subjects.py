"""A book that is laid out by subject."""

import re

import pytest

from site_build.source.modules import locate
from tests.books import build_cleanly, python

WIDGET = """
    from site_build.kit import Download, Widget, action, tag

    class Demo(Widget):
        downloads = ("{0}/fit.py",)

        @action("Save")
        def save(self):
            return Download("fit.py", self.download_text("{0}/fit.py"))

        def view(self):
            return tag("p", "The demo of {0}")
"""
EXERCISE = """
    def double(x):
        return {0} * x

    def wrong_square(x):
        return x * x

    def check(answer):
        assert answer(5) == {0} * 5
"""
SCRIPT = "from book_code.{0}.rates import RATE\n\nprint('{0} fits', RATE)\n"
FIGURE = "def line(style):\n    return style.figure(height=1)\n"
PAGE = """
    ::: widget {0}.demo
    :::

    ::: exercise {0}.double
    Scale it.
    :::

    ::: download {0}/fit.py
    :::

    ::: output {0}/fit.py
    :::

    ::: figure {0}.line
    :alt: Nothing.
    :::
"""


def test_two_subjects_with_the_same_names_keep_their_parts_apart(book):
    for number, subject in enumerate(("one", "two"), start=2):
        book.write(f"book_code/{subject}/demo.py", WIDGET.format(subject))
        book.write(f"book_code/{subject}/double.py", EXERCISE.format(number))
        book.write(f"book_code/{subject}/rates.py", f"RATE = {number}\n")
        book.write(f"book_code/{subject}/fit.py", SCRIPT.format(subject))
        book.write(f"book_code/{subject}/figures.py", FIGURE)
        book.write(f"docs/{subject}.md", PAGE.format(subject))
    build_cleanly(book.folder)
    expected = {
        "one": ("one-demo", "one_fit.py", "one.double", "one fits 2\n"),
        "two": ("two-demo", "two_fit.py", "two.double", "two fits 3\n"),
    }
    for subject, (widget, script, exercise, printed) in expected.items():
        page = (book.site / subject / "index.html").read_text("utf-8")
        cells = set(re.findall(r'data-cell="([^"]*)"', page))
        assert cells >= {f"exercise/{exercise}", f"download/{script}"}
        assert f'id="widget-{widget}"' in page and "<picture" in page
        assert printed in re.sub("<[^>]*>", "", page)
        assert f"demo of {subject}" in (book.site / f"widgets/{widget}.html").read_text("utf-8")
        assert python(book.site / "downloads", script).stdout == printed


def test_a_missing_part_is_named_with_its_file_and_its_neighbour(book):
    book.write("book_code/lake/race.py", "")
    kinds = "widget lake.rcae", "exercise lake.rcae", "download lake/rcae.py", "download ../x.py"
    kinds += "widget race", "exercise lkae.race"
    book.write("docs/index.md", "".join(f"::: {kind}\n:::\n\n" for kind in kinds))
    built = book.build().stdout
    assert built.count("book_code/lake/rcae.py") == 3
    assert built.count("did you mean `race`?") == 2
    assert built.count("did you mean `lake.race`?") == 2
    assert "name a script that lies in book_code/" in built


@pytest.mark.parametrize("file", ["widgets/lake/race", "lake/widgets/race", "lake/race"])
def test_each_layout_is_found(book, monkeypatch, file):
    book.write("book_code/lake/race.py", "")
    book.write(f"book_code/{file}.py", "")
    monkeypatch.chdir(book.folder)
    assert locate("book_code", "widgets", "lake.race") == f"book_code/{file}".replace("/", ".")
