"""The contraction, the certificate and the race, run natively."""

import random
import re
from itertools import pairwise, product

import pytest

from chapter_code.classics.gambler import Gambler
from chapter_code.common.working import METHODS
from chapter_code.lake.certificate import HORIZONS, THRESHOLDS, Certificate
from chapter_code.lake.curves import MOST_POINTS, thinned
from chapter_code.lake.race import FRAMES, WORLDS, Race
from chapter_code.student.contraction import PLANE, Contraction, fixed_point
from chapter_code.student.student import Student
from chapter_code.worlds.racing import RACE_DEPTHS
from site_build.kit.actions import Key, Stroke
from site_build.kit.panel import panel
from tests.chapter_code.events import after


def text(widget):
    return " ".join(re.sub("<[^>]*>", " ", widget.view()).split())


def test_the_fixed_points_are_the_students_values():
    assert fixed_point("best", 0.9) == pytest.approx([20.0917, 17.3394], abs=5e-5)
    assert fixed_point("rest", 0.9) == pytest.approx([8.9024, 7.6829], abs=5e-5)


def test_every_sweep_lands_in_the_shaded_square_and_every_guess_arrives():
    rng = random.Random(0)
    corners = [(-10, -10), (40, 40), (-10, 40), (40, -10)]
    guesses = corners + [(rng.uniform(-10, 40), rng.uniform(-10, 40)) for _ in range(6)]
    for (fresh, tired), gamma, method in product(guesses, (0, 0.35, 0.9), ("best", "rest")):
        path = Contraction(fresh=fresh, tired=tired, gamma=gamma, method=method).path
        assert all(b.error <= gamma * a.error + 1e-9 for a, b in pairwise(path))
        assert path[-1].error < 0.05


@pytest.mark.parametrize("sweeps", [1, 2, 5])
def test_the_point_is_drawn_inside_the_shaded_square(sweeps):
    widget = Contraction(sweeps=sweeps)
    corners = re.search(r'tb-square-after"><polygon points="(.*?)"', widget.view())[1].split()
    for axis, place in enumerate(PLANE.place(widget.visited[-1].point)):
        sides = list(map(float, corners[axis::2]))
        assert min(sides) - 0.1 <= place <= max(sides) + 0.1


def test_a_guess_on_the_fixed_point_has_already_arrived():
    widget = Contraction(fresh=3, tired=0.5, gamma=0)
    widget.sweep()
    assert widget.status() == "Within 0.05 of (3.00, 0.50) after 1 sweep."


def test_the_guess_follows_the_pointer_and_the_keys_and_stays_in_the_plane():
    widget = Contraction(sweeps=3)
    x, y = PLANE.place((30, -4.5))
    widget.drag(Stroke([(x / PLANE.width, y / PLANE.height)]))
    assert (widget.fresh, widget.tired, widget.sweeps) == (30, -4.5, 0)
    widget.drag(Stroke([(1, 0)]))
    widget.nudge(Key("ArrowUp"))
    widget.nudge(Key("ArrowLeft"))
    assert (widget.fresh, widget.tired) == (39, 40)


def test_the_plane_has_square_units():
    (left, bottom), (right, top) = PLANE.place((0, 0)), PLANE.place((10, 10))
    assert right - left == pytest.approx(bottom - top)


def test_the_certificates_first_view_has_the_reference_sweeps():
    assert re.findall(r"sweep (\d+)", text(Certificate())) == ["14", "128", "158", "164"]


def test_the_certificate_is_never_early_and_is_lost_only_at_discount_one():
    for gamma, theta in product(HORIZONS, THRESHOLDS):
        widget = Certificate(gamma=gamma, theta=theta)
        change, error, certificate = widget.crossings
        assert change and error
        assert certificate is None if gamma == 1 else certificate >= error
        assert ("Nothing warns you" in widget.status()) == ("never" in text(widget)) == (gamma == 1)


def test_the_threshold_snaps_to_the_power_of_ten_under_the_pointer():
    widget = Certificate()
    _, y = widget.plot.place((0, 2e-3))
    for share, theta in (y / widget.plot.height, 1e-3), (0, 0.1), (1, 1e-8):
        widget.drag(Stroke([(0.5, share)]))
        assert widget.theta == theta


def test_the_race_shows_each_bill_and_names_the_winner():
    assert "158 × 44 = 6,952" in text(Race())
    assert Race(depth=10).status() == "Policy iteration wins, after 2,541 action backups."
    assert Race(depth=10, unit="state").status().startswith("In-place value iteration wins")
    assert Race(world="calm").status() == "First place is a tie, after 264 action backups."


@pytest.mark.parametrize("world", WORLDS)
def test_a_race_restarts_and_ends_with_everyone_home(world):
    widget, finishers = Race(world=world, depth=5), []
    while widget.race():
        finishers.append(sum(lane.finished for lane in widget.lanes()))
    assert len(finishers) == FRAMES
    assert finishers[0] == 0 and finishers == sorted(finishers)
    assert all(lane.finished for lane in widget.lanes())


def test_the_races_axes_hold_every_run_but_for_an_error_of_zero():
    for world, depth, unit in product(WORLDS, RACE_DEPTHS, ("action", "state")):
        view = Race(world=world, depth=depth, unit=unit).view()
        assert ("tb-beyond" in view) == (">0</text></svg>" in view) == (world == "calm")


def test_the_race_dots_every_improvement_or_says_that_it_does_not():
    for world, depth in product(WORLDS, RACE_DEPTHS):
        race = Race(world=world, depth=depth)
        dots = "".join(re.findall(r'd="([^"]*)" stroke-width="6"', race.view())).count("M")
        assert dots == (0 if "too many" in text(race) else race.lanes()[-1].latest.improving)


def test_the_other_plots_hold_all_their_finite_points():
    corners = product((-10, 40), (-10, 40), (0, 0.9), ("best", "rest"))
    widgets = [
        *(Contraction(fresh=f, tired=t, gamma=g, method=m) for f, t, g, m in corners),
        *(Certificate(gamma=gamma, theta=THRESHOLDS[0]) for gamma in HORIZONS if gamma < 1),
        *(Gambler(heads=heads) for heads in Gambler.heads.samples()),
        *(Student(method=m, gamma=g, steps=1000) for m, g in product(METHODS, (0, 0.5, 0.95))),
    ]
    assert [widget for widget in widgets if "tb-beyond" in widget.view()] == []
    assert "off the axes" in text(Certificate(gamma=1))


def test_reset_restarts_the_progress_and_keeps_the_settings():
    race = after(Race, "world=grid", "depth=2", "race", "race", "reset")
    assert (race.world, race.depth, race.frame) == ("grid", RACE_DEPTHS[2], 0)
    plane = after(Contraction, "gamma=0.5", "fresh=9", "sweep", "reset")
    assert (plane.gamma, plane.fresh, plane.sweeps) == (0.5, 9, 0)
    for only_settings in Certificate(), Gambler():
        assert all(field.keep for field in only_settings.fields.values())
        assert "Reset" not in panel(only_settings)


@pytest.mark.parametrize("count", [1, 2, MOST_POINTS, MOST_POINTS + 1, 800])
def test_thinning_keeps_both_ends(count):
    kept = thinned(range(count))
    assert (kept[0], kept[-1]) == (0, count - 1)
    assert len(set(kept)) == len(kept) <= MOST_POINTS + 1
