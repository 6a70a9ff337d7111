"""What early.py and files.js assume of Pyodide and Emscripten, which an upgrade may change."""

import zlib

import pytest

from site_build.runtime.archive import BOOK, SITE_PACKAGES, STDLIB, read_archive
from site_build.runtime.library import Library, core_library
from site_build.runtime.probes import Probe, run_probes
from tests.books import needs_a_build

pytestmark = needs_a_build

DATA = SITE_PACKAGES + "numpy/ma/README.rst"
# What the deferred modules would bring into the first download, by whatever route.
UNWANTED = ("asyncio/", "ssl.", "pyodide/webloop.", "pyodide/_package_loader.", "zipfile/")


@pytest.fixture(scope="module")
def core():
    return core_library()


def run(source, *libraries):
    """Runs the source in a new Pyodide, where it must not raise."""
    book = {BOOK + "check.py": f"{source}\ndef done(_): return ''".encode()}
    trace = run_probes(libraries, book, [Probe("check", "check:done", "")], lambda _: {})
    assert trace.failures == {}
    return trace


def test_start_up_reads_no_deferred_module_and_leaves_no_stand_in(core):
    source = """
import sys
from sitecustomize import stand_ins
assert sys.modules.keys().isdisjoint(stand_ins), sys.modules.keys() & stand_ins
"""
    trace = run(source, core)
    published = {path for chunk in core.chunks for path in chunk["sizes"]}
    for part in UNWANTED:
        paths = {path for path in published if path.startswith(STDLIB + part)}
        assert paths, f"{part} has moved"
        assert not paths & {*trace.booting, *trace.running}


def test_asyncio_and_the_event_loop_work_later(core):
    source = """
import asyncio, sys
from pyodide import webloop
from sitecustomize import stand_ins
# Pyodide's C code holds on to the stand-in.
assert stand_ins["asyncio"].ensure_future is asyncio.ensure_future
assert sys.modules["asyncio"] is asyncio
assert asyncio._get_running_loop() is None
webloop._initialize_event_loop()
assert isinstance(asyncio.get_running_loop(), webloop.WebLoop)
"""
    run(source, core)


def test_the_package_loader_works_later_and_its_stand_in_has_the_same_values(core):
    source = """
import os, pyodide_js
from pyodide import _package_loader as real
from sitecustomize import stand_ins
stand_in = stand_ins["pyodide._package_loader"]
for name in ("DSO_DIR", "SITE_PACKAGES"):
    ours, theirs = str(vars(stand_in)[name]), str(getattr(real, name))
    assert ours == theirs, (ours, theirs)
    assert theirs in os.environ["LD_LIBRARY_PATH"].split(":"), name
assert stand_in.unpack_buffer is real.unpack_buffer
real.init_loaded_packages()
assert hasattr(pyodide_js.loadedPackages, "numpy")
"""
    run(source, core)


def test_an_absent_file_is_listed_with_its_size_and_is_not_fetched(core):
    (size,) = [chunk["sizes"][DATA] for chunk in core.chunks if DATA in chunk["sizes"]]
    source = f"""
import os
folder, name = os.path.split({DATA!r})
assert name in os.listdir(folder)
assert os.path.isfile({DATA!r})
assert os.path.getsize({DATA!r}) == {size}
"""
    trace = run(source, core)
    assert DATA not in trace.booting + trace.running


def test_opening_an_absent_file_fetches_its_exact_bytes(core):
    (data,) = [read_archive(core.path(c))[DATA] for c in core.chunks if DATA in c["sizes"]]
    source = f"""
import zlib
with open({DATA!r}, "rb") as file:
    assert zlib.crc32(file.read()) == {zlib.crc32(data)}
"""
    assert DATA in run(source, core).running


def test_opening_a_file_that_cannot_be_fetched_says_that_the_network_is_down(core, tmp_path):
    lost = {"download": {"name": "lost.bin"}, "sizes": {"/lib/lost.txt": 1}}
    source = """
import errno
try:
    open("/lib/lost.txt")
except OSError as error:
    assert error.errno == errno.ENETDOWN, error
else:
    raise AssertionError("it opened")
"""
    run(source, core, Library(tmp_path, [lost], {}, {}))
