import os
import py_compile
import shutil
import site
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pandas as pd
import psutil
import pytest

from site_build.hosts.unbuilt import read_book
from site_build.jobs.cache import cache_root, prune, recall, remember
from site_build.jobs.pool import JobFailed, Pool
from tests.books import snapshot, with_a_limit_that_suffices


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
        ("x = 1 + len(list(Path().glob('*/*/r.csv')))", "data/new/r.csv"),
        ("import glob; x = 1 + len(glob.glob('d*/old/r.csv'))", "data/old/r.csv"),
        ("import os; x = 1 + os.access('data/b.txt', os.R_OK)", "data/b.txt"),
        ("import os; x = 1 + os.path.lexists('data/b.txt')", "data/b.txt"),
        (
            "import os; x = max(e.stat().st_size for e in os.scandir('data') if e.is_file())",
            "data/a.txt",
        ),
        (
            "import multiprocessing as m\n"
            "with m.get_context('spawn').Pool(1) as p:\n"
            "  x = int(p.apply(Path('data/a.txt').read_text))",
            "data/a.txt",
        ),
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
    book.write("data/old/other", "")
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


def write_database(path, value):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"pragma user_version = {value}")


FORMATS = {
    "pandas as pd; x = pd.read_parquet('file').a[0]": lambda path, value: pd.DataFrame(
        {"a": [value]}
    ).to_parquet(path),
    "pyarrow as pa; x = int(pa.OSFile('file').read())": lambda path, value: path.write_bytes(
        b"%d" % value
    ),
    "scipy.io; x = scipy.io.mmread('file')[0, 0]": lambda path, value: path.write_bytes(
        b"%%%%MatrixMarket matrix array real general\n1 1\n%d\n" % value
    ),
    "sqlite3; x = sqlite3.connect('file:file', uri=True)"
    ".execute('pragma user_version').fetchone()": write_database,
}


@pytest.mark.parametrize("code", FORMATS)
def test_a_file_that_compiled_code_opens_counts_with_nothing_declared(book, code):
    book.write("book_code/facts.py", f"import {code}")
    for value in (7, 9):
        FORMATS[code](book.folder / "file", value)
        assert evaluate(book, "x")[0] == [value]


def test_pandas_and_scipy_are_cached_while_python_opens_their_files(book):
    book.write(
        "book_code/facts.py", "import pandas, scipy.stats\nx = pandas.read_csv('a.csv').a[0]"
    )
    book.write("a.csv", "a\n7")
    assert [evaluate(book, "x") for _ in range(2)] == [([7], True), ([7], False)]
    book.write("a.csv", "a\n9")
    assert evaluate(book, "x")[0] == [9]


@pytest.mark.parametrize("code", ["os.environ['N']", "os.getenv('N')", "dict(os.environ)['N']"])
def test_a_variable_counts_and_its_value_is_not_stored(book, monkeypatch, code):
    book.write("book_code/facts.py", f"import os\nx = len({code})")
    for value, runs in [("secret", True), ("secret", False), ("another", True)]:
        monkeypatch.setenv("N", value)
        assert evaluate(book, "x") == ([len(value)], runs)
    assert b"secret" not in b"".join(snapshot(cache_root() / "inputs").values())


def test_the_clock_is_read_on_every_run(book):
    book.write("book_code/facts.py", "from datetime import date\nx = date.today().year")
    assert [evaluate(book, "x")[1] for _ in range(2)] == [True, True]


@pytest.mark.parametrize(
    "code",
    [
        "x = int(Path('../value.py').read_text()[-1])",
        "x = int((Path(__file__).resolve().parents[2] / 'value.py').read_text()[-1])",
        "import sys; sys.path.append(str(Path(__file__).parents[2])); from value import x",
    ],
)
def test_two_checkouts_that_share_a_cache_each_get_their_own_result(book, tmp_path, code):
    book.write("book_code/facts.py", f"from pathlib import Path\n{code}")
    original = book.folder
    for value in (7, 9):
        book.folder = shutil.copytree(original, tmp_path / str(value) / "book")
        book.write("../value.py", f"x = {value}")
        book.configure(data="[../value.py]" if value == 9 else "[]")
        assert evaluate(book, "x")[0] == [value]
        book.configure()
        assert evaluate(book, "x")[0] == [value]


def test_a_link_that_is_retargeted_counts(book):
    book.write(
        "book_code/facts.py", "from pathlib import Path\nx = int(Path('a').resolve().read_text())"
    )
    for value in (7, 9):
        (book.folder / "a").unlink(missing_ok=True)
        (book.folder / "a").symlink_to(book.write(f"{value}.txt", str(value)))
        assert evaluate(book, "x")[0] == [value]


def test_another_python_path_counts(book, tmp_path, monkeypatch):
    book.write("book_code/facts.py", "from value import x")
    for value in (7, 9):
        monkeypatch.setenv(
            "PYTHONPATH", str(book.write(f"../{value}/value.py", f"x = {value}").parent)
        )
        assert evaluate(book, "x")[0] == [value]


def test_packages_on_the_python_path_are_libraries(book, monkeypatch):
    book.write("../target/noisy-1.dist-info/METADATA", "")
    book.write("../target/noisy.py", "import random, time\nrandom.Random().random(), time.time()")
    monkeypatch.setenv("PYTHONPATH", str(book.folder.parent / "target"))
    book.write("book_code/facts.py", "import noisy\nx = 7")
    assert [evaluate(book, "x") for _ in range(2)] == [([7], True), ([7], False)]


def test_a_module_loaded_by_its_path_is_read_from_its_source(book):
    book.write(
        "book_code/facts.py",
        """
        from importlib.util import module_from_spec, spec_from_file_location
        module = module_from_spec(spec := spec_from_file_location("value", "value.py"))
        spec.loader.exec_module(module)
        """,
    )
    py_compile.compile(path := book.write("value.py", "x = 7"))
    assert evaluate(book, "module.x")[0] == [7]
    before = path.stat()
    book.write("value.py", "x = 9")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert evaluate(book, "module.x")[0] == [9]


def test_installed_files_count_and_so_does_a_book_that_lies_among_them(book):
    # Inside a package, so that the list of what is installed stays the same for other tests.
    home = Path(site.getsitepackages()[0], "iniconfig", f"t{uuid4().hex}")
    book.folder = shutil.copytree(book.folder, home / "book")
    try:
        book.write(
            "book_code/facts.py", f"from iniconfig.{home.name}.value import x\nfrom .own import y"
        )
        for x, y in [(7, 7), (9, 7), (9, 9)]:
            book.write("../value.py", f"x = {x}" + " " * x)
            book.write("book_code/own.py", f"y = {y}")
            assert evaluate(book, "x", "y") == ([x, y], True)
            assert not evaluate(book, "x", "y")[1]
    finally:
        shutil.rmtree(home)


def test_a_timeout_ends_the_jobs_children(book):
    book.write(
        "book_code/facts.py",
        """
        import os, time
        from multiprocessing import Pool
        def task():
            with open("pid", "w") as file: file.write(str(os.getpid()))
            time.sleep(600)
        def x():
            with Pool(1) as pool: return pool.apply(task)
        """,
    )

    def child_at_the_limit(seconds):
        book.configure(timeout=seconds)
        with pytest.raises(JobFailed, match=f"stopped after {seconds} seconds"):
            evaluate(book, "x()")
        return int((book.folder / "pid").read_bytes())

    pid, deadline = with_a_limit_that_suffices(child_at_the_limit), time.monotonic() + 30
    while psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_cache_drops_what_was_used_longest_ago_and_nothing_of_anyone_elses(monkeypatch):
    monkeypatch.setenv("TEXTBOOK_CACHE_MB", "1")
    keys = [f"{n:020}" for n in range(4)]
    for age, key in enumerate(keys, 1):
        remember("results", key, "x" * 400_000)
        os.utime(cache_root() / "results" / key, (0, time.time() - age * 86_400))
    (notes := cache_root() / "results" / "notes.txt").write_bytes(bytes(2_000_000))
    os.utime(notes, (0, 0))
    recall("results", keys[3])
    prune(at_once=True)
    assert sorted(path.name for path in notes.parent.iterdir()) == [keys[0], keys[3], "notes.txt"]


def test_a_cache_that_cannot_be_written_costs_a_check_only_speed_and_a_build_one_line(book):
    cache_root().write_bytes(b"")
    book.write("book_code/facts.py", "x = 7")
    book.write("docs/index.md", "$7$ <!-- numbers: x -->")
    assert book.faults() == []
    log = book.build().stdout
    assert log.count("cannot be written") == log.count("ERROR") == 1 and "Traceback" not in log
