from xml.etree import ElementTree

import pytest

from chapter_code.grid.gridworld import Gridworld
from site_build.kit.serve import OPEN_LINK, answer
from site_build.kit.state import encode
from tests.chapter_code.events import after

START = encode(Gridworld())
# Readers have saved links like this one. It must open for as long as the widget exists.
VERSION_1_LINK = "1.eyJzbGlwIjowLjIsImdhbW1hIjowLjksInN3ZWVwcyI6Mjl9"


def cells(grid):
    view = ElementTree.fromstring(f"<div>{grid.view()}</div>")
    return [[cell.text for cell in row.iter("td")] for row in view.findall(".//tbody/tr")]


@pytest.mark.parametrize(("slip", "count", "start"), [(0, 6, "0.52"), (0.2, 29, "0.37")])
def test_sweeps_are_counted_as_in_the_chapter(slip, count, start):
    assert not after(Gridworld, f"slip={slip}", *["sweep"] * (count - 1)).settled
    for events in (["sweep"] * count, ["sweep"] * (count + 3), ["run"] * count, ["solve"]):
        status = after(Gridworld, f"slip={slip}", *events).status()
        assert status == f"Settled after {count} sweeps. The start is worth {start}."


def test_values_and_every_tied_arrow():
    assert cells(after(Gridworld, "solve")) == [
        ["0.73, right", "0.86, right", "1.00, right", "goal"],
        ["0.62, up", "wall", "0.86, up", "pit"],
        ["start, 0.52, up or right", "0.62, right", "0.73, up", "0.62, left"],
    ]


@pytest.mark.parametrize(("slip", "stones"), [(0, 9), (0.2, 5)])
def test_the_route_forks_only_where_the_start_has_a_tie(slip, stones):
    grid, _, _ = after(Gridworld, "solve", f"slip={slip}").view().partition("</svg>")
    assert grid.count("tb-stone") == stones


def test_a_slider_solves_a_settled_grid_and_restarts_any_other():
    assert after(Gridworld, "solve", "slip=0.2").sweeps == 29
    assert after(Gridworld, "sweep", "slip=0.2").sweeps == 0


def test_discount_0_sees_one_move_ahead():
    assert cells(after(Gridworld, "gamma=0", "solve"))[0][1:3] == [
        "−0.04, left or up or right or down",
        "1.00, right",
    ]


def test_discount_1_settles_at_every_slip():
    assert after(Gridworld, "gamma=1", "solve").status().endswith("0.84.")
    assert all(after(Gridworld, "gamma=1", f"slip={n / 100}", "solve").settled for n in range(61))


def test_a_version_1_link_still_opens():
    reply = answer(Gridworld, START, START, OPEN_LINK, VERSION_1_LINK)
    assert reply["status"] == "Settled after 29 sweeps. The start is worth 0.37."
