"""Each download runs alone, with nothing but NumPy, and prints what the checkout's copy prints."""

import shutil
import tomllib
from pathlib import Path

import numpy
import pytest

from tests.books import ASCII_LOCALE, REPOSITORY, SCRIPTS, python


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_download_runs_in_an_empty_folder_with_numpy_alone(site, tmp_path, name):
    library, folder = tmp_path / "library", tmp_path / "empty"
    library.mkdir()
    folder.mkdir()
    for package in Path(numpy.__file__).parent.parent.glob("numpy*"):
        (library / package.name).symlink_to(package)
    source = Path(shutil.copy(site / "downloads" / name, folder)).read_text(encoding="utf-8")
    header = source.removeprefix("# /// script\n").partition("# ///")[0]
    assert tomllib.loads(header.replace("# ", ""))["dependencies"] == ["numpy"]
    alone = python(folder, "-S", name, PYTHONPATH=str(library), **ASCII_LOCALE)
    assert alone.returncode == 0, alone.stdout
    assert alone.stdout == python(REPOSITORY, f"chapter_code/{name}").stdout != ""
