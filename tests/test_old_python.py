"""The downloads on a student's old laptop: Python 3.9 or 3.10, with the NumPy of its time."""

import shutil
import subprocess
import sys

import pytest

from tests.books import SCRIPTS, build_cleanly
from tests.old_python import old_python

CHECK = "check_numbers.py"
SMALL = [name for name in SCRIPTS if name != CHECK]


@pytest.fixture
def download(tmp_path):
    """Copies a site's download into an empty folder."""
    folder = tmp_path / "empty"
    folder.mkdir()
    return lambda site, name: shutil.copyfile(site / "downloads" / name, folder / name)


def run(python, script):
    """The exit status, stdout and stderr. `-I` keeps the checkout out of the script's reach."""
    command = [python, "-I", "-X", "utf8", script.name]
    done = subprocess.run(
        command, cwd=script.parent, capture_output=True, encoding="utf-8", timeout=120
    )
    return done.returncode, done.stdout, done.stderr


def assert_names(script, version):
    assert f'\n# requires-python = ">={version}"\n' in script.read_text(encoding="utf-8")


def assert_stops(script, version, needed):
    status, printed, complaint = run(old_python(version), script)
    assert (status, printed, complaint.count("\n")) == (1, "", 1), complaint
    assert f"needs Python {needed} or newer, but this is {version}." in complaint
    assert f"It needs Python {needed} or newer." in script.read_text(encoding="utf-8")
    assert_names(script, needed)


@pytest.mark.parametrize(
    ("name", "version"), [(CHECK, "3.10"), *((n, v) for n in SMALL for v in ("3.9", "3.10"))]
)
def test_a_download_prints_what_it_prints_on_the_current_python(site, download, name, version):
    script = download(site, name)
    _, printed, _ = run(sys.executable, script)
    assert printed
    assert run(old_python(version), script) == (0, printed, "")


@pytest.mark.parametrize("name", SMALL)
def test_a_small_script_asks_for_no_more_than_it_needs(site, name):
    assert_names(site / "downloads" / name, "3.9")


def test_the_check_stops_on_an_older_python_than_it_names(site, download):
    assert_stops(download(site, CHECK), "3.9", needed="3.10")


def write_check(book, opening):
    book.write("book_code/facts.py", f"{opening}rate = 0.9\n")
    text = 'It is 0.9, so high.\n<!-- numbers: rate -->\n<!-- claim "high": rate > 0.85 -->\n'
    book.write("docs/index.md", f"{text}\n::: download {CHECK}\n:run: no\n:::\n")


def stating(versions):
    return f'# /// script\n# requires-python = "{versions}"\n# ///\n'


def test_the_check_of_a_book_that_states_nothing_needs_3_11(book, download):
    write_check(book, "")
    build_cleanly(book.folder)
    assert_stops(download(book.site, CHECK), "3.10", needed="3.11")


def test_the_checker_itself_needs_3_10_and_finds_faults_there(book, download):
    write_check(book, stating(">=3.8"))
    build_cleanly(book.folder)
    script = download(book.site, CHECK)
    assert_stops(script, "3.9", needed="3.10")
    script.write_bytes(script.read_bytes().replace(b"rate = 0.9", b"rate = 0.8"))
    status, printed, complaint = run(old_python("3.10"), script)
    assert (status, complaint) == (1, "")
    assert "says 0.9, computed 0.8" in printed and "this is false: rate > 0.85" in printed


def test_the_facts_must_state_a_plain_oldest_version(book):
    write_check(book, stating("~=3.10"))
    built = book.build("--strict")
    assert built.returncode and 'facts.py: requires-python must be ">=3.N"' in built.stdout
