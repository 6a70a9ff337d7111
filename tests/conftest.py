import os

import pytest
from filelock import FileLock

from tests.books import REPOSITORY, TestBook, build_cleanly

# These need Firefox and WebKit. `make browsers` runs them.
collect_ignore = ["other_browsers"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The chapter, built once for all the test processes."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            build_cleanly(REPOSITORY, "--site-dir", folder)
    return folder


@pytest.fixture
def book(tmp_path):
    """An empty book, in a folder whose name has a space."""
    return TestBook(tmp_path / "my book")
