"""The page My work in a built site, and the catalogue that it carries."""

import html
import json
import re

from tests.books import CONFIG, build_cleanly

QUESTION = """
# Sums

::: question
:equals: a
What is **half** of $x$? <!-- a note -->
::: answer
The secret.
:::
"""


def catalogue(file):
    return json.loads(
        html.unescape(re.search('data-my-work="([^"]*)"', file.read_text("utf-8"))[1])
    )


def links_to_it(file):
    links = re.findall(
        r'<a href="([^"]*html)"[^>]*>(?:\s|<span[^>]*>)*My work\s*</(?:span|a)',
        file.read_text("utf-8"),
    )
    return [(file.parent / link).resolve() for link in links]


def test_every_entry_of_the_chapter_leads_to_its_part_and_back(site):
    found = catalogue(site / "my-work.html")
    files = {page["source"]: site / page["url"] / "index.html" for page in found["pages"]}
    for source, file in files.items():
        text = html.unescape(file.read_text("utf-8"))
        entries = [entry for entry in found["entries"] if entry["page"] == source]
        assert len(entries) == len(re.findall(" data-(?:cell|answer|widget)=", text))
        for entry in entries:
            assert f' id="{entry["anchor"]}"' in text and f'"{entry["name"]}"' in text
        assert links_to_it(file) == [site / "my-work.html"] * (2 if entries else 1)
    assert links_to_it(site / "widgets/world-editor.html") == [site / "my-work.html"]


def test_it_yields_to_an_authors_page_and_follows_each_language(book):
    languages = "[{locale: en, name: English, default: true}, {locale: fr, name: Français}]"
    more = f"  - i18n: {{languages: {languages}}}\nuse_directory_urls: false\n"
    book.write("mkdocs.yml", CONFIG + more)
    book.write("book_code/facts.py", "a = 7")
    book.write("docs/my-work.md", "# The author's own")
    book.write("docs/part/sums.md", QUESTION)
    build_cleanly(book.folder)
    for home in (book.site, book.site / "fr"):
        assert "The author" in (home / "my-work.html").read_text("utf-8")
        assert links_to_it(home / "part/sums.html") == [home / "my-work-2.html"] * 2
        found = catalogue(home / "my-work-2.html")
        assert [entry["task"] for entry in found["entries"]] == ["What is half of x?"]
        assert "part/sums.html" in [page["url"] for page in found["pages"]]


def test_a_book_without_live_parts_has_none(book):
    build_cleanly(book.folder)
    assert "My work" not in (book.site / "index.html").read_text("utf-8")
    assert not (book.site / "my-work.html").exists()
