import tomllib

import pytest

from site_build.cells.listing import cut
from site_build.downloads.assemble import assemble_script
from site_build.errors import BookError
from site_build.jobs.inputs import TYPE_HINTS
from tests.books import python


@pytest.fixture
def assembled(book, tmp_path, monkeypatch):
    """Assembles book_code/main.py, and checks that it prints what the original prints."""
    monkeypatch.chdir(book.folder)

    def run(**modules):
        for name, source in modules.items():
            book.write(f"book_code/{name}.py", source)
        source = assemble_script("book_code.main")
        (tmp_path / "flat.py").write_text(source, encoding="utf-8")
        original = python(book.folder, "-m", "book_code.main")
        assert original.returncode == 0 and original.stdout, original.stdout
        assert python(tmp_path, "flat.py").stdout == original.stdout
        return source

    return run


def test_takes_only_what_is_used_with_its_comments_and_settings_first(assembled):
    source = assembled(
        tools="""
            import json
            import numpy as np

            # Why it is two.
            FACTOR = 2
            def unused(): return json
            def size(): return 0
            def double(size):
                return np.array(size) * FACTOR  # Trailing.
        """,
        main='''
            """Edit SIZE or FACTOR."""
            from book_code.tools import double

            SIZE = 3
            print(double(SIZE))
        ''',
    )
    header = source[: source.index("# ///\n")].removeprefix("# /// script\n").replace("# ", "")
    assert tomllib.loads(header)["dependencies"] == ["numpy"]
    assert "# Why it is two." in source and "# Trailing." in source
    assert "unused" not in source and "json" not in source and "def size" not in source
    assert source.index("SIZE = 3") < source.index("FACTOR = 2") < source.index("# ----")


def test_clashing_and_aliased_names_keep_their_meaning(assembled, book):
    (book.folder / "book_code/__init__.py").unlink()
    assembled(
        a="""
            from math import exp
            RATE = 1
            def max(x): return f"é{RATE} {exp(0)}"
            def solve(): return max(0)
        """,
        b="""
            from cmath import exp
            import os.path
            RATE = 2
            TABLE = {}
            TABLE["k"] = RATE
            class Box:
                RATE = RATE + 5
                twice = RATE * 2
                def solve(self): return RATE, self.twice, exp(0), os.path.basename("a/b")
            def solve(): return [RATE for RATE in range(RATE)], Box().solve(), TABLE, max(1, 2)
        """,
        c="from .b import *",
        main="""
            from book_code import a
            import book_code.b
            from book_code.c import solve as other
            def show(solve, RATE=7):
                print("é", solve, RATE, a.solve(), other(), book_code.b.RATE, a.RATE)
            show(solve=0)
        """,
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def f():\n    from book_code.a import x", "main.py:2: .* at the top of the file"),
        ("from book_code import a\nprint(a)", "main.py:2: .* as a value"),
        ("from book_code.a import y\nprint(y)", "a.py has no `y`"),
        ("from math import *\nprint(pi)", "main.py:1: list the names"),
        ("print(1); print(2)", "main.py:1: put each statement on its own line"),
        ("def f(:", r"SyntaxError.*main.py:1"),
    ],
)
def test_refuses_what_would_not_run(assembled, source, message):
    with pytest.raises(BookError, match=message):
        assembled(a="x = 1", main=source)


def test_without_hints_it_carries_nothing_that_only_they_named(assembled, monkeypatch):
    monkeypatch.setenv(TYPE_HINTS, "False")
    source = assembled(
        a='''
            """A title that is much too long to go into a banner of conventionalised width."""
            from __future__ import annotations
            from typing import Protocol
            import numpy as np
            Floats = np.ndarray
            class Model(Protocol): ...
            def first(
                model: Model, values: Floats
            ) -> float:
                return values[0]  # type: ignore
        ''',
        main='''
            """About."""
            from collections.abc import Sequence
            from book_code.a import Model, first
            Row = Sequence[int]
            Rows = list[Row]
            class Box(list): ...
            def show(model: Model, rows: Rows) -> Box:
                print(first(model, Box(rows)))
            show(None, [1])
        ''',
    )
    assert source.partition("dependencies = []\n")[2] == (
        '# ///\n"""About."""\n\n\n'
        "# ---- A title that is much too long to go into a banner of... ----\n\n"
        "def first(model, values):\n    return values[0]\n\n\n"
        "# ---- The script itself ----\n\n"
        "class Box(list): ...\n\n\n"
        "def show(model, rows):\n    print(first(model, Box(rows)))\n\n\n"
        "show(None, [1])\n"
    )


def test_without_hints_a_field_keeps_what_it_needs_and_a_fault_its_line(assembled, monkeypatch):
    monkeypatch.setenv(TYPE_HINTS, "False")
    assembled(
        main="""
            from __future__ import annotations
            from typing import NamedTuple
            Size = int
            class Tree(NamedTuple):
                size: Size = 1
                left: Tree | None = None
            print(Tree())
        """
    )
    assert cut("book_code.main.Tree.size")[1] == "size: Size = 1"
    with pytest.raises(BookError, match=r"main\.py:4: .* at the top"):
        assembled(main="def f(\n    a: int,\n):\n    import book_code.main")


def test_a_listing_is_cut_by_name(book, monkeypatch):
    monkeypatch.chdir(book.folder)
    book.write(
        "book_code/a.py", b"\xef\xbb\xbfclass A:\r\n    @property\r\n    def b(s): 1\r\nc = 2"
    )
    assert cut("book_code.a.A.b")[1] == "@property\ndef b(s): 1"
    with pytest.raises(BookError, match="defines no `cc`; did you mean `c`"):
        cut("book_code.a.cc")
