"""`textbook check --update` never makes a page false."""

from pathlib import Path

import pytest

from site_build.cli import main

MENDED = [
    ("20-**40**% 2.0 million", "a / 20, a / 10, a * 1e6", "25-**50**% 5.0 million"),
    ("20-40%", "a / 20, a / 10", "25-50%"), ("-**4** 3:04", "-a, a, a", "-**5** 5:05"),
    (r"$\sqrt3 + \frac4x$", "a * 3, a * 4", r"$\sqrt{15} + \frac{20}x$"),
    ("£5.1m", "a * 1.24e6", "£6.2m"), ("5k", "a * 1200", "6k"),
    ("5 Million", "a * 1.2e6", "6 Million"),
    ("2 1/2", "a * 0.75", "3 3/4"), (r"$5\text{\%}$", "a * 0.012", r"$6\text{\%}$"),
    (r"$\begin{pmatrix} -5 & b \end{pmatrix}$", "-a - 1",
     r"$\begin{pmatrix} -6 & b \end{pmatrix}$"),
    ("$y = 2.5 - 3.5x$", "a, -a", "$y = 5.0 - 5.0x$"), ("−¥7, +3, $4", "a, -a, -a", "¥5, -5, −$5"),
    ("温度は9.5度、3万人", "a, a * 1e4", "温度は5.0度、5万人"),
    ("1e-6 and $10^{-3}$", "a / 1e9, a / 50", "5e-9 and $10^{-1}$"),
    ("$2 + 4 = 6$", "a - 2, a, a + 3", "$3 + 5 = 8$"), ("six", "a", "five"),
]  # fmt: skip
LEFT = [
    ("3rd", "a", "an ordinal"), ("[2,3]", "a, a * 20", "would read as something else"),
    ("-**4**", "a", "its sign would change"), ("$y - 3$", "signed(a)", "its sign would change"),
    ("25 to 50%", "a / 20, a / 10", "right but for its unit"),
    ("-5", "a", "right but for its sign"),
    ("5 lakh", "a * 1.2e6", "its unit may be another"), ("4M", "a", "a unit or a scale"),
    ("0.05", "a * 0.00008", "it would read as zero"), ("3 and 5", "a, a - 2", "check their order"),
    ("$2 + 4 = 6$", "..., a, ...", "the sum 2 + 5 = 6 is wrong"),
    ("$-0.04 / (1 - 0.9) = -0.4$", "-a / 25, a / 5, 0.18 * a, -0.26 * a", "is wrong"),
    ("at most 0.3", "a * 0.088", "rounded the wrong way"), ("five sweeps", "a - 5", "none or one"),
    ("p < 0.05", "a * 0.0024", "rounded the wrong way"), ("more than 5", "a + 1.7", "wrong way"),
    ("99.9%", "a * 0.199999", "would read as 100%"),
    (r"$\def\g{0.8} \g$", "a", "not typed in plain digits"),
]  # fmt: skip


def updated(book, text, values):
    kind = "words" if text.startswith(("six", "five")) else "numbers"
    book.write("book_code/facts.py", "a = 5")
    page = book.write("docs/index.md", f"{text}\n<!-- {kind}: {values} -->")
    status = main(["check", str(book.folder), "--update"])
    return status, page.read_text(encoding="utf-8").partition("\n")[0]


@pytest.mark.parametrize(("text", "values", "mended"), MENDED)
def test_mends(book, text, values, mended):
    assert updated(book, text, values) == (0, mended)


@pytest.mark.parametrize(("text", "values", "reason"), LEFT)
def test_leaves_a_fault_that_says_why(book, capsys, text, values, reason):
    status, line = updated(book, text, values)
    assert (status, line.replace("[5,", "[2,")) == (1, text)
    assert reason in capsys.readouterr().out.partition("; not updated: ")[2]


def test_keeps_a_decimal_comma(book):
    book.configure(decimal_mark='","')
    mended = updated(book, "37,1 $37{,}1$ 1.234,5", "a + 0.2, a + 0.3, a * 500")
    assert mended == (0, "5,2 $5{,}3$ 2.500,0")


def test_an_interrupted_update_leaves_no_draft(book, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("site_build.facts.update.shutil.copymode", interrupt)
    with pytest.raises(KeyboardInterrupt):
        updated(book, "4", "a")
    assert [path.name for path in Path(book.folder, "docs").iterdir()] == ["index.md"]
