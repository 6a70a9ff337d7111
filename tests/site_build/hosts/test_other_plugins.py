"""Text that other plugins supply, copy or change, and the audit of what is published."""

import re

import pytest

from site_build.cli import main
from tests.books import build_cleanly, snapshot

PART = "Intro\n\n## Part\n\nIt is $x = {}$.\n<!-- numbers: a -->\n"
HOOK = "def on_page_read_source(page, **_): return open('part.txt').read()"
GENERATE = """
import mkdocs_gen_files
with mkdocs_gen_files.open("index.md", "w") as page:
    page.write(open("part.txt").read())
"""
SUPPLIERS = {
    "snippets": ('!!! note\n\n    --8<-- "part.txt"',
                 "markdown_extensions: [admonition, pymdownx.snippets]", ""),
    "include": ('{% include-markdown "../part.txt" heading-offset=1 %}', "", "include-markdown"),
    "hook": ("", "hooks: [hook.py]", ""),
    "gen-files": ("", "", "gen-files: {scripts: [generate.py]}"),
}  # fmt: skip


def configure(book, extra="", *plugins, options=""):
    listed = "".join(
        f"  - {p}\n" for p in [f"textbook: {{code: book_code{options}}}", *plugins] if p
    )
    book.write("mkdocs.yml", f"site_name: A\ntheme: material\n{extra}\nplugins:\n{listed}")
    book.write("book_code/facts.py", "a = 7")


@pytest.mark.parametrize("supplier", SUPPLIERS)
def test_supplied_text_is_typeset_and_checked_at_its_own_file(book, supplier):
    text, extra, plugin = SUPPLIERS[supplier]
    configure(book, extra, plugin)
    book.write("hook.py", HOOK)
    book.write("generate.py", GENERATE)
    book.write("docs/index.md", f"---\ntitle: A\n---\n# A\n\n{text}\n")
    part = book.write("part.txt", PART.format(8))
    is_generated = supplier == "gen-files"
    fault = f"{'docs/index.md' if is_generated else 'part.txt'}:5: says 8, computed 7"
    assert book.faults() == [fault]
    assert main(["check", str(book.folder), "--update"]) == is_generated
    assert part.read_text(encoding="utf-8") == PART.format(8 if is_generated else 7)
    part.write_text(PART.format(7), encoding="utf-8")
    assert re.search('class="katex".*data-fact="7"', book.html())


def test_snippets_and_arithmatex_do_not_act_twice(book):
    extensions = (
        "[pymdownx.arithmatex, pymdownx.snippets: {auto_append: [end.txt], check_paths: true}]"
    )
    configure(book, f"markdown_extensions: {extensions}", options=", check: marked")
    book.write("end.txt", "The end.")
    book.write("docs/index.md", '$5-$10 and $x$\n\n    ;--8<-- "absent"\n')
    html = book.html()
    assert html.count("The end.") == html.count('class="katex"') == 1
    assert "$5-$10" in html and "absent" in html and "arithmatex" not in html
    book.write("docs/index.md", '--8<-- "absent"\n')
    assert book.faults() == ["docs/index.md:1: Snippet at path 'absent' could not be found"]


def test_two_languages(book):
    languages = "[{locale: en, name: English, default: true}, {locale: fr, name: Français}]"
    configure(book, "", "search", f"i18n: {{languages: {languages}}}")
    text = "# {}\n\n$x = {}$ <!-- numbers: a -->\n\n::: download check_numbers.py\n:::\n"
    book.write("docs/index.md", text.format("Hello", 7))
    book.write("docs/more.md", "$y$")
    book.write("docs/index.fr.md", text.format("Bonjour", 7))
    assert "Hello" in book.html()
    for name in ("index.html", "fr/index.html", "fr/more/index.html"):
        page = (book.site / name).read_text(encoding="utf-8")
        assert 'class="katex"' in page and "data-tb-slot" not in page
        for address in re.findall(r'(?:href|src)="([^"]*(?:textbook/|downloads/)[^"]*)"', page):
            assert (book.site / name).parent.joinpath(address).exists(), address
    assert "index.fr.md" in (book.site / "fr/downloads/check_numbers.py").read_text(
        encoding="utf-8"
    )
    good = snapshot(book.site)
    book.write("docs/index.fr.md", text.format("Bonjour", 8))
    assert book.faults() == ["docs/index.fr.md:3: says 8, computed 7"]
    assert "docs/index.fr.md:3: says 8" in book.build().stdout
    assert snapshot(book.site) == good


def test_print_site_gets_whole_pages(book):
    configure(book, "", "print-site")
    book.write("docs/index.md", "# A\n\n$x$\n\n::: download check_numbers.py\n:::\n")
    build_cleanly(book.folder)
    page = (book.site / "print_page/index.html").read_text(encoding="utf-8")
    assert 'class="katex"' in page and "data-tb-slot" not in page
    assert 'href="../downloads/check_numbers.py"' in page and "textbook.css" in page


LATE = {
    "on_page_markdown": ("markdown + '\\n\\n{}'", "markdown"),
    "on_page_content": ("html + '<p>{}</p>'", "html"),
    "on_post_page": ("page_html.replace('</article>', '<p>{}</p></article>')", "page_html"),
}


@pytest.mark.parametrize("event", LATE)
def test_a_numeral_or_tex_that_comes_after_the_check_fails_the_build(book, event):
    def build(text):
        result, argument = LATE[event]
        hook = f"@event_priority(-90)\ndef {event}({argument}, **_): return {result.format(text)}"
        book.write("hook.py", f"from mkdocs.plugins import event_priority\n{hook}")
        return book.build("--strict", PYTHONDONTWRITEBYTECODE="1")

    configure(book, "hooks: [hook.py]")
    book.write("docs/index.md", "# A\n\nIt is 7. <!-- numbers: a -->")
    assert build("See Chapter 3.").returncode == 0
    good = snapshot(book.site)
    log = build("It takes 99 steps.\\n\\nSo $x^y$.").stdout
    assert re.search(r"docs/index.md:\d: the published page shows 99, in .It takes 99 steps", log)
    assert "readers would see the TeX `$x^y$`" in log
    assert snapshot(book.site) == good and not [*book.folder.glob(".site*")]


def test_a_sign_or_value_changed_after_the_check_fails_the_build(book):
    configure(book, "hooks: [hook.py]")
    book.write(
        "hook.py",
        "def on_page_content(html, **_): return html.replace('is ', 'is -').replace('s 7', 's 8')",
    )
    book.write(
        "docs/index.md",
        "It is 7.\n<!-- numbers: a -->\n\nIt has 7.\n<!-- numbers: a -->",
    )
    assert re.findall(r"published page shows (\S+),", book.build().stdout) == ["-7", "8"]


def test_what_extensions_write_or_restyle_passes_the_audit(book):
    fence = (
        "{name: made, class: made, format: !!python/name:pymdownx.superfences.fence_div_format }"
    )
    configure(
        book,
        "markdown_extensions: [abbr, attr_list, footnotes, smarty, pymdownx.smartsymbols,"
        " pymdownx.keys, pymdownx.magiclink, pymdownx.emoji,"
        " pymdownx.tabbed: {alternate_style: true}, toc: {permalink: true},"
        f" pymdownx.superfences: {{custom_fences: [{fence}]}}]",
    )
    book.write(
        "docs/index.md",
        """
        # The 7 steps <!-- = a -->

        [TOC]

        Take 1/2[^1] of CO2 on the 7th, -7 or &frac12;, with ++f5++ :100:
        ![At $x = 7$](a.png "$7$").
        <!-- numbers: a / 14, a, -a, a / 14, a, a -->

        === "7"

            ```python linenums="5" title="file 9"
            x = 99
            ```
        <!-- claim "x": a > 0 -->

        ```made
        It takes 99 steps.
        ```

        [^1]: All 7. <!-- numbers: a -->
        *[CO2]: Gas
        """.replace('"7"', '"7<!-- = a -->"'),
    )
    book.write("docs/a.png", b"")
    html = book.html()
    assert re.findall(r'data-fact="[−\d.]+"[^>]*>([^<]*)', html) == [
        "7",
        "&frac12;",
        "7",
        "-7",
        "&frac12;",
        "7",
        "7",
    ]
    assert 'alt="At x = 7"' in html and 'title="7"' in html


def test_the_line_under_the_title_says_what_was_left_out(book):
    configure(book, options=", check: marked")
    text = '# A\n\n7<!-- = a --> and 8, 9<!-- = exempt("a") --> in Chapter 3'
    book.write("docs/index.md", text + ", so 3 + 4 = 7<!-- = a -->, 1 + 1 = 2")
    assert (
        "2 numbers on this page checked against the code. 1 sum recomputed. "
        "Not checked: 4 unmarked numbers, 1 exempt, 1 in references, names or algebra."
    ) in book.html()
