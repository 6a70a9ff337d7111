"""Reading a grid from text."""

import pytest

from chapter_code.worlds.grid import GRID_LAYOUT
from chapter_code.worlds.layout import parse_layout


@pytest.mark.parametrize(
    "text",
    [
        str(GRID_LAYOUT),
        "\ufeff...G\r\n.#.P\r\nS...\r\n",
        "...g\r.#.p\rs...",
        "\n \n  . . . G\n  .\t#\t.\tP \n  S\u00a0. . .\n\n",
    ],
)
def test_however_it_is_typed_the_layout_is_the_same(text):
    assert parse_layout(text) == GRID_LAYOUT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("...G\n.#.\nS...", "row 2, column 4 .* has 3 cells"),
        ("..G\nS...", "row 2, column 4 .* has 4 cells"),
        ("...G\nS.x.", "row 2, column 3 .* 'x' is not a cell"),
        ("S.G\n.S.", "row 2, column 2 .* second start"),
        ("S..P", "no goal"),
        ("", "no goal"),
        pytest.param("G" * 250_001, "limit is 250,000", id="huge"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        parse_layout(text)


@pytest.mark.parametrize(
    ("text", "reachable"), [("S.G", True), ("S#.G", False), ("SPG", False), (".#.G", True)]
)
def test_walls_and_pits_can_cut_off_the_goal(text, reachable):
    assert parse_layout(text).goal_is_reachable() == reachable


def test_the_start_is_five_moves_from_the_goal():
    assert GRID_LAYOUT.distances()[GRID_LAYOUT.start] == 5
