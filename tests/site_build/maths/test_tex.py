"""TeX as authors write it, through the real KaTeX."""

from contextlib import closing

import pytest

from site_build.errors import BookError
from site_build.facts.audit import audit_formula
from site_build.maths import symbols
from site_build.maths.dialect import MACROS
from site_build.maths.formulas import typeset_marked
from site_build.maths.typeset import Typesetter
from tests.pages import checked, faults


@pytest.fixture(scope="module")
def katex():
    with closing(Typesetter()) as typesetter:
        yield typesetter


def shown(katex, text, **options):
    """What each formula reads as, once it has passed the audit."""
    result = checked(text, {}, **options)
    page, texts = result.page, []
    for formula in page.document.formulas:
        typeset = typeset_marked(formula, page.maths.formulas[formula.start], katex)
        audit_formula(result, formula, typeset.numbers)
        texts.append("".join(typeset.text.split()).replace("\u200b", ""))
    return texts


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        (r"\begin{eqnarray} a &=& b \\ c &=& d \end{eqnarray}", ["a=bc=d"]),
        (r"\begin{multline*} a \\ b \end{multline*}", ["ab"]),
        (r"$\begin{align} a &= b \end{align}$", ["a=b"]),
        (r"$\begin{array}{@{}*{2}{c}|p{2cm}} a & b & c \end{array}$", ["abc"]),
        (r"$\text{row_sum \& $x_1$}$ $\mbox{a}$", ["row_sum&x₁", "a"]),
        (r"$\newcommand{\R}{\mathrm{reals}}$ then $\R$", ["", "reals"]),
        (r"$\gdef\f#1{f(#1)} \f a$ then $\f{\f b}$", ["f(a)", "f(f(b))"]),
        (r"$\newcommand\p[2][n]{#1#2} \p a \p[m]b$", ["namb"]),
        (r"$\let\old\sin \renewcommand{\sin}{\old\old} \sin$", ["sinsin"]),
        (r"$\DeclareMathOperator{\tr}{tr}$ $\tr A$", ["", "trA"]),
        (r"$u_\sqrt p q_\min x^\frac12 x²$", ["u_(√p)q_minx^(1/2)x²"]),
        ("$$\na % a note\n+ b &lt; c\n$$", ["a+b<c"]),
        (r"By \eqref{b}: $$x \label{a}$$ \begin{align} y \\ z \label{b} \end{align} $\ref{a}$",
         ["(2)", "x(1)", "yz", "1"]),
        (r"$$x \tag{7a} \label{a}$$ \eqref{a}", ["x(7a)", "(7a)"]),
    ],
)  # fmt: skip
def test_typesets(katex, text, texts):
    assert shown(katex, text) == texts


def test_chemistry_and_the_books_macros(katex):
    macros = {"norm": r"\lVert #1 \rVert", r"\pair": ["(#1, #2)", 2]}
    water, rest = shown(katex, r"$\ce{H2O}$ $\norm{x} \pair ab$", macros=macros)
    assert water == "H₂O" and rest == "∥x∥(a,b)"
    assert shown(katex, r"$\def\norm{N} \norm$", macros=macros) == ["N"]


def test_a_macro_does_not_outlast_its_page(katex):
    shown(katex, r"$\gdef\mine{x} \mine$")
    with pytest.raises(BookError, match="Undefined control sequence"):
        shown(katex, r"$\mine$")


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\def\a{\a\a} \a", "never ends"),
        (r"\newcommand{\a}[2]{#1} \a x", "lacks one"),
        (r"\newcommand{a}{b}", "starts with a backslash"),
        (r"\text{a", "a closing `}` is missing"),
        ("{" * 500 + "}" * 500, "may nest"),
        (r"\label{a} x$$ $$\label{a}", "another equation on this page"),
    ],
)
def test_bad_tex_names_its_cause(tex, cause):
    [fault] = faults(f"$${tex}$$")
    assert cause in fault


@pytest.mark.parametrize("name", MACROS)
def test_each_command_of_mathjax_is_typeset(katex, name):
    assert shown(katex, f"$${name}{{3mu}}{{b}}{{c}}$$")


def test_a_minus_after_each_operand_is_a_subtraction_for_katex_too(katex):
    for name in symbols.OPERANDS | symbols.DOTS | symbols.CLOSING:
        assert 'mbin">−' in katex.typeset(f"{name} - 7", False).html, name
        assert shown(katex, f"${name} - 7$")


@pytest.mark.parametrize(
    "tex", [r"\def\a#1;{#1#1} \a 7;", r"\char55", r"-\hphantom{x}\mathinner{7}"]
)
def test_numbers_that_the_reader_gets_wrong_fail_the_audit(katex, tex):
    with pytest.raises(BookError, match="are not those that the check read"):
        shown(katex, f"${tex}$")
    assert shown(katex, f"${tex}$", check="marked")


def test_a_lost_sign_fails_the_audit(katex, monkeypatch):
    monkeypatch.setattr(symbols, "OPERANDS", symbols.OPERANDS | {r"\preceq"})
    with pytest.raises(
        BookError, match=r"typeset \(−7\) are not those that the check read \(− 7\)"
    ):
        shown(katex, r"$a \preceq -7$")
