"""The scripts, run as a reader runs them, in an ASCII locale."""

import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from chapter_code import gridworld_dp
from chapter_code.dp import policy_iteration
from chapter_code.worlds import grid
from chapter_code.worlds.layout import parse_layout
from tests.books import ASCII_LOCALE, REPOSITORY


def run(script, *arguments):
    command = [sys.executable, REPOSITORY / "chapter_code" / script, *arguments]
    environment = os.environ | ASCII_LOCALE | {"PYTHONPATH": str(REPOSITORY)}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def test_the_student_script_shows_three_methods_agreeing():
    sections = run("dp_student.py").stdout.split("\n\n")
    assert ["20.0917  17.3394]" in section for section in sections] == [True] * 3
    assert "4.6200   1.8900" in sections[0]
    assert "rest, rest    [  8.9024   7.6829]\n  study, rest" in sections[1]
    assert "4.8000   2.0250" in sections[2]


def test_the_lake_script_prints_the_chapters_numbers():
    text = " ".join(run("frozen_lake_dp.py").stdout.split())
    for expected in (
        "round 1: the start is worth 0.00777 round 2: the start is worth 0.18047 0.180",
        "sweep 128: the change is 9.8e-07, and the error is 1.1e-05",
        "Optimal policy: 72.98% reach the goal within 100 steps, and 78.05% within 2,000",
        "< ^ < ^ < H < H ^ v < H H > v G",
        "Shortest path: 4.48%",
    ):
        assert expected in text


@pytest.mark.parametrize("seed", range(40))
def test_the_grid_script_finds_the_checked_solvers_values_and_ties(monkeypatch, seed):
    rng = random.Random(seed)
    cells = [*rng.choices("...#PP", k=11), "G"]
    rng.shuffle(cells)
    layout = parse_layout("\n".join("".join(cells[n : n + 4]) for n in (0, 4, 8)))
    slip = rng.choice([0, 0.2, 0.6, 1])
    gamma, step = rng.choice([(0.9, -0.04), (0.5, 0.1), (0, -1), (1, 0), (1, 0)])
    monkeypatch.setattr(gridworld_dp, "GRID_STEP_REWARD", step)
    found = gridworld_dp.solve(layout.rows, slip, gamma)
    mdp = grid.grid_mdp(layout, slip, step)
    exact = policy_iteration(mdp, gamma)
    for s, (r, c) in enumerate(layout.cells):
        assert found["values"][r][c] == pytest.approx(exact.values[s], abs=1e-6)
        best = [mdp.actions[a] for a in np.flatnonzero(exact.best[s] & ~mdp.terminal[s])]
        assert found["best_moves"][r][c] == best


def test_the_grid_script_sees_a_tie_between_moves_that_are_worth_nothing(monkeypatch):
    monkeypatch.setattr(gridworld_dp, "GRID_STEP_REWARD", -0.1)
    assert gridworld_dp.solve(["#P..", ".G.."], 2 / 3, 1)["best_moves"][0][3] == ["left", "down"]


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
