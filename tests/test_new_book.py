"""`textbook new`, from a wheel that is installed away from the checkout."""

import zipfile

import pytest

from site_build.cli import main
from tests.books import REPOSITORY, needs_a_build, python, snapshot

pytestmark = needs_a_build


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs a module of the wheel. Its dependencies come from the tests' own environment."""
    folder = tmp_path_factory.mktemp("wheel")
    built = python(REPOSITORY, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
    assert built.returncode == 0, built.stdout
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        archive.extractall(folder)
    assert {name.partition("/")[0].partition("-")[0] for name in names} == {
        "site_build",
        "mkdocs_textbook",
    }
    assert not [name for name in names if "node_modules" in name or name.endswith(".pyc")]

    def run(where, entry, *arguments):
        program = (
            f"import site_build, sys; assert site_build.__file__.startswith({str(folder)!r})\n"
            f"import pkgutil; sys.exit(pkgutil.resolve_name({entry!r})())"
        )
        return python(where, "-P", "-c", program, *arguments, PYTHONPATH=str(folder))

    return run


def test_the_small_book_builds_with_one_of_everything(installed, tmp_path):
    assert installed(tmp_path, "site_build.cli:main", "new", "tea book").returncode == 0
    built = installed(tmp_path / "tea book", "mkdocs.__main__:cli", "build", "--strict")
    assert built.returncode == 0, built.stdout
    page = (tmp_path / "tea book/site/index.html").read_text(encoding="utf-8")
    for sign in (
        "data-fact=",
        "tb-claim",
        "tb-figure",
        "tea_timer.py",
        "data-widget=",
        "tb-exercise",
    ):
        assert sign in page


def test_the_chapter_comes_whole(installed, tmp_path, site):
    assert installed(tmp_path, "site_build.cli:main", "new", ".", "--chapter").returncode == 0
    built = installed(tmp_path, "mkdocs.__main__:cli", "build", "--strict")
    assert built.returncode == 0, built.stdout
    assert snapshot(tmp_path / "site/downloads") == snapshot(site / "downloads")
    assert not (tmp_path / "docs/guide").exists()


@pytest.mark.parametrize("name", ["docs/index.md", "chapter_code"])
def test_nothing_is_written_if_a_file_is_in_the_way(tmp_path, capsys, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(b"mine")
    assert main(["new", str(tmp_path)]) == 2
    assert name in capsys.readouterr().err
    assert snapshot(tmp_path) == {name: b"mine"}
