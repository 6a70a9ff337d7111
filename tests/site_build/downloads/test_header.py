import pytest

from site_build.downloads.assemble import assemble
from site_build.downloads.header import header
from site_build.errors import BookError


def block(line):
    return f"# /// script\n# {line}\n# ///\n"


OWN = block('requires-python = ">=3.9, <4"')


@pytest.mark.parametrize(
    ("opening", "python"),
    [
        ("", ">=3.11"),
        (block('dependencies = ["rich"]'), ">=3.11"),
        (OWN, ">=3.9, <4"),
        (f"#!/usr/bin/env python3\n{OWN}", ">=3.9, <4"),
        (f'{OWN}"""About."""\n', ">=3.9, <4"),
    ],
)
def test_a_download_has_one_header_with_the_python_that_its_source_states(opening, python):
    script = assemble(f"{opening}# Why.\nprint(1)\n", "book_code.main")
    assert script.startswith(f'# /// script\n# requires-python = "{python}"\n')
    assert script.count("# /// script") == 1 and "# Why.\nprint(1)" in script


def test_the_header_of_an_imported_script_is_left_behind(book, monkeypatch):
    monkeypatch.chdir(book.folder)
    book.write("book_code/other.py", f"{OWN}x = 1\n")
    script = assemble("from book_code.other import x\nprint(x)\n", "book_code.main")
    assert script.startswith(header([])) and script.count("# /// script") == 1


@pytest.mark.parametrize("value", [">=3.9", "3.9", '"3.9"', '""'])
def test_a_mistyped_version_is_refused(value):
    with pytest.raises(BookError, match=r"book_code/main\.py: "):
        assemble(block(f"requires-python = {value}"), "book_code.main")
