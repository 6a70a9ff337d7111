"""What Show marks, what it says about each mark, and what it publishes for that."""

import json
import re
from html import unescape

import pytest
from markdown import markdown

from site_build.facts.audit import audit_html
from site_build.facts.marks import Marks
from site_build.pages.scrolling import with_scrolling_tables
from tests.books import TestBook, snapshot
from tests.pages import checked

FACTS = '''
from functools import cache, cached_property
from statistics import mean

from book_code.exercises.solve import solve
from book_code.settings import RATE as rate

PASSWORD = "kept out"
low, high = 2, 8
"""The two limits."""


@cache
def balance(year: int) -> float:
    """Return the `balance` <after> some years, e.g. Ten. The rest is for programmers."""
    return _grown(year) + helper()


def helper():
    return 0  # kept out


def unused():
    return 0  # kept out


def _grown(year):
    """It is kept out."""
    return 2000 * (1 + rate) ** year


def bare():
    return 7


class Walk:
    def __init__(self):
        self.length = 3
        """The length of the walk."""

    @cached_property
    def moves(self):
        """The best moves."""
        return ["left", "up"]

    def ends(self, ever=True):
        """Whether the walk ends."""
        return ever

    def _hidden(self):
        """It is kept out."""
        return 4


walk = Walk()
'''
GIVES, CONFIRMS = "The code gives", "The code confirms these words"
BALANCE = "The balance <after> some years, e.g. Ten."
UNDESCRIBED = "The book's code does not describe this in words. It uses"
NUMBERS = [
    ("3,257.79", "balance(10)", f"3,257.78925355 What it is: {BALANCE}"),
    ("5%", "rate", "5% What it is: The interest."),
    ("1.05", "1 + rate", "1.05 It is worked out using: The interest."),
    ("2", "low", "2 It is taken from: The two limits."),
    ("2", "len(walk.moves)", "2 It counts: The best moves."),
    ("3", "[w.length for w in (walk,)]", "3 It is worked out using: The length of the walk."),
    ("9", "at_most(walk.length)", "3, which is at most this What it is: The length of the walk."),
    ("7", "bare() if rate else unused()", "7 It is worked out using: The interest."),
    ("7", "bare()", f"7 {UNDESCRIBED} bare ."),
    ("7", "[balance for balance in [bare()]]", f"7 {UNDESCRIBED} bare ."),
    ("7", "mean([bare()])", f"7 {UNDESCRIBED} mean , bare ."),
    ("4", "walk._hidden()", f"4 {UNDESCRIBED} walk._hidden ."),
    ("6", "solve()", f"6 {UNDESCRIBED} solve ."),
    ("8", "len(PASSWORD)", f"8 {UNDESCRIBED} PASSWORD ."),
]
CLAIMS = [
    ("walk.ends()", "What was checked: Whether the walk ends."),
    ('walk.moves == ["left", "up"]', "What was checked: The best moves. It found: left, up."),
    ("not walk.ends(False)", "What was checked: Whether the walk ends. It found: no."),
    ("not walk.ends() is False", "It was checked using: Whether the walk ends."),
    ("balance(1) > walk.length", f"It was checked using: {BALANCE} The length of the walk."),
]


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split()).replace(" %", "%")


def published(book, name):
    [file] = book.site.glob(f"assets/textbook/facts/{name}-*.json")
    return json.loads(file.read_bytes())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = TestBook(tmp_path_factory.mktemp("show"))
    book.write("book_code/facts.py", FACTS)
    book.write("book_code/settings.py", 'RATE = 0.05\n"""The interest."""')
    book.write("book_code/exercises/solve.py", 'def solve():\n    """kept out"""\n    return 6')
    lines = [f"It is {typed}.\n<!-- numbers: {source} -->" for typed, source, _ in NUMBERS]
    lines += [f'It holds.\n<!-- claim "holds": {source} -->' for source, _ in CLAIMS]
    book.write("docs/index.md", "\n\n".join(["# Test", *lines]))
    return book, book.html()


def test_each_mark_says_what_was_computed(built):
    book, html = built
    notes = published(book, "notes")
    said = [text_of(notes[int(n)][0]) for n in re.findall(r'data-note="(\d+)"', html)]
    assert said == [
        *(f"{GIVES} {note}" for *_, note in NUMBERS),
        *(f"{CONFIRMS} {note}" for _, note in CLAIMS),
    ]
    assert "balance" not in html and "interest" not in html


def test_only_the_public_functions_that_a_check_calls_are_published(built):
    book, _ = built
    code = published(book, "code")
    check, function = (re.sub("<[^>]*>", "", code[n]) for n in published(book, "notes")[0][1])
    assert check == "The checkbalance(10)\n"
    assert function.startswith("book_code/facts.py@cache\ndef balance(year: int)")
    assert function.endswith("return _grown(year) + helper()\n")
    assert [name for name, content in snapshot(book.site).items() if b"kept out" in content] == []
    assert "StatisticsError" not in "".join(code)


def test_a_book_can_keep_its_functions_to_itself(book):
    book.write("book_code/facts.py", 'def x():\n    """The share."""\n    return 0.25  # kept out')
    book.write("docs/index.md", "# Test\n\nIt is 0,25<!-- = x() -->.")
    book.configure(show_code="false", decimal_mark="comma")
    book.html()
    assert text_of(published(book, "notes")[0][0]) == f"{GIVES} 0,25 What it is: The share."
    assert "kept out" not in "".join(published(book, "code"))


@pytest.mark.parametrize(
    ("text", "words", "marked"),
    [
        ("So it *rises very* fast, then.", "it rises very fast", "it |rises very| fast"),
        ("It rises\nvery fast.", "rises very", "rises\nvery"),
        ("> It **rises\n> very** fast.", "very fast", "very| fast"),
        ("Go up, then sup.", "up", "up"),
        ("It is [far](http://a.b/c) off.", "[far](http://a.b/c) off", "far| off"),
        ("A. " * 9 + "\n\nA b.\n\n" * 9 + "A rise.", "rise", "rise"),
        ("Call `f(x)` twice.", "`f(x)` twice", "f(x) twice"),
        ("Call `grow` twice.", "grow", "grow"),
        ("Salt &amp; ice melt.", "Salt &amp; ice", "Salt &amp; ice"),
        ("It goes (left) now.", "(left)", "(left)"),
        ("It goes  \nleft now.", "goes left", "goes|\nleft"),
        ("- It rises\n- It falls", "rises - It falls", "rises|It falls"),
        ("Él sube más rápido.", "más rápido", "más rápido"),
        ("它上升得很快。", "很快", "很快"),
    ],
)
def test_a_claim_marks_its_own_words(text, words, marked):
    html = audited(f'{text}\n<!-- claim "{words}": x > 0 -->', text)
    pieces = re.findall(r'<span class="tb-claim"[^>]*>(.*?)</span>', html, re.DOTALL)
    assert re.sub("<[^>]*>", "", "|".join(pieces)) == marked


def test_of_several_uses_of_the_words_the_claims_own_is_marked():
    text = "It *rises* here.\n\n" * 8 + "It [is](http://a.b/" + "c" * 200 + ") so: it rises there."
    html = audited(f'{text}\n<!-- claim "rises": x > 0 -->\n\nIt rises.', f"{text}\n\nIt rises.")
    assert re.findall(r"tb-claim[^>]*>rises</span> (\w+)", html) == ["there"]


def audited(source, text):
    page = checked(source, {"x": 7})
    assert not page.page.faults
    return audit_html(page, Marks(page), markdown(text))[0]


def test_claims_may_overlap_and_hold_numbers():
    text = "It is 7 or so."
    comments = '<!-- numbers: x --><!-- claim "7 or": x > 0 --><!-- claim "or so": x > 1 -->'
    html = re.sub(
        r' (class|data-fact)="[^"]*"| data-note', "", audited(f"{text}\n{comments}", text)
    )
    marked = '<span="1"><span="0">7</span> </span><span="1 2">or</span><span="2"> so</span>'
    assert html == f"<p>It is {marked}.</p>"


def test_only_outer_tables_of_prose_get_a_box():
    inner = "<table><tr><td><table></table></td></tr></table>"
    others = '<table class="highlighttable"></table><script>"<table>"</script><a title="<table>">'
    html = with_scrolling_tables(others + inner)
    assert html.startswith(f'{others}<div class="tb-scroll"><div>{inner}<span class="tb-more">')
