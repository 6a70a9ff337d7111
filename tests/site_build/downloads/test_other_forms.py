"""The notebooks and the zip, tried with the tools that a reader would use."""

import ast
import re
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from site_build.downloads.notebook import notebook_text, script_cells
from site_build.downloads.other_forms import publish_archive
from site_build.pages.assets import Assets
from tests.books import SCRIPTS, python

STEMS = [name.removesuffix(".py") for name in SCRIPTS]
GREETER = '''"""Greets."""

import argparse
import sys

POEM = """
# ---- not a banner ----
  indented
"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--fail")
    print(POEM, """
  kept""")
    sys.exit(parser.parse_args().fail)
'''


def printed(notebook, folder):
    nbformat.validate(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {output.get("name") for output in outputs} == {"stdout"}
    return "".join(output.text for output in outputs)


@pytest.mark.parametrize("stem", STEMS)
def test_a_notebook_prints_what_its_script_prints(site, tmp_path, stem):
    script = site / "downloads" / f"{stem}.py"
    notebook = nbformat.read(script.with_suffix(".ipynb"), as_version=4)
    assert printed(notebook, tmp_path) == python(tmp_path, script).stdout
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    headings = [cell.source for cell in notebook.cells if cell.source.startswith("## ")]
    assert len(code) > len(headings) > 3
    source = script.read_text(encoding="utf-8")
    for statement in ast.parse(source).body[1:-1]:
        lines = source.split("\n")[statement.lineno - 1 : statement.end_lineno]
        assert any("\n".join(lines) in cell for cell in code)


def test_a_notebook_takes_options_and_reports_a_failure(tmp_path):
    notebook = nbformat.reads(notebook_text(script_cells("greet.py", GREETER)), as_version=4)
    headings = [cell.source for cell in notebook.cells if cell.source.startswith("## ")]
    assert headings == ["## Imports and settings", "## Run it"]
    for cell in notebook.cells:
        cell.source = cell.source.replace('["greet.py"]', '["greet.py", "--fail", "no poem"]')
    with pytest.raises(CellExecutionError, match="no poem"):
        printed(notebook, tmp_path)
    assert (
        notebook.cells[-1].outputs[0].text == "\n# ---- not a banner ----\n  indented\n \n  kept\n"
    )


def test_the_zip_holds_every_download_and_each_card_links_to_both_forms(site):
    folder = site / "downloads"
    with zipfile.ZipFile(folder / "all-downloads.zip") as archive:
        held = {name: archive.read(name) for name in archive.namelist()}
    names = [stem + suffix for stem in STEMS for suffix in (".py", ".ipynb")]
    assert held == {name: (folder / name).read_bytes() for name in names}
    page = (site / "planning/index.html").read_text(encoding="utf-8")
    links = re.findall(r'href="\.\./downloads/([^"]+)" download', page)
    assert links[:3] == ["dp_student.py", "dp_student.ipynb", "all-downloads.zip"]


def test_the_zip_depends_on_neither_the_cache_nor_the_order_of_the_pages(tmp_path, monkeypatch):
    files = [("downloads/a.py", b"a = 1\n"), ("downloads/b.py", b"b = 2\n")]
    archives = []
    for step in (1, -1):
        monkeypatch.setenv("TEXTBOOK_CACHE", str(tmp_path / str(step)))
        publish_archive(assets := Assets(dict(files[::step])))
        archives.append(assets.files["downloads/all-downloads.zip"])
    assert archives[0].read_bytes() == archives[1].read_bytes()
    with zipfile.ZipFile(archives[0]) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
