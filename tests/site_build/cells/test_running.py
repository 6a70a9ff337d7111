"""Runs cells natively. The browser runs the same code."""

import builtins
import json
import re
import sys

import pytest

from site_build.cells.listing import cut_listing
from site_build.cells.prepare import prepare_exercise
from site_build.cells.serve import run
from site_build.errors import BookError

SHAPES = """
    SIDE = 2
    NAMES = {}
    NAMES[4] = "square"

    def area(side=SIDE):
        return side * side

    UNIT = area(3)

    class Shape:
        def describe(self):
            return "a shape"

    class Square(Shape):
        def describe(self):
            return super().describe() + " with corners"

        @property
        def size(self):
            return self._size

        @size.setter
        def size(self, value):
            self._size = value
"""
EXERCISE = '''
    import math
    from book_code.shapes import SIDE, area, UNIT

    def halve(x):
        return x / 2

    def triangle(side):
        """Half a square."""
        return halve(area(side))

    def check_small(answer):
        """Small sides"""
        assert answer(SIDE) == 2, "Not half."

    def check_large(answer):
        for side in (4, 6):
            yield f"Side {side}"
            assert math.isclose(answer(side), side**2 / 2)
'''


@pytest.fixture
def code(book, monkeypatch):
    book.write("book_code/shapes.py", SHAPES)
    book.write(
        "book_code/room.py",
        "from book_code.shapes import area\n\ndef floor():\n    return area(5)\n",
    )
    book.write("book_code/exercises/triangle.py", EXERCISE)
    monkeypatch.chdir(book.folder)
    monkeypatch.syspath_prepend(book.folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return book


@pytest.fixture
def cell(code, capfd):
    def run_cell(text, **fields):
        streams = sys.stdout, sys.stderr
        try:
            ending = json.loads(run(json.dumps({"package": "book_code", "code": text} | fields)))
        finally:
            sys.stdout, sys.stderr = streams
        return ending | {"printed": "".join(capfd.readouterr())}

    return run_cell


def edited(names, example, old="", new=""):
    request = cut_listing("book_code", names.split(), example)["request"]
    assert old in request["code"]
    return {"text": request["code"].replace(old, new), "listed": request["listed"]}


@pytest.mark.parametrize(
    ("names", "example", "old", "new", "printed"),
    [
        ("shapes.area", "from book_code.room import floor\nfloor()", "side * side", "-side", "-5"),
        ("shapes.area", "UNIT", "side * side", "-side", "-3"),
        ("shapes.SIDE", "area()", "2", "7", "49"),
        ("shapes.NAMES", "NAMES[4]", "square", "box", "'box'"),
        ("shapes.Square.describe", "Square().describe()", "corners", "x", "'a shape with x'"),
        ("shapes.Shape", "Square().describe()", "a shape", "it", "'it with corners'"),
        ("shapes.Square.size", "s = Square()\ns.size = 1\ns.size", "= value", "= -value", "-1"),
        ("shapes.area", "area()", "def area(side=SIDE)", "N = 3\ndef area(side=N)", "9"),
        ("shapes.area", "area()", "def area", "from functools import cache\n@cache\ndef area", "4"),
        ("shapes.area", "area()", "def area", "import book_code.room\ndef area", "4"),
        ("room.floor shapes.area", "floor(), UNIT", "side * side", "side", "(5, 3)"),
        ("shapes", "from book_code.room import floor\nSIDE = 1\nfloor()", "side * ", "", "5"),
    ],
)
def test_the_book_uses_the_readers_definition(cell, names, example, old, new, printed):
    ending = cell(**edited(names, example, old, new))
    assert (ending["printed"], ending["outcome"]) == (printed + "\n", "finished")


def test_a_renamed_definition_is_pointed_out(cell):
    printed = cell(**edited("shapes.area", "UNIT", "def area", "def other"))["printed"]
    assert printed == "9\nYour code has no area, so the book's own is used.\n"


def test_a_run_leaves_nothing_for_the_next(cell):
    real_len = len
    cell(
        "import builtins, os, sys, book_code.shapes as shapes\nshapes.SIDE = left = 0\n"
        "builtins.len = None\nos.chdir('..')\nsys.path.clear()\nsys.stdout.close()"
    )
    assert builtins.len is real_len
    cell("import numpy\nnumpy.set_printoptions(precision=1)")
    assert cell("import numpy\nprint(numpy.array([0.125]))")["printed"] == "[0.125]\n"
    assert cell("from book_code.shapes import SIDE\nSIDE, 'left' in dir()")["printed"] == (
        "(2, False)\n"
    )


def test_a_traceback_holds_only_the_readers_lines_and_the_books(cell):
    example = "from book_code.room import floor\nfloor()"
    fails_at_5 = "__import__('json').loads('1' * (5 - side))"
    ending = cell(**edited("shapes.area", example, "side * side", fails_at_5))
    places = [line.strip() for line in ending["traceback"].splitlines() if "File" in line]
    assert places == [
        'File "your code", line 7, in <module>',
        'File "book_code/room.py", line 4, in floor',
        'File "your code", line 2, in area',
    ]
    assert "    return area(5)\n" in ending["traceback"]
    assert f"    return {fails_at_5}\n" in ending["traceback"]
    assert ending["line"] == 2


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        ("x = 1\nif x\n", "SyntaxError at line 2.", 'File "your code", line 2\n    if x'),
        ("\nreturn 1", "SyntaxError at line 2.", "'return' outside function"),
        ("input('Name?')", "EOFError at line 1.", "no keyboard"),
        ("def f(): f()\nf()", "RecursionError at line 1.", "Previous line repeated"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt at line 1.", "KeyboardInterrupt"),
        ("raise SystemExit('why')", "Exited with status 1.", "why"),
        ("raise SystemExit(3)", "Exited with status 3.", ""),
        ("raise SystemExit", "Finished.", ""),
        ("def f(): raise SystemExit\nf()\n1", "Exited at line 2, before the code below it.", ""),
        ("", "Finished.", ""),
    ],
)
def test_each_ending_is_explained(cell, text, status, said):
    ending = cell(text)
    assert ending["status"] == status
    assert said in ending.get("traceback", "")


def test_a_warning_names_the_readers_line(cell):
    warning = "__import__('warnings').warn('odd')"
    printed = cell(**edited("shapes.area", "", "side * side", warning))["printed"]
    assert printed == "your code, line 2: UserWarning: odd\n"


TELL = """
        import inspect, logging, traceback
        try:
            1 / 0
        except ZeroDivisionError:
            traceback.print_exc()
        print("logged", logging.root.findCaller()[:2], inspect.stack()[0].code_context)
"""


@pytest.mark.parametrize(
    ("names", "heading", "call"),
    [
        ("shapes.area", "def area(side=0):", "area"),
        ("shapes", "def area(side=0):", "area"),
        ("shapes.Square.describe", "def describe(self):", "Square().describe"),
    ],
)
def test_python_itself_names_the_readers_real_lines(cell, names, heading, call):
    text = f"\n{heading}{TELL}{call}()\nimport inspect\nprint(inspect.getsourcelines({call})[1])"
    printed = cell(text, listed=edited(names, "")["listed"])["printed"]
    assert re.search(r'your code", line 5, in \w+\n    1 / 0\n', printed)
    assert re.search(r"""your code', 8\) \[' +print\("logged".*\n2\n""", printed)


def test_a_readers_constant_and_class_have_their_real_lines(cell):
    line = "\n\n\nSIDE = __import__('sys')._getframe().f_lineno\narea()"
    assert cell(line, listed=edited("shapes.SIDE", "")["listed"])["printed"] == "16\n"
    source = "class Shape:\n    mine = True\n"
    text = f"{source}import inspect\nprint(inspect.getsource(Shape), end='')"
    assert cell(text, listed=edited("shapes.Shape", "")["listed"])["printed"] == source
    assert cell(text)["printed"] == source


def test_a_module_that_defers_annotations_does_so_after_the_readers_definition(code, cell):
    functions = "def f(x: Later): ...\ndef g(x: Later): ...\n"
    code.write("book_code/late.py", f"from __future__ import annotations\n{functions}")
    ending = cell(**edited("late.f", "f.__annotations__ == g.__annotations__"))
    assert ending["printed"] == "True\n"


def test_part_of_a_line_is_sent_at_once(cell):
    text = "import os, sys\nprint(1, end='')\nsys.stdout.write('2')\nn = os.write(1, b'3')"
    assert cell(text)["printed"] == "123"


def test_the_starter_and_the_solution_stand_alone(code):
    made = prepare_exercise("book_code", "triangle")
    imports = "from book_code.shapes import area\n\n\n"
    heading = 'def triangle(side):\n    """Half a square."""\n    '
    helper = "def halve(x):\n    return x / 2\n\n\n"
    assert made["request"]["code"] == f"{imports}{heading}..."
    assert made["solution"] == f"{imports}{helper}{heading}return halve(area(side))"


@pytest.mark.parametrize(
    ("text", "cases", "explanation"),
    [
        ("triangle = lambda s: s * s / 2", "+Small sides +Side 4 +Side 6", None),
        ("triangle = lambda s: 0", "-Small sides", "Not half."),
        ("triangle = lambda s: s", "+Small sides -Side 4", "This failed: assert math.isclose("),
        ("def triangle(s): assert 0", "-Small sides", None),
        ("def triangle(s): raise SystemExit", "-Small sides", "The code exits"),
        ("x = 1", "", "The checks need a function called triangle."),
    ],
)
def test_marking_stops_at_the_first_failure(cell, text, cases, explanation):
    ending = cell(text, exercise="book_code.exercises.triangle")
    assert " ".join("-+"[case["passed"]] + case["name"] for case in ending["cases"]) == cases
    assert ending.get("explanation", "none").startswith(explanation or "none")
    assert (ending["outcome"] == "passed") == cases.endswith("+Side 6")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("x / 2", "x / 3", "the solution fails its checks: Small sides: Not half."),
        ("def halve", "def starter(side):\n        return side**2 / 2\n\n    def halve", "starter"),
        ("def triangle", "def other", "needs the solution"),
        ("def check_", "def test_", "needs a function `check"),
    ],
)
def test_a_faulty_exercise_is_refused(code, old, new, fault):
    code.write("book_code/exercises/triangle.py", EXERCISE.replace(old, new))
    with pytest.raises(BookError, match=fault):
        prepare_exercise("book_code", "triangle")
