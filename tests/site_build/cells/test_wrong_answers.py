"""The wrong answers in an exercise's file must fail its checks, and for the right reason."""

import sys

import pytest

from site_build.cells.prepare import prepare_exercise
from site_build.errors import BookError

FILE = "book_code/exercises/double.py"
EXERCISE = """\
import math

SIZES = [2, 3]

def double(x):
    return 2 * x

def wrong_guess(x):
    {body}

def check(answer):
    for x in SIZES:
        {check}
"""
PLAIN = "assert answer(x) - x == x"
FORGIVING = """try:
            found = answer(x)
        except Exception:
            found = None
        assert found == 2 * x"""
PLACE = f"^{FILE}:8: the wrong answer `wrong_guess` "


@pytest.fixture
def prepare(book, monkeypatch):
    monkeypatch.chdir(book.folder)
    monkeypatch.syspath_prepend(book.folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def prepared(body, check=PLAIN, more=""):
        book.write(FILE, EXERCISE.format(body=body, check=check) + more)
        return prepare_exercise("book_code", "double")

    return prepared


def test_a_refused_answer_and_its_imports_are_not_shown(prepare):
    made = prepare("return math.pow(x, 2)")
    assert made["solution"] == "def double(x):\n    return 2 * x"
    assert made["request"]["code"] == "def double(x):\n    ..."


def test_an_accepted_answer_is_named_with_its_line(prepare):
    with pytest.raises(BookError, match=f"{PLACE}passes every check"):
        prepare("return abs(double(x))")


@pytest.mark.parametrize(
    ("body", "check", "error", "line"),
    [
        ("return y", PLAIN, "NameError", 9),
        ("return y", FORGIVING, "NameError", 9),
        ("assert x < 0", PLAIN, "AssertionError", 9),
        ("raise SystemExit", PLAIN, "SystemExit", 9),
        ("return 'four'", PLAIN, "TypeError", 13),
    ],
)
def test_an_error_is_not_a_refusal(prepare, body, check, error, line):
    with pytest.raises(BookError, match=rf"{PLACE}must fail a check.*{error}.*{FILE}:{line}\)"):
        prepare(body, check)


def test_an_error_that_a_check_asks_for_is_allowed(prepare):
    check = "with contextlib.suppress(TypeError): answer(None)\n        assert answer(x) == 2 * x"
    assert prepare("return x * x", check, "import contextlib")


def test_one_answer_cannot_spoil_the_checks_for_the_next(prepare):
    more = "def wrong_sign(x):\n    return 2 * abs(x)"
    with pytest.raises(BookError, match="`wrong_sign` passes every check"):
        prepare("SIZES.append(-1); return 0", more=more)


def test_a_helper_with_such_a_name_is_not_an_answer(prepare):
    more = "def wrong_by(found, x):\n    return found != 2 * x"
    assert prepare("return x", "assert not wrong_by(answer(x), x)", more)
