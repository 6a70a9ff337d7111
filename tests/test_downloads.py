"""Each download runs alone, with nothing but NumPy, and prints what the checkout's copy prints."""

import re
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


@pytest.mark.parametrize(
    ("name", "most", "in_order"),
    [
        ("dp_student.py", 120, "Student backup policy_evaluation policy_iteration value_iteration"),
        ("gridworld_dp.py", 250, "Grid backup value_iteration as_text"),
        ("frozen_lake_dp.py", 200, "Lake backup policy_iteration value_iteration print_lake"),
    ],
)
def test_a_script_is_short_and_reads_from_the_world_to_what_it_prints(site, name, most, in_order):
    source = (site / "downloads" / name).read_text(encoding="utf-8")
    assert len(source.splitlines()) <= most
    defined = re.findall(r"^(?:def|class) (\w+)", source, re.MULTILINE)
    assert [word for word in defined if word in in_order.split()] == in_order.split()
    assert "typing" not in source and "->" not in source


@pytest.mark.parametrize("name", SCRIPTS)
def test_code_that_is_added_at_the_end_runs(site, tmp_path, name):
    source = (site / "downloads" / name).read_text(encoding="utf-8")
    (tmp_path / name).write_text(f"{source}print('the end')\n", encoding="utf-8")
    assert python(tmp_path, name).stdout.endswith("the end\n")


def run_edited(site, folder, name, old, new):
    source = (site / "downloads" / name).read_text(encoding="utf-8")
    assert source.count(old) == 1
    (folder / name).write_text(source.replace(old, new), encoding="utf-8")
    return python(folder, name)


@pytest.mark.parametrize("name", [name for name in SCRIPTS if name != "check_numbers.py"])
def test_a_shape_error_on_the_readers_line_gives_a_traceback_with_that_line(site, tmp_path, name):
    result = run_edited(site, tmp_path, name, "mdp.P @ values", "mdp.P @ values + np.ones(7)")
    assert result.returncode == 1
    assert re.search(r"Traceback.*in backup\n.*np.ones\(7\).*ValueError", result.stdout, re.DOTALL)


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("dp_student.py", "discount = 0.9", "discount = 0.3", "study, study"),
        ("dp_student.py", "discount = 0.9", "discount = 1", "the discount must be below 1"),
        ("dp_student.py", "[0.6, 0.4]", "[0.6, 0.5]", "AssertionError: each row"),
        ("dp_student.py", "[0.6, 0.4]", "[1.2, -0.2]", "AssertionError: each row"),
        ("dp_student.py", "[[1.0, 0.0], [0.0, 1.0]]", "[0, 1]", "AssertionError: each row"),
        ("frozen_lake_dp.py", "THRESHOLD = 1e-6", "THRESHOLD = 0", "the change is 0.0e+00"),
        ("gridworld_dp.py", "REWARD = -0.04", "REWARD = -2", "Best moves > > > G ^ # > P > > ^> ^"),
        ("gridworld_dp.py", "\n.#.P\n", "\n.#.\n", "error: LAYOUT: row 2, column 4"),
        ("frozen_lake_dp.py", "DISCOUNT = 0.95", "DISCOUNT = 1", "worth 0.82353"),
        ("frozen_lake_dp.py", "DISCOUNT = 0.95", "DISCOUNT = 0.99", "Optimal policy: 74.02%"),
        (
            "frozen_lake_dp.py",
            "LIMIT = 100",
            "LIMIT = 1000",
            "Optimal policy: 78.05%",
        ),
        ("frozen_lake_dp.py", "SLIP = 2 / 3", "SLIP = 0", "worth 0.77378"),
        ("frozen_lake_dp.py", "v ^ v ^\n< H v H\n^ v v H", "V>V<\nVHVH\n>VVH", "My arrows: 4.48%"),
    ],
)
def test_a_script_takes_the_edits_that_it_invites(site, tmp_path, name, old, new, expected):
    assert expected in " ".join(run_edited(site, tmp_path, name, old, new).stdout.split())
