"""From Markdown in to HTML out, through a real mkdocs.yml."""

import json
import re
from html import unescape

from tests.books import CONFIG, python, snapshot

FIGURES = """
def line(style):
    figure = style.figure(2)
    figure.subplots().set_title("svgword")
    return figure
def broken(style):
    raise ValueError("no data")
"""
WIDGET = """
from site_build.kit.widget import Widget
class Lamp(Widget):
    def view(self):
        return "viewword"
"""


def test_every_directive_renders(book, tmp_path):
    book.write("book_code/figures/plots.py", FIGURES)
    book.write(
        "book_code/facts.py",
        """
        import numpy as np
        rate = 0.9
        rows = [{"$k$": np.int64(1), "Value": np.float64(-1e-17), "Note": "<b>a|b"}]
        """,
    )
    book.write("book_code/widgets/lamp.py", WIDGET)
    book.write("book_code/tools.py", "def greet():\n    return 'γ <i>'\n")
    book.write("book_code/hello.py", "from book_code.tools import greet\nprint(greet())")
    book.write("docs/more/other page.md", "# Other\n\nBack to @fig:plots.line.")
    book.write("mkdocs.yml", CONFIG + "validation: {anchors: warn}")
    book.write(
        "docs/index.md",
        r"""
        # The $\gamma^2$ page

        See @fig:plots.line.

        ::: figure plots.line
        :alt: A "line" of slope $\gamma$,
          at 0.9
        A *caption* with $0.9$.
        <!-- numbers: rate, rate -->
        :::

        ::: table rows
        :decimals: 1
        :::

        !!! note

            ::: listing tools.greet
            Inside a note.
            :::

        ::: output hello.py
        :::
        ::: download hello.py
        Says hello.
        :::
        ::: download check_numbers.py
        :::

        ::: question
        Why?
        ::: answer
        It is 0.9. <!-- numbers: rate -->
        :::

        ::: widget lamp
        :::
        """,
    )
    html = book.html()
    assert '<a href="#figure-1">Figure\u00a01</a>' in html
    assert html.count('alt="A &quot;line&quot; of slope γ, at 0.9"') == 2
    assert re.search(r"Figure 1\.</span>\s*<p>A <em>caption</em>", html)
    assert len({*re.findall(r'"[^"]*(assets/textbook/figures/[^"]+)"', html)}) == 4
    cells = re.findall(r"<td[^>]*>([^<]*)</td>", html)
    assert [unescape(cell) for cell in cells] == ["1", "0.0", "<b>a|b"]
    assert re.search(
        r'class="admonition note".*greet.*Inside a note.*</figure>\s*</div>', html, re.S
    )
    assert "γ &lt;i&gt;\n</samp>" in html
    assert re.search(r"<summary>Answer</summary>\s*<p>It is <span data-fact", html)
    assert html.count('data-fact="0.9"') == 2
    assert "3 numbers on this page checked" in html
    assert "<!--" not in html and ":::" not in html and "<p></p>" not in html
    other = (book.site / "more/other page/index.html").read_text(encoding="utf-8")
    assert '<a href="../../#figure-1">Figure\u00a01 of “The γ² page”</a>' in other
    index = json.dumps(json.loads((book.site / "search/search_index.json").read_bytes())["docs"])
    assert "caption" in index and "viewword" in html
    assert not re.search("gamma|svgword|viewword|Lamp|Copy link|katex|checked against", index)

    assert python(tmp_path, book.site / "downloads/hello.py").stdout == "γ <i>\n"
    script = book.site / "downloads/check_numbers.py"
    assert python(tmp_path, script).stdout.startswith("Checked 3 numbers")
    script.write_bytes(script.read_bytes().replace(b"rate = 0.9", b"rate = 0.8"))
    changed = python(tmp_path, script)
    assert changed.returncode == 1
    assert "docs/index.md:33: says 0.9, computed 0.8" in changed.stdout


def test_small_values_and_data_frames_make_readable_tables(book):
    book.write(
        "book_code/facts.py",
        """
        import pandas as pd
        errors = [{"Error": e, "Value": v} for e, v in [(0.5, 1.0), (1.25e-7, 1e-17)]]
        tiny = [{"Error": 3e-7}]
        frame = pd.DataFrame({"n": [1, 2], "x": [0.5, None]}, index=pd.Index(["a", "b"], name="k"))
        """,
    )
    tables = "::: table errors\n:::\n::: table tiny\n:decimals: 2\n:::\n::: table frame\n:::\n"
    book.write("docs/index.md", tables + "::: question\n:equals: 2\nSo?\n::: answer\nYes.\n:::")
    html = book.html()
    assert re.findall(r"<td[^>]*>([^<]*)</td>", html) == [
        "0.5000", "1.0000", "1.2 × 10⁻⁷", "0.0000", "3.0 × 10⁻⁷", "a", "1", "0.5000", "b", "2", "",
    ]  # fmt: skip
    assert "values&quot;: [2]" in html


def test_maths_renders_while_prices_and_code_stay_literal(book):
    book.configure(unchecked="['*']")
    book.write(
        "docs/index.md",
        r"""
        # Title

        ## Why $V_k \le \frac{a}{b + c}$

        It costs $2, earns $10, or \$x\$. Take $\frac{{a}}{b}$ and $a_1 * b_1 * c$:
        $$
        x = 1
        $$
        and `$y$`.

        > $$
        > z
        > $$

        ````markdown
        ::: figure no.such
        $\gama$ <!-- numbers: nothing -->
        ```
        ````

            ::: table indented

        ::: some.other.plugin
        """,
    )
    html = book.html()
    assert "It costs $2, earns $10, or $x$." in html
    assert html.count('class="katex"') == 5 and html.count('class="katex-display"') == 2
    assert "<code>$y$</code>" in html and "<em>" not in html and "<mo>&gt;</mo>" not in html
    for literal in ("::: figure no.such", "numbers: nothing", "::: table in", "::: some.other"):
        assert literal in html
    assert "Why Vₖ ≤ a/(b+c)" in (book.site / "index.html").read_text(encoding="utf-8")


def test_all_faults_come_in_one_run_and_the_last_site_survives(book):
    book.html()
    good = snapshot(book.site)
    book.write("book_code/figures/plots.py", FIGURES)
    book.write("book_code/facts.py", "rate = 0.9")
    book.write("book_code/widgets/lamp.py", WIDGET)
    book.write("book_code/quits.py", "raise SystemExit('no luck')")
    cases = {
        "0.9 <!-- numbers: rat -->": "did you mean `rate`",
        "::: figure plots.broken\n:alt: A\n:::": "no data (book_code/figures/plots.py:6)",
        "::: figure plots.line\n:::": "needs alt text",
        "::: figure plots.lime\n:alt: A\n:::": "did you mean `line`",
        "::: figure plot.line\n:alt: A\n:::": "did you mean `plots`",
        "::: figure plots.line\n:atl: A\n:::": "did you mean `alt`",
        "::: figur plots.line\n:::": "did you mean `figure`",
        "::: figure\n:::": "say which",
        "::: widget nothing\n:::": "nothing",
        "::: listing facts.rat\n:::": "defines no `rat`",
        "::: table rate\n:::": "list of dicts",
        "::: output quits.py\n:::": "no luck",
        "::: download ../secret.py\n:::": "name a script",
        "::: download absent.py\n:::": "there is no book_code/absent.py",
        "::: question\nWhy?\n:::": "needs an answer",
        "@fig:plots.lin": "did you mean `plots.line`",
        r"$\gama$": r"Undefined control sequence: \gama",
        "$a%$": r"write \%",
        "$50%$": r"write \%",
        "::: widget lamp\n:colour: red\n:::": "`colour`",
        r"$\href{javascript:x}{y}$": "not allowed",
        "$$ x": "needs a closing `$$`",
        ":::": "closes nothing",
        "::: table rate": "needs a closing `:::`",
    }
    text = "\n\n".join(cases)
    book.write("docs/index.md", text)
    book.write("docs/latin.md", b"fine\ncaf\xe9")
    built = book.build()
    assert built.returncode == 1 and "Traceback" not in built.stdout
    line = 1
    for source, cause in cases.items():
        assert re.search(rf"docs/index.md:{line}: .*{re.escape(cause)}", built.stdout), source
        line += source.count("\n") + 2
    assert "docs/latin.md:2: this is not UTF-8" in built.stdout
    assert snapshot(book.site) == good


def test_pages_outside_the_book_are_left_alone(book):
    book.configure(pages="[book/]")
    book.write("docs/index.md", "Since 1999: $a$ and\n\n::: figure x\n")
    book.write("docs/book/a.md", "$a$")
    assert "Since 1999: $a$" in book.html()
    assert "katex" in book.html("book/a/index.html")
    styled = [
        b"textbook.css" in (book.site / f"{n}index.html").read_bytes() for n in ("", "book/a/")
    ]
    assert styled == [False, True]


def test_links_and_currency_headings_survive(book):
    book.write("book_code/facts.py", "a = 3")
    book.write(
        "docs/index.md",
        """
        See [table 3], [the docs][guide] and [b](https://example.org/?$top=x&$skip=y).
        <!-- numbers: a -->
        <!-- claim "guide": a > 0 -->

        | Price ($) | Tax ($) |
        |--|--|
        | a | b |

        [table 3]: index.md
        [guide]: index.md
        """,
    )
    html = book.html()
    assert html.count('<a href="./">') == 2 and "?$top=x&amp;$skip=y" in html
    assert "<th>Price ($)</th>" in html


def test_a_download_that_would_not_behave_like_its_source_fails_the_build(book):
    book.write("book_code/core.py", "import random\nr = random.Random(0)\nFIRST = r.random()")
    book.write("book_code/seeded.py", "from book_code.core import r\nprint(r.random())")
    book.write("book_code/unseeded.py", "import random\nprint(random.random())")
    book.write("book_code/facts.py", "a = int(open('book_code/a.txt').read())")
    book.write("book_code/reads.py", "from book_code.facts import a\nprint(a)")
    book.write("book_code/a.txt", "3")
    book.write("book_code/endless.py", "while True: print('more' * 99)")
    names = ("seeded", "unseeded", "reads", "check_numbers", "endless")
    downloads = "".join(f"::: download {name}.py\n:::\n" for name in names)
    book.write("docs/index.md", downloads + "3 <!-- numbers: a -->")
    log = book.build().stdout
    assert "index.md:1: download seeded.py: as one file it gives '0.84" in log
    assert "index.md:5: download reads.py: alone in an empty folder" in log
    assert "index.md:7: download check_numbers.py: one script cannot carry book_code/a.txt" in log
    assert "index.md:9: download endless.py: the script prints more than 1 MB" in log
    assert "unseeded" not in log


def test_a_blog_post_is_a_page_like_any_other(book):
    book.write("mkdocs.yml", "site_name: A\ntheme: material\nplugins: [blog, textbook]")
    book.write("docs/blog/posts/a.md", "---\ndate: 2020-01-02\n---\n# A\n\n$x$")
    assert 'class="katex"' in book.html("blog/2020/01/02/a/index.html")
