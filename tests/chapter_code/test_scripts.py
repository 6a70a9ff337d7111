"""The student's and the grid's scripts, run as a reader runs them, in an ASCII locale."""

import json
import os
import subprocess
import sys

import pytest

from chapter_code import gridworld_dp
from chapter_code.worlds import grid
from chapter_code.worlds.layout import parse_layout
from tests.books import ASCII_LOCALE, REPOSITORY


def run(script, *arguments):
    command = [sys.executable, REPOSITORY / "chapter_code" / script, *arguments]
    environment = os.environ | ASCII_LOCALE | {"PYTHONPATH": str(REPOSITORY)}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def test_the_student_script_shows_three_methods_agreeing():
    sections = run("dp_student.py").stdout.split("\n\n")
    assert ["20.0917   17.3394" in section for section in sections] == [True] * 3
    assert "4.6200    1.8900" in sections[0]
    assert "8.9024    7.6829" in sections[1]
    assert "Fresh: study, Tired: rest" in sections[2]


def test_the_grid_script_starts_from_the_chapters_world():
    assert parse_layout(gridworld_dp.LAYOUT) == grid.GRID_LAYOUT


def test_the_grid_script_prints_without_and_with_slip():
    calm, slippery = (part.split() for part in run("gridworld_dp.py").stdout.split("\n\n"))
    assert {"6", "0.52", "^>"} <= set(calm)
    assert {"29", "0.37"} <= set(slippery)
    assert "^>" not in slippery


def test_json_from_a_file_saved_on_windows(tmp_path):
    (file := tmp_path / "my grid.txt").write_bytes(b"\xef\xbb\xbf\r\ns . g\r\n# # p\r\n\r\n")
    data = json.loads(run("gridworld_dp.py", file, "--slip", "0", "--gamma", ".5", "--json").stdout)
    assert data["values"] == [[pytest.approx(0.46), 1, 0], [None, None, 0]]
    assert data["best_moves"][0] == [["right"], ["right"], []]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("S.G\n.\u00e9.".encode(), [], "grid.txt: row 2, column 2"),
        ("S.G".encode("utf-16"), [], "save it as UTF-8"),
        pytest.param(b"." * 3_000_000, [], "too large", id="huge"),
        (None, [], "grid.txt: No such file"),
        (b"S.G", ["--slip", "nan"], "slip must be from 0 to 1"),
        (b"S.G", ["--gamma", "1.1"], "gamma must be from 0 to 1"),
        (b"S#G", ["--gamma", "1"], "goal cannot be reached"),
    ],
)
def test_bad_input_gets_a_message_and_no_traceback(tmp_path, content, options, message):
    file = tmp_path / "grid.txt"
    if content is not None:
        file.write_bytes(content)
    result = run("gridworld_dp.py", file, *options)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_goal_that_is_walled_off_is_pointed_out(tmp_path):
    (file := tmp_path / "grid.txt").write_bytes(b"S#G")
    result = run("gridworld_dp.py", file, "--slip", "0", "--json")
    assert "The goal cannot be reached" in result.stderr
    assert json.loads(result.stdout)["values"] == [[pytest.approx(-0.04 / (1 - 0.9)), None, 0]]
