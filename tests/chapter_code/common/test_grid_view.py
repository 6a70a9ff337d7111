import re
from xml.etree import ElementTree

import numpy as np
import pytest

from chapter_code.common.grid_view import grid_view, ring
from chapter_code.worlds.layout import Layout


@pytest.mark.parametrize(
    ("move", "tip"), [("left", (9, 50)), ("up", (50, 9)), ("right", (91, 50)), ("down", (50, 91))]
)
def test_an_arrow_points_at_its_edge(move, tip):
    view = grid_view(Layout((".G",)), "", values=np.zeros(2), arrows={(0, 0): (move,)})
    path = ElementTree.fromstring(view).find(".//path[@class='tb-arrows']").get("d")
    points = np.array(re.findall(r"-?\d+", path), dtype=int).reshape(-1, 2).cumsum(axis=0)
    assert tuple(points[2]) == tip


def test_a_widget_can_mark_each_cell_that_is_not_a_wall():
    view = grid_view(Layout((".#G",)), "", each_cell=lambda cell: [{"id": cell[1]}, ring(2)])
    marked = ElementTree.fromstring(view).findall(".//g[@id]")
    assert [cell.get("transform") for cell in marked] == ["translate(0 0)", "translate(200 0)"]


def test_a_large_grid_drops_its_text():
    layout = Layout(("S" + "." * 29, *["." * 30] * 28, "." * 29 + "G"))
    view = grid_view(layout, "", values=np.linspace(-1, 1, 900))
    assert "<text" not in view and view.count("h95v95h-95z") == 900
