"""A fact gives the same value on every run, whatever other facts do."""

import pytest

IMPORTS = "import decimal, random, secrets, time\nimport numpy as np\n"


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.default_rng().random()", "np.random.rand()", "np.random.RandomState().rand()",
        "random.random()", "random.Random().random()", "secrets.randbelow(9)", "shared.random()",
        "random.random() + (random.seed(0) or 0)",
    ],
)  # fmt: skip
def test_unseeded_randomness_is_a_fault_even_if_the_value_is_always_right(book, draw):
    facts = f"shared = np.random.default_rng()\ndef lucky(): return 7 + 0 * ({draw})\nx = 7"
    book.write("book_code/facts.py", IMPORTS + facts)
    book.write("docs/index.md", "7 <!-- numbers: x -->\n\n7 <!-- numbers: lucky() -->")
    [fault] = book.faults()
    assert fault.startswith("docs/index.md:3: Unseeded") and "default_rng(0)" in fault


def test_seeded_randomness_passes_and_whatever_else_varies_fails(book):
    facts = """
random.seed(1); np.random.seed(1)
x = 7 + 0 * (random.random() + np.random.rand() + random.Random(2).random())
y = 7 + 0 * np.random.Generator(np.random.PCG64(0).jumped()).random()
late = np.random.RandomState(); late.seed(0); y += 0 * late.rand()
def unsteady(): return 7 + time.perf_counter() % 1 / 1000
"""
    book.write("book_code/facts.py", IMPORTS + facts)
    book.write("docs/index.md", "7 and 7 <!-- numbers: x, y -->\n\n7 <!-- numbers: unsteady() -->")
    [fault] = book.faults()
    assert fault.startswith("docs/index.md:3: this gives another value on each run")


@pytest.mark.parametrize("step", [1, -1])
def test_no_check_depends_on_another(book, step):
    facts = """
shared = random.Random(0)
def coarse():
    decimal.getcontext().prec = 2
    return 7
def third(): return decimal.Decimal(1) / 3
"""
    book.write("book_code/facts.py", IMPORTS + facts)
    first_draw = "0.8444 <!-- numbers: shared.random() -->"
    checks = ["7 <!-- numbers: coarse() -->", first_draw, "0.3333 <!-- numbers: third() -->"]
    book.write("docs/index.md", "\n\n".join([*checks, first_draw][::step]))
    book.write("docs/other.md", "\n\n".join(checks[1:]))
    assert book.faults() == []
