"""The guide's examples are real: each page's titled code blocks make a book that builds."""

import re

import pytest

from tests.books import REPOSITORY, build_cleanly, example_files

EXAMPLES = {
    page.name: files
    for page in sorted(REPOSITORY.glob("docs/guide/*.md"))
    if (files := example_files(page))
}
assert EXAMPLES, "pytest would skip a test that has no cases"


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_of_a_page_build(book, page):
    book.write("mkdocs.yml", "site_name: Guide\ntheme: material\nplugins: [textbook]")
    for name, text in EXAMPLES[page].items():
        book.write(name, text)
    build_cleanly(book.folder)
    for name in filter(re.compile(r"docs/.*\.md").match, EXAMPLES[page]):
        stem = name.removeprefix("docs/").removesuffix(".md").removesuffix("index")
        html = (book.site / stem / "index.html").read_text(encoding="utf-8")
        assert "tb-" in html and "<p>:::" not in html
