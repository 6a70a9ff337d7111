import math
import random
from itertools import pairwise

import numpy as np
import pytest

from site_build.kit.actions import Stroke, action, clickable
from site_build.kit.fields import Choice, Integer, Number, Refusal, Slider, Stops, Text, Toggle
from site_build.kit.widget import Widget

WRONG_EVERYWHERE = [None, [], {}, math.nan, math.inf, 10**400]
FIELDS = [
    (Integer(0, 0, 9), [-1, 10, 1.5, "1", True]),
    (Number(0, -1, 1), [1.01, "0", True]),
    (Slider(0, 0, 0.6, label="Slip"), [-0.01, 0.61]),
    (Stops(2, [2, 5], label="Depth"), [3, "2"]),
    (Choice("a", {"a": "A", "b": "B"}), ["A", 0]),
    (Toggle(False), [0, "true"]),
    (Text("", 3, pattern="[a-z]*"), ["abcd", "A", 1]),
]


@pytest.mark.parametrize(("field", "wrong"), FIELDS)
def test_a_field_refuses_what_it_cannot_hold(field, wrong):
    for value in wrong + WRONG_EVERYWHERE:
        with pytest.raises(Refusal, match="must be"):
            field.checked(value)


@pytest.mark.parametrize("field", [field for field, _ in FIELDS])
def test_values_survive_the_trip_through_a_control(field):
    for value in field.samples():
        assert field.from_control(field.to_control(value)) == value


def test_numpy_scalars_become_plain_data():
    assert type(Integer(0, 0, 9).checked(np.int32(3))) is int
    assert type(Number(0, 0, 9).checked(np.float32(3))) is float


def test_mistakes_in_a_class_are_named():
    with pytest.raises(TypeError, match="already uses the name 'status'"):
        type("Clash", (Widget,), {"status": Toggle(False)})
    with pytest.raises(TypeError, match="may take one argument"):
        action()(lambda self, row, column: None)
    with pytest.raises(TypeError, match="view needs the decorator"):
        clickable(Widget().view)


def test_a_fast_stroke_leaves_no_gaps():
    rng = random.Random(0)
    for _ in range(200):
        points = [(rng.random(), rng.random()), (rng.choice([0, 1, rng.random()]), rng.random())]
        cells = Stroke(points).cells(30, 20)
        ends = [(int(y * 30), min(int(x * 20), 19)) for x, y in points]
        assert [cells[0], cells[-1]] == ends
        assert all(math.dist(a, b) < 1.5 for a, b in pairwise(cells))
