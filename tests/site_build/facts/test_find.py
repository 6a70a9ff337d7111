"""Which numerals a page shows, what they say, and which of them need a check."""

import pytest

from tests.pages import counted, faults

FACTS = {"r": 7, "s": -6}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It is 0.52, or -1 (−2); 3-5 and 3–5.", ["0.52", "-1", "−2", "3", "5", "3", "5"]),
        ("[0, 0.9, 1] (2,1) 2,000 _7_ **8**", ["0", "0.9", "1", "2", "1", "2,000", "7", "8"]),
        ("4x4, the 3rd, H2O, v1.2, utf_8", ["4", "4", "3"]),
        ("The end.5 more", ["5"]),
        ("1. one\n2. two 5\n\n   10. x\n   11. y", ["5"]),
        ("It was\n1957. That is a lot.", ["1957"]),
        ("[step 2](a/3.md#4) [x][5] [^6] <https://a.org/7>\n\n[5]: b/8\n[^6]: 9", ["2", "9"]),
        ("[1, 2][3, 4]", ["1", "2", "3", "4"]),
        ('![a 3](4.png "b 5"){ width=600 } <img width="7" alt="c 8">', ["3", "5", "8"]),
        ("`1` <!-- 2 -->\n\n```\n3\n```\n\n    4\n\n5", ["5"]),
        ("!!! note\n\n    6\n\n        7\n\n- a\n\n    8", ["6", "8"]),
        ("## Sweep 3 {#step-3}\n\n| a |\n|--:|\n| 9 |", ["3", "9"]),
        ("costs $2, earns $10", ["2", "10"]),
        ("::: figure a.b2\n:alt: Has 3\n  and 4\n:other: 5\nCaption 6\n:::", ["3", "4", "6"]),
        ("if x < y and 3 > 2", ["3", "2"]),
        ('<div markdown="1">\n*4*\n</div>\n\nat 12:30:45', ["4", "12", "30", "45"]),
        ("温度は99.5度です。气温是-7度，约5万人，９．５％", ["99.5", "-7", "5万", "9.5%"]),
        ("USD99 {gamma=0.99} ⅜ &frac12; &#55; ٣", ["99", "0.99", "⅜", "½", "7", "3"]),
        ("5k £5.1m 5 Million, 2 1/2, 5km", ["5k", "5.1 million", "5 Million", "2 1/2", "5"]),
        ("e⁻⁵, m², 5², x<sup>7</sup>", ["-5", "5", "2", "7"]),
        (r"$V_2 = V_{k+1} + x^2 + A^{-1} - 3 = -4$", ["3", "-4"]),
        (r"$0.9^2 \gamma^{73} \times -3 + \frac{a}{b}7$", ["0.9", "2", "73", "-3", "7"]),
        (r"$\underbrace{3}_{4} \hspace{2em} \\[4pt] \series{1}{5}$", ["3", "4", "5"]),
        (r"$e^{-5}$ $(1 + r)^{8}$ $x^{0.5}$", ["-5", "8", "0.5"]),
        (r"$x^3$ $\sum_{k=4}^{9} k$", ["3", "4", "9"]),
        (r"$\newcommand{\a}[1]{#1 + 0.99} x$ and $\a{5}$", ["0.99", "5"]),
        (r"$\ce{2H2 + O2} \tag{3} \color{#123456} \kern2pt \pu{25 kJ}$", ["25"]),
        ("2000 episodes, in 2000 steps", ["2000", "2000"]),
        ("exercise 30 minutes, of volume 250, Example 0.99", ["30", "250", "0.99"]),
        ("1.234.567 people, RM50, the mean (4.1)", ["1.234.567", "50", "4.1"]),
        ('<span class="highlight">5</span>\n\n<div class="doc">$6$</div>', ["5", "6"]),
        ("the table 5 times, Python 3 times", ["5", "3"]),
        ("In Chapter 3, 5 states; Figure 40%; [3, 7]; the count (7)", ["5", "40%", "3", "7", "7"]),
        ("## 2000 episodes\n\n## 0.9 Discount\n\n## 3 ways", ["2000", "0.9", "3"]),
        (r"$V = 0$, $V(s) = 1$, $1$, $s = (0, 2)$, $r = 1, x$", ["0", "1", "1", "0", "2", "1"]),
        (r"$\begin{pmatrix} 1 & a \end{pmatrix}$ $2 \text{ steps}$", ["1", "2"]),
        ("$2 + 0.9 F$", ["2", "0.9"]),
    ],
)  # fmt: skip
def test_these_need_a_check(text, found):
    assert counted(text) == found


@pytest.mark.parametrize(
    "text",
    [
        "## 3.2 Values", "# 4. Least squares", "[3.2 Values](a.md)", "Chapter 3", "Theorem 1.2",
        "see Sections 2.1 and 2.3, Eq. (4), equation (3.2), Fig. 2b, §5, pp. 10–12", "Step 1: go",
        "(Howard, 1960)", "Sutton and Barto (2018)", "(Ng et al. 1999; Li 2020a)", "[12]",
        "2024-01-05", "1/5/2024", "5 May 2027", "May 5, 2027", "in 1957, and the 1950s",
        "doi:10.1000/xyz123", "https://a.org/7", "Python 3.11", "NumPy 2.0.1", "2D", "COVID-19",
        "CO<sub>2</sub>", "第3章、图 2、定理 1.2、2024年1月5日", "(1) first", "0x1F00",
        "By (4.1): $$x \\tag{4.1}$$", "**4.2** Show that", "Figs. 4.1(a) and 4.2", "the 2-norm",
        "See [1, 2].\n\n[1] A. Li, 4th ed., 465–474, 1981.\n[2] B. Ng, 1990.",
        r"$\mathbb{R}^3$ in $O(n^3)$",
        r"$1 - \gamma$", r"$\lambda > 0$", r"$\|x\|_2^2$", r"$\frac{1}{2} m v^2$",
        r"$0 \le \gamma < 1$",
        r"$\gamma \in [0, 1]$", r"$i = 1, \dots, n$", r"$Ax - b = 0$", r"$\sum_{i=1}^n p_i = 1$",
        r"$(-1)^n 2^{n-1} f(0) x^{(3)} a_{12}$",
    ],
)  # fmt: skip
def test_these_need_none(text):
    assert faults(text) == []


@pytest.mark.parametrize(
    "form",
    [
        r"$\begin{pmatrix} -# & a \end{pmatrix}$", r"$\begin{cases} -# & a \end{cases}$",
        r"$a \simeq -#$", r"$a \lt -#$", r"$a \implies -#$", r"$\displaystyle -#$", "$a ≈ -#$",
        r"$-\mathbf{#}$", r"$a \succcurlyeq -#$", r"$\sin -#$", r"$|-#|$", r"$\sum_i -#$",
        r"$a \overset{b}{=} -#$", r"$\left( -\boxed{#} \right)$", r"$\text{so } -#$", "$-$#",
        "&#8722;#", "−¥#", "-USD #", "minus #", "is − #", "-**#**", "-$#$", "温度是-#度", "负#",
        "零下#度", "▲#円", "| a |\n|-|\n| - # |",
    ],
)  # fmt: skip
def test_a_minus_sign_is_never_lost(form):
    def typed(digit):
        return form.replace("&#", "&@").replace("#", digit).replace("&@", "&#")

    assert "says" in faults(f"{typed('7')} <!-- numbers: r -->", FACTS)[0]
    assert faults(f"{typed('6')} <!-- numbers: s -->", FACTS) == []


@pytest.mark.parametrize("form", ["$y = a {} 6x$", r"$\alpha {} 6$", "$f(a) {} 6$", "y = a {} 6x"])
def test_a_subtracted_numeral_may_be_either_unless_its_sign_is_demanded(form):
    def passes(sign, expression):
        return not faults(f"{form.format(sign)} <!-- numbers: {expression} -->", FACTS)

    assert passes("-", "s") and passes("-", "-s") and passes("-", "signed(s)")
    assert not (passes("+", "s") or passes("-", "signed(-s)") or passes("+", "signed(s)"))


@pytest.mark.parametrize(
    ("text", "value", "mark"),
    [
        ("5k", 5000, "."), ("£5.1m", 5.1e6, "."), ("5 Million", 5e6, "."), ("2 1/2", 2.5, "."),
        (r"$5\text{\%}$", 0.05, "."), ("$2bn", 2e9, "."), ("5M", 5e6, "."), ("5m", 5, "."),
        ("3.2亿", 3.2e8, "."), ("37,1", 37.1, ","), ("$37{,}1$", 37.1, ","), ("$37,1$", 37.1, ","),
        ("1.234,5", 1234.5, ","), ("1 234,5 %", 12.345, ","), ("0.5", 0.5, ","),
        ("2,5 Mio. Euro", 2.5e6, ","), ("5 Prozent", 0.05, ","),
    ],
)  # fmt: skip
def test_reads_scales_and_decimal_commas(text, value, mark):
    text += " <!-- numbers: x -->"
    assert faults(text, {"x": value}, decimal_mark=mark) == []
    assert faults(text, {"x": value * 1.5}, decimal_mark=mark)


def test_a_decimal_comma_that_was_not_declared_is_named():
    assert "decimal_mark" in faults("37,1 <!-- numbers: x -->", {"x": 37.1})[0]


def test_ignored_patterns_need_no_check():
    text = r"Room 101 holds 30, and $\mathbb{Z}/7\mathbb{Z}$"
    assert counted(text, ignore=[r"Room \d+", r"/\d+\\mathbb"]) == ["30"]
