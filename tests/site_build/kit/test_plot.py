import math
import random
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


def test_a_log_plot_skips_what_it_cannot_show_and_tabulates_the_rest():
    points = [(0, 1), (1, 0.1), (2, 0), (3, math.inf)]
    axes = Axis("Sweep", 0, 3), Axis("Change", 0.01, 1, log=True)
    chart = ElementTree.fromstring(line_plot("Changes", {"change": points}, *axes))
    assert chart.find("svg/path").get("d") == "M52.0 30.0L162.7 118.0"
    assert [cell.text for cell in chart.iter("td")] == ["1.0000", "0.1000", "0", "inf"]


def test_values_beyond_an_axis_do_not_look_like_a_plateau():
    plot = Plot(Axis("x", 0, 3), Axis("y", 0, 1))
    points = [(0, 1), (1, -1), (2, -2), (3, -3)]
    assert plot.line(points).count("L") == 1
    assert plot.dots(points).count("M") == 1
