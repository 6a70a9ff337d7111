import os
import subprocess
import zipfile

import pytest

from site_build.errors import BookError
from site_build.runtime import probes
from site_build.runtime.archive import SITE_PACKAGES, STDLIB, read_archive
from site_build.runtime.library import core_library
from site_build.runtime.pack import pack_runtime
from site_build.runtime.probes import Probe
from site_build.runtime.wheels import pinned_wheels
from tests.books import needs_a_build, with_a_limit_that_suffices

pytestmark = needs_a_build

SOLVER = b"""
import numpy as np

def solve(argument):
    import fractions
    return str(np.linalg.solve([[2.0]], [6.0]))
"""
CODE = {"solver.py": SOLVER, "unused.py": b"import sqlite3", "broken.py": b"def ("}
PROBES = [Probe("solve", "solver:solve", "")]


@pytest.fixture(scope="module")
def runtime(tmp_path_factory):
    return pack_runtime(CODE, PROBES, [], tmp_path_factory.mktemp("book"))


def at_start(runtime, *roles):
    names = [runtime.manifest["folder"] + runtime.manifest["files"][role]["name"] for role in roles]
    return {path for name in names for path in read_archive(runtime.files[name])}


def write_wheel(folder, name, tag="py3-none-any", metadata="", files=()):
    path = folder / f"{name}-1.0-{tag}.whl"
    info = f"{name}-1.0.dist-info"
    contents = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{metadata}",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{info}/RECORD": "",
        **dict(files),
    }
    with zipfile.ZipFile(path, "w") as wheel:
        for member, text in contents.items():
            wheel.writestr(zipfile.ZipInfo(member), text)
    return path.name


def test_the_first_download_holds_what_the_probes_import_and_no_more(runtime):
    first = at_start(runtime, "boot", "extensions", "imports")
    assert runtime.failures == {}
    assert {STDLIB + "fractions.pyc", SITE_PACKAGES + "numpy/linalg/__init__.pyc"} <= first
    assert not [path for path in first if "sqlite3" in path or "numpy/random" in path]
    book = runtime.files[runtime.manifest["folder"] + runtime.manifest["files"]["book"]["name"]]
    assert read_archive(book).keys() == {
        *(f"/book/{name}" for name in CODE),
        "/book/__pycache__/solver.cpython-314.pyc",
    }


def test_the_manifest_gives_true_sizes_within_the_budget(runtime):
    sizes = {path.name: path.stat().st_size for path in runtime.files.values()}
    downloads = runtime.manifest["files"].values()
    assert all(sizes[download["name"]] == download["size"] for download in downloads)
    assert sum(download["size"] for download in downloads) < 5_800_000
    assert not [name for name in runtime.files if "/_" in name]


def test_a_warm_pack_starts_no_process(runtime, tmp_path, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert pack_runtime(CODE, PROBES, [], tmp_path) == runtime


def test_an_edit_renames_only_the_books_own_file(runtime, tmp_path):
    edited = pack_runtime(
        CODE | {"solver.py": SOLVER.replace(b"6.0", b"8.0")}, PROBES, [], tmp_path
    )
    (renamed,) = edited.files.keys() - runtime.files.keys()
    assert renamed.endswith(edited.manifest["files"]["book"]["name"])


def test_a_second_probe_run_gives_the_same_bytes(runtime, tmp_path, monkeypatch):
    monkeypatch.setattr(probes, "recall", lambda kind, key: None)
    assert pack_runtime(CODE, PROBES, [], tmp_path).files == runtime.files


def test_the_libraries_hold_bytecode_with_no_timestamp():
    core = core_library()
    files = {p: d for chunk in core.chunks for p, d in read_archive(core.path(chunk)).items()}
    assert not [path for path in files if path.endswith(".py")]
    # PEP 552: these flags say that a hash of the source stands in place of its time.
    assert {data[4:8] for path, data in files.items() if path.endswith(".pyc")} == {b"\3\0\0\0"}


def test_each_kind_of_failure_gets_a_short_cause(tmp_path, monkeypatch):
    cases = {
        "native only": "import matplotlib",
        "endless": "while True: pass",
        "crash": "import os; os._exit(3)",
        "fine": "print('noise')",
    }
    calls = [Probe(label, "run:run", source) for label, source in cases.items()]
    code = {"run.py": b"def run(source):\n    exec(source)\n    return ''"}

    def test(seconds):
        monkeypatch.setattr(probes, "PROBE_SECONDS", seconds)
        failures = pack_runtime(code | {"limit": b"%d" % seconds}, calls, [], tmp_path).failures
        assert failures.keys() == {"native only", "endless", "crash"}
        assert "No module named 'matplotlib'" in failures["native only"]
        assert failures["native only"].endswith("(run.py, line 2)")
        assert failures["endless"] == f"it did not end in {seconds} seconds"
        assert failures["crash"].startswith("it crashed Python")

    with_a_limit_that_suffices(test)


def test_wheels_bring_their_dependencies_data_and_notices(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    inner = {"inner/__init__.py": "", "inner/word.txt": "hello"}
    write_wheel(tmp_path, "inner", metadata="License: MIT\n", files=inner)
    outer = {
        "outer.py": "import pkgutil\ndef check(word):\n"
        "    assert pkgutil.get_data('inner', 'word.txt').decode() == word\n    return ''",
        "outer-1.0.dist-info/licenses/LICENSE": "Do as you please.",
    }
    needs = "Requires-Dist: inner\nRequires-Dist: numpy\n"
    wheel = write_wheel(tmp_path, "outer", metadata=needs, files=outer)
    calls = [Probe(word, "outer:check", word) for word in ("hello", "goodbye")]
    runtime = pack_runtime({}, calls, [wheel], tmp_path)
    assert list(runtime.failures) == ["goodbye"]
    assert runtime.notices["outer 1.0"] == "Do as you please.\n"
    assert "License: MIT" in runtime.notices["inner 1.0"]


def test_a_package_with_only_a_native_wheel_is_refused(tmp_path, monkeypatch):
    core_library()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    write_wheel(tmp_path, "native", tag="cp314-cp314-manylinux2014_x86_64")
    with pytest.raises(BookError, match=r"native could not be fetched.*pure Python wheel"):
        pack_runtime({}, [], ["native"], tmp_path)


@pytest.mark.parametrize(
    ("package", "message"), [("lost.whl", "no wheel at `lost.whl`"), ("--pre", "neither")]
)
def test_a_bad_entry_in_packages_is_named(tmp_path, package, message):
    with pytest.raises(BookError, match=message):
        pack_runtime({}, [], [package], tmp_path)


def test_a_cold_cache_with_no_network_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTBOOK_CACHE", str(tmp_path))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    with pytest.raises(BookError, match="first build on a machine needs the network"):
        pinned_wheels()


def test_the_notices_hold_the_licences(runtime):
    texts = {name.split()[0]: text for name, text in runtime.notices.items()}
    assert "Mozilla Public License Version 2.0" in texts["Pyodide"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in texts["CPython"]
    assert "NumPy Developers" in texts["numpy"]
