"""The second route to the page's values must be able to disagree."""

from fractions import Fraction

import pytest

from chapter_code.facts import agree, grid, student
from chapter_code.grid.exact import proven_values


def test_the_students_values_in_fractions():
    assert student.exact(student.plan) == [Fraction(2190, 109), Fraction(1890, 109)]
    assert not agree(student.exact(student.plan), student.evaluated(100))


def test_the_proof_accepts_the_best_arrows_and_refuses_others():
    bold = {cell: grid.best(0.2, cell)[0] for cell in grid.floor}
    assert float(proven_values(bold, 0.2)[-1]) == pytest.approx(0.1888, abs=5e-5)
    with pytest.raises(ValueError, match=r"left improves on the policy in \(2, 1\)"):
        proven_values(bold, 0.267)


def test_turning_points_are_found_by_search():
    turns = [grid.turn(cell) for cell in [(2, 1), (2, 3), (1, 2)]]
    assert turns == [(0.266, 0.267), (0.296, 0.297), (0.384, 0.385)]
    with pytest.raises(ValueError, match="does not turn"):
        grid.turn((0, 1))
