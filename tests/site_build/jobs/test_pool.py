import os
import shutil

import pytest

from site_build.cache import cache_root
from site_build.hosts.unbuilt import read_book
from site_build.jobs.pool import JobFailed, Pool
from tests.books import snapshot


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTBOOK_CACHE", str(tmp_path / "cache"))


def evaluate(book, *expressions):
    """The values, and whether any worker had to start."""
    with Pool(read_book(book.folder)[0]) as pool:
        target = "site_build.facts.evaluate:evaluate_checks"
        results = [pool.submit(target, "book_code", [("numbers", e)]).result() for e in expressions]
        return [result.value[0][0][0] for result in results], bool(pool._workers)


def test_an_indirect_import_counts_even_with_its_size_and_time_kept(book):
    book.write("book_code/facts.py", "from book_code.middle import x")
    book.write("book_code/middle.py", "from book_code.deep import x")
    deep = book.write("book_code/deep.py", "x = 1")
    before = snapshot(book.folder)
    # The second job reuses the first one's worker, and must still record its own imports.
    assert evaluate(book, "x", "-x") == ([1, -1], True)
    assert evaluate(book, "x", "-x") == ([1, -1], False)
    assert snapshot(book.folder) == before
    stat = deep.stat()
    deep.write_text("x = 2", encoding="utf-8")
    os.utime(deep, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert evaluate(book, "x", "-x") == ([2, -2], True)
    book.write("book_code/unrelated.py", "")
    book.write("book_code/deep.py", "x = 1")
    assert evaluate(book, "x") == ([1], False)


@pytest.mark.parametrize(
    ("code", "file"),
    [
        ("x = int(Path('data/a.txt').read_text())", "data/a.txt"),
        ("import numpy; x = numpy.loadtxt('data/a.txt')", "data/a.txt"),
        ("x = len(list(Path('data').glob('*.txt')))", "data/b.txt"),
        ("x = Path('data/a.txt').stat().st_size", "data/a.txt"),
        ("x = 1 + Path('data/b.txt').exists()", "data/b.txt"),
        ("try: import extra; x = 2\nexcept ImportError: x = 1", "extra.py"),
        (
            "import subprocess; x = int(subprocess.check_output(['cat', 'data/a.txt']))",
            "data/a.txt",
        ),
    ],
)
def test_data_counts_however_it_is_read(book, code, file):
    book.write("book_code/facts.py", f"from pathlib import Path\n{code}")
    book.write("data/a.txt", "1")
    assert evaluate(book, "x")[0] == [1]
    book.write(file, "2 ")
    assert evaluate(book, "x")[0] == [2]


def test_a_damaged_cache_is_not_believed(book):
    book.write("book_code/facts.py", "x = 41")
    evaluate(book, "x")
    [entry] = (cache_root() / "results").iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"[41,", b"[42,"))
    assert evaluate(book, "x") == ([41], True)


def test_the_cache_follows_a_book_to_another_folder(book, tmp_path):
    book.write("book_code/facts.py", "x = 1")
    evaluate(book, "x")
    book.folder = shutil.move(book.folder, tmp_path / "elsewhere")
    assert evaluate(book, "x") == ([1], False)


def test_printing_is_harmless_and_a_crash_is_reported(book):
    book.write("book_code/facts.py", "import os\nprint('{noise')\nx = 1")
    assert evaluate(book, "x")[0] == [1]
    with pytest.raises(JobFailed, match="Python ended with status 7"):
        evaluate(book, "os._exit(7)")
