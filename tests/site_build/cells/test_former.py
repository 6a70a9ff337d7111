"""Edits that were saved before their listing was rewritten."""

import json
import textwrap

import pytest

from site_build.cells.listing import cut_listing
from site_build.cells.serve import run

FILES = {
    "__init__": "",
    "shapes": """
        def area(side):
            return side * side

        def volume(side):
            return side * area(side)

        def paint(side):
            return 6 * area(side)
    """,
    "former_names": """
        from book_code.shapes import area as square

        print("Former names imported.")
        SIDE = 2

        def area(side, times=1):
            return times * square(side)
    """,
}


@pytest.fixture
def edit(tmp_path, monkeypatch, capfd):
    (tmp_path / "book_code").mkdir()
    for name, text in FILES.items():
        (tmp_path / f"book_code/{name}.py").write_text(textwrap.dedent(text), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def printed(code, listed, was=()):
        request = cut_listing("book_code", [listed], "", was)["request"]
        reply = run(json.dumps(request | {"code": code}))
        return "".join(capfd.readouterr()), reply

    return printed


def test_an_edit_that_needs_a_former_name_still_replaces_the_books_definition(edit):
    code = "def area(side=SIDE):\n    return side + 100\nprint(area(), volume(3))"
    assert edit(code, "shapes.area")[0] == "Former names imported.\n102 309\n"


def test_an_edit_of_what_was_listed_before_gets_the_former_meaning_of_a_name(edit):
    code = "def paint(side):\n    return area(side, 5)\nprint(paint(2))"
    assert edit(code, "shapes.volume", ["shapes.paint"])[0] == "Former names imported.\n20\n"


def test_an_edit_of_a_definition_that_is_gone_still_runs(edit):
    code = "def rim(side=SIDE):\n    return 4 * side\nprint(rim())"
    assert "\n8\n" in edit(code, "shapes.area", ["outlines.rim"])[0]


def test_a_present_day_edit_sees_no_former_name(edit):
    code = "def volume(side):\n    return area(side, 5)\nprint(volume(2))"
    printed, reply = edit(code, "shapes.volume", ["shapes.paint"])
    assert "Former" not in printed and "TypeError" in printed + reply
    assert "NameError" in "".join(edit("print(SIZE)", "shapes.area"))
