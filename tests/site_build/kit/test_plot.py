import math
import random
import re
from xml.etree import ElementTree

import pytest

from site_build.kit.plot import Axis, Plot, line_plot


@pytest.mark.parametrize(
    ("axis", "ticks"),
    [
        (Axis("", 0, 1), "0.0 0.2 0.4 0.6 0.8 1.0"),
        (Axis("", -8, 0), "−8 −6 −4 −2 0"),
        (Axis.around("", [0, 1, 2]), "0 1 2"),
        (Axis.around("", []), "0 1"),
        (Axis("", 1e-8, 1, log=True), "1 10⁻² 10⁻⁴ 10⁻⁶ 10⁻⁸"),
        (Axis.around("", [0, 0.02, 3, math.inf], log=True), "10 1 10⁻¹ 10⁻²"),
    ],
)
def test_ticks_are_round_numbers(axis, ticks):
    assert " ".join(axis.ticks().values()) == ticks


def test_the_point_under_the_pointer_is_the_one_drawn_there():
    rng = random.Random(0)
    plot = Plot(Axis("x", -5, 30), Axis("y", 1e-9, 10, log=True))
    for _ in range(50):
        point = rng.uniform(-5, 30), 10 ** rng.uniform(-9, 1)
        x, y = plot.place(point)
        assert plot.under((x / plot.width, y / plot.height)) == pytest.approx(point)


def drawn(html, kind):
    """The places that the paths of a class go to."""
    paths = ElementTree.fromstring(f"<g>{html}</g>").iter("path")
    d = "".join(path.get("d") for path in paths if kind in path.get("class").split())
    return [(float(x), float(y)) for x, y in re.findall(r"[ML]([\d.]+) ([\d.]+)", d)]


LOG = Plot(Axis("x", 0, 4), Axis("y", 0.01, 1, log=True), 468, 274)  # 100 across for each unit
TOP, MIDDLE, BOTTOM = 30, 130, 230


@pytest.mark.parametrize(
    ("value", "kind", "edge"),
    [
        *((high, "tb-beyond", TOP) for high in (1.2, 1e300, math.inf)),
        *((low, "tb-beyond", BOTTOM) for low in (0.009, 0, -3, -math.inf)),
        (math.nan, "tb-undefined", BOTTOM),
    ],
)
def test_a_point_that_the_axes_cannot_hold_is_marked_at_their_edge(value, kind, edge):
    points = [(0, 0.1), (1, value), (2, 0.1)]
    for marks in LOG.line(points), LOG.dots(points):
        assert drawn(marks, kind) == [(152, edge)]
        solid = drawn(marks, "tb-line") + drawn(marks, "tb-dots")
        assert {(52, MIDDLE), (252, MIDDLE)} <= set(solid)
        chart = ElementTree.fromstring(LOG.draw("Plot", (mark for mark in [marks, {"id": "a"}])))
        meaning = "off the axes" if kind == "tb-beyond" else "not a number"
        assert meaning in chart.get("aria-label") and meaning in "".join(chart.itertext())
        assert chart.get("id") == "a"


def test_a_line_leaves_where_it_crosses_the_edge_and_does_not_look_like_a_plateau():
    line = LOG.line([(0, 0.1), (1, 10), (2, 100), (3, 10), (4, 0.1)])
    assert drawn(line, "tb-line") == [(52, MIDDLE), (102, TOP), (402, TOP), (452, MIDDLE)]
    assert [x for x, _ in drawn(line, "tb-edge")] == [102, 152, 252, 352, 402]
    assert drawn(line, "tb-beyond") == [(152, TOP), (252, TOP), (352, TOP)]


def test_a_line_between_two_points_off_the_axes_is_drawn_where_it_crosses_them():
    assert drawn(LOG.line([(-1, 0.1), (9, 0.1)]), "tb-line") == [(52, MIDDLE), (452, MIDDLE)]


def test_a_nan_breaks_a_line():
    line = LOG.line([(0, 1), (1, 1), (2, math.nan), (3, 1), (4, 1)])
    assert 'd="M52.0 30.0L152.0 30.0M352.0 30.0L452.0 30.0"' in line


def test_a_rule_off_the_axes_is_not_drawn_as_if_it_lay_on_their_edge():
    assert "tb-rule" not in LOG.rule(y=5) and drawn(LOG.rule(y=5), "tb-beyond") == [(252, TOP)]


def test_a_point_on_the_edge_but_for_rounding_is_not_marked():
    points = [(0, 1 + 1e-15), (4, 0.01)]
    chart = LOG.draw("Plot", LOG.line(points), LOG.dots(points), LOG.rule(x=4))
    assert len(drawn(chart, "tb-dots")) == 2 and "off the axes" not in chart


def test_the_table_holds_what_the_axes_cannot():
    points = [(0, 1), (1, 0.1), (2, 0), (3, math.inf)]
    chart = ElementTree.fromstring(line_plot("Changes", {"change": points}, LOG.x, LOG.y))
    assert [cell.text for cell in chart.iter("td")] == ["1.0000", "0.1000", "0", "inf"]
