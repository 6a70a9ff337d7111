"""What any book's search index holds."""

import json

from tests.books import CONFIG

FIRST = """
# First

Press **Entropy** to see it. A **bit** is one choice. Some **noise** gets in.
It is **never so, I say**.

::: question
Why?
::: hint
Hidden.

<details><summary>More</summary>Hidden.</details>

## Hidden

Hidden, after a fold.
::: answer
This is called a **hidden** term.
:::

Shown.
"""
SECOND = """
# Another

Surprise, when x < y, is called **entropy**. A **bit** is small. The <dfn>noise</dfn> is the rest.
"""


def test_each_term_has_its_surest_definition_and_no_fold_is_indexed(book):
    book.write("mkdocs.yml", CONFIG + "nav: [index.md, low.md, first.md, another.md]\n")
    book.write("docs/first.md", FIRST)
    book.write("docs/another.md", SECOND)
    book.write("docs/low.md", "---\nsearch: {boost: 0.5}\n---\n# Low\n\nA **bit** is dull.\n")
    html = book.html("first/index.html")
    assert "Hidden, after a fold." in html and 'id="term-bit"' in html
    index = (book.site / "search/search_index.json").read_text(encoding="utf-8")
    assert "hidden" not in index.lower() and "Shown." in index
    terms = {
        e["location"]: e["text"] for e in json.loads(index)["docs"] if "#term" in e["location"]
    }
    assert set(terms) == {"first/#term-bit", "another/#term-entropy", "another/#term-noise"}
    assert "when x &lt; y, is called entropy" in terms["another/#term-entropy"]
