"""What is maths, code or text, held against Python-Markdown itself."""

import random
import re
import sys
from html import unescape

import markdown
import pytest

from site_build.pages.reader import read_document
from tests.pages import BUILT_IN, EXTENSIONS, counted, faults, formulas, page, parser


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("  - item\n\n    more $x$", ["x"]),
        ("- item\n\n    \\[ a = b \\]", ["a = b"]),
        ("\\begin{align}\na &= b\n\\end{align}", [r"\begin{align} a &= b \end{align}"]),
        ("```math\na\n\nb\n```", ["a b"]),
        ("> ```math\n> a > b\n> ```", ["a > b"]),
        ("So $ x + y $, $ \\alpha$ and \\( z \\).", ["x + y", r"\alpha", "z"]),
        ("```\n    ```\n    $a$\n    ```\n```\n\n$b$", ["b"]),
        ("> a\n>\n>     echo $A/$B", []),
        ("| a | b |\n|--|--|\n| $x | y$ |\n|$x|y$|", []),
        ("| a | b |\n|--|--|\n| $|x|$ | $p(a|b)$ |", ["|x|", "p(a|b)"]),
        ("- a ` $x$\n- b ` $y$", ["x", "y"]),
        ("$$\na\n- b\n# c\n$$", ["a - b # c"]),
        ("$$\na\n\n+ b\n$$", ["a + b"]),
        ("$$a$$\n$$b$$ and $c$$d$", ["a", "b", "c", "d"]),
        ("$x \\text{ if $y$}$", [r"x \text{ if $y$}"]),
        ("<div>\n$x$ <code>$y$</code>\n</div>", ["x"]),
        ("2$\\times$3 and $n$2", [r"\times", "n"]),
        ("costs $2, earns $10; $5-$10\n\n5$/6$, 5 $ + 6 $, \\$x\\$", []),
        ("Price ($), tax ($).\n\nSales ($m), cost ($bn).\n\nAdd $s, $t and $HOME or $PATH.", []),
        ("Use $ or $$ for maths.\n\n| a | b |\n|-|-|\n| $$ | $$$ |", []),
        ("\\[1\\] and \\[2\\], a\\[i\\]", []),
        ("[b](https://example.org/?$top=x&$skip=y) <a href='$a$'>c</a> <!-- $d$ -->", []),
        ("- a\n<!-- numbers: a -->\n\n    more $x$", ["x"]),
        ("<!-- note -->\n- a\n\n    more $x$", ["x"]),
        ("`<!--` $x$ <!-- a -->", ["x"]),
    ],
)
def test_finds_the_maths(text, found):
    assert formulas(text) == found


def test_the_books_own_extensions_decide():
    text = "!!!note\n\n    It takes 99 steps.\n\nText{gamma=0.99} *a*{width=600}"
    assert counted(text) == ["99", "0.99"]
    assert counted(text, extensions=BUILT_IN) == ["0.99", "600"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a\n\n$$\nx\n\nSome more prose.\n$$\n\n$$y$$", "3: this `$$` needs a closing `$$`"),
        ("a\n\n```python\nx", "3: this code block is never closed"),
        ("a <!-- b\n\n<!-- c", "1: this comment needs a closing `-->`"),
        ("a\n*b* \\frac{a}{b}", "2: readers would see the TeX `\\frac{a}{b}`"),
        ("So $x \\in S and\n\nmore", "1: readers would see the TeX `\\in S"),
        ("It is 5\\%. <!-- numbers: exempt('a') -->", "1: readers would see the TeX `\\%"),
        ("\\begin{align} a", "1: readers would see the TeX"),
        ("See \\eqref{a}.", "1: in the maths \\eqref{a}: no equation on this page has \\label{a}"),
        (
            "::: question\nHow many?\n::: answer\n99. That is how many.\n:::",
            '4: Markdown takes "99.',
        ),
    ],
)
def test_a_mistake_is_reported_once(text, fault):
    [found] = faults(text)
    assert found.startswith(fault)


def test_paths_and_lists_are_no_mistakes():
    assert faults("C:\\Users\\tau\\in and a\\nb\n\n1. a\n2. b\n\nText\n\n3. c") == []


def test_nodes_keep_their_source_and_place():
    text = "# T\n\n::: run\n```py\nx\n```\n:::\n\n> See @fig:a.b, $y$ and **7**. <!-- = a -->"
    document = page(text).document
    nodes = [*document.fences, *document.references, *document.formulas, *document.comments]
    assert [text[n.start : n.end] for n in nodes] == [
        "```py\nx\n```",
        "@fig:a.b",
        "$y$",
        "<!-- = a -->",
    ]
    heading, _, quote = document.passages
    assert (heading.element, text[heading.offset(0)]) == ("h1", "T")
    assert text[quote.offset(quote.text.index("7"))] == "7"


class Pages:
    """Random Markdown. Every formula and number in it is different."""

    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 100

    def number(self):
        self.count += 1
        return self.count

    def inline(self):
        n = self.number()
        return self.random.choice([
            f"$a_{{{n}}}$", f"\\(b*c*{n}\\)", f"`$d{n}$`", f"{n}", f"**{n}**", f"_{n}_", "word",
            f"[{n}](x/{self.number()})", f"``a`{n}``", f"<b>{n}</b>", f"\\${n}", f"$[{n}](x)<b>$",
            f"![{n}]({self.number()}.png)", f"*a*{{width={n}}}", f"[x][{n}]", f"`{n}",
        ])  # fmt: skip

    def line(self):
        return " ".join(["Text", *(self.inline() for _ in range(self.random.randint(1, 3)))])

    def block(self, depth):
        def inner(first, rest):
            first_line, *lines = self.page(depth + 1).split("\n")
            return "\n".join([first + first_line, *(rest + line for line in lines)])

        line, pad = self.line, " " * self.random.choice([2, 4, 4])
        leaves = [
            line, lambda: f"{line()}\n{line()}", lambda: f"## {line()}", lambda: f"    {line()}",
            lambda: f"$$\nx^{{{self.number()}}}\n$$", lambda: f"\\[ y_{{{self.number()}}} \\]",
            lambda: f"\\begin{{align}}z_{{{self.number()}}}\\end{{align}}",
            lambda: f"```\n{line()}\n\n{line()}\n```", lambda: f"~~~~ py\n~~~\n{line()}\n~~~~",
            lambda: f"| a | b |\n|--|--|\n| {self.number()} | $t_{{{self.number()}}}$ |",
            lambda: f"- {line()}\n- {line()}", lambda: f"Term\n:   {line()}",
        ]  # fmt: skip
        nests = [
            lambda: inner("> ", "> "), lambda: inner("- Item\n\n" + pad, pad),
            lambda: inner("1. Item\n\n    ", "    "), lambda: inner("!!! note\n\n    ", "    "),
            lambda: inner('???tip "a"\n    ', "    "),
        ]  # fmt: skip
        return self.random.choice(leaves + (nests * 2 if depth < 2 else []))()

    def page(self, depth=0):
        return "\n\n".join(self.block(depth) for _ in range(self.random.randint(1, 4 - depth)))


@pytest.mark.parametrize("extensions", [EXTENSIONS, (*BUILT_IN, "admonition")])
def test_agrees_with_python_markdown_and_arithmatex(extensions):
    settings = {"pymdownx.arithmatex": {"generic": True}}
    real = markdown.Markdown(
        extensions=[*extensions, "pymdownx.arithmatex"], extension_configs=settings
    )
    maths = re.compile(r'<(?:span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\w+>', re.DOTALL)
    compared = 0
    for seed in range(250):
        text = Pages(seed).page()
        html = real.reset().convert(text)
        document = read_document(text, parser(*extensions))
        ours = {"".join(formula.tex.split()) for formula in document.formulas}
        theirs = {"".join(unescape(tex).split()) for tex in maths.findall(html)}
        code = re.findall(r"<code.*?</code>", html, re.DOTALL)
        prose = re.sub(r"<code.*?</code>", " ", maths.sub(" ", html), flags=re.DOTALL)
        shown = set(
            re.findall(r"\d{3}", re.sub(r'<img alt="(\d+)"[^<>]*>|<[^<>]*>', r" \1 ", prose))
        )
        # We also typeset a display that shares its paragraph, where arithmatex leaves it raw.
        extra = {n for tex in ours - theirs for n in re.findall(r"\d{3}", tex)}
        assert theirs <= ours and extra <= shown, text
        assert not extra & set(re.findall(r"\d{3}", "".join(code))), text
        places = {
            found[0]: passage.offset(found.start())
            for passage in document.passages
            for found in re.finditer(r"\d{3}", passage.text)
        }
        assert places.keys() == shown - extra, text
        assert all(text.startswith(digits, at) for digits, at in places.items()), text
        compared += len(theirs) + len(places)
    assert compared > 1000


def steps(text):
    """Calls made while reading, which a busy machine does not change."""
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        read_document(text, parser())
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("opening", ["<!-- a ", "\\( a ", "<code> a ", "$$ a\n\n", "\\begin{a} "])
def test_unclosed_openings_take_linear_work(opening):
    read_document(opening, parser())
    assert steps(opening * 1000) < 11 * steps(opening * 100)
