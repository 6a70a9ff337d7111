import pytest

from chapter_code.corridor.corridor import Corridor
from chapter_code.student.student import Student
from tests.chapter_code.events import after, texts


def test_the_ripple_moves_one_cell_a_sweep():
    views = [after(Corridor, *["sweep"] * n) for n in range(1, 6)]
    assert [texts(view, "tb-values")[0] for view in views[:3]] == [
        "0.000.001.00",
        "0.000.901.00",
        "0.810.901.00",
    ]
    assert "A: 0 + 0.9 × 0.9 from state B = 0.81" in texts(views[2], "tb-sums")[0]
    assert views[3].status() == views[4].status() == "Nothing changed, so we stop after 4 sweeps."


@pytest.mark.parametrize(("gamma", "values"), [(0.5, "0.250.501.00"), (0, "0.000.001.00")])
def test_a_finished_corridor_follows_the_discount(gamma, values):
    corridor = after(Corridor, *["sweep"] * 4, f"gamma={gamma}")
    assert texts(corridor, "tb-values") == [values]
    assert corridor.status().startswith("Nothing changed")


@pytest.mark.parametrize(
    ("events", "fresh", "tired"),
    [
        (["step"], 3, 0),
        (["step"] * 2, 4.62, 1.89),
        (["step"] * 10, 13.4352, 10.6829),
        (["solve"], 20.0917, 17.3394),
        (["method=policy", "step"], 8.9024, 7.6829),
        (["method=policy", "solve"], 20.0917, 17.3394),
        (["method=value", "step"], 3, 0.5),
        (["method=value", "solve"], 20.0917, 17.3394),
    ],
)
def test_the_students_values(events, fresh, tired):
    cards = texts(after(Student, *events), "tb-day")
    assert cards[0].startswith(f"F Fresh{fresh:.4f}") and cards[1].startswith(f"T Tired{tired:.4f}")


def test_the_arithmetic_is_filled_in():
    assert texts(after(Student, "step", "step"), "tb-used")[0] == (
        "study3 + 0.9 (0.6 × 3 from state F + 0.4 × 0 from state T)4.62"
    )
    fresh, tired = texts(after(Student, "method=value", "step", "step"), "tb-day")
    assert ")4.8rest1" in fresh and fresh.endswith(")3.475")
    assert ")1.4rest best" in tired and tired.endswith(")2.025")


def test_policy_iteration_switches_once_and_keeps_resting_narrowly():
    improved = after(Student, "method=policy", "step", "step")
    fresh, tired = texts(improved, "tb-day")
    assert "study best" in fresh and ")10.5732" in fresh
    assert ")7.6341rest best" in tired
    assert improved.status().endswith("the policy changes. Study when fresh, rest when tired.")
    assert after(Student, "method=policy", "solve").status().startswith("Round 2, improve: no")


def test_an_impatient_student_always_studies():
    status = after(Student, "method=policy", "solve", "gamma=0.3").status()
    assert status.endswith("Study when fresh, study when tired.")
