"""The guide's examples are real: each page's titled code blocks make a book that builds."""

import re
import textwrap

import pytest

from tests.books import REPOSITORY

FILE = re.compile(r'^( *)(`{3,})\w+ title="(.+?)"\n(.*?)^\1\2$', re.MULTILINE | re.DOTALL)
EXAMPLES = {
    page.name: {name: textwrap.dedent(text) for _, _, name, text in files}
    for page in sorted(REPOSITORY.glob("docs/guide/*.md"))
    if (files := FILE.findall(page.read_text(encoding="utf-8")))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_of_a_page_build(book, page):
    book.write("mkdocs.yml", "site_name: Guide\ntheme: material\nplugins: [textbook]")
    for name, text in EXAMPLES[page].items():
        book.write(name, text)
    built = book.build("--strict")
    assert built.returncode == 0, built.stdout
    for name in filter(re.compile(r"docs/.*\.md").match, EXAMPLES[page]):
        stem = name.removeprefix("docs/").removesuffix(".md").removesuffix("index")
        html = (book.site / stem / "index.html").read_text(encoding="utf-8")
        assert "tb-" in html and "<p>:::" not in html
