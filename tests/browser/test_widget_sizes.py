"""A widget keeps its size as it is used, so the text below it never jumps."""

from contextlib import contextmanager

import pytest

from tests.browser.widgets import Driver

pytestmark = pytest.mark.native_python


@pytest.fixture(params=[("light", 1280), ("dark", 360)], ids=["light desktop", "dark phone"])
def page(request, new_page):
    scheme, width = request.param
    return new_page(color_scheme=scheme, viewport={"width": width, "height": 800})


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@contextmanager
def same_size(widget):
    """What is done inside changes what the widget shows, but not its height."""
    measure = "(root) => [getComputedStyle(root).height, root.querySelector('.tb-panel').innerText]"
    height, text = widget.root.evaluate(measure)
    yield
    widget.settle()
    new_height, new_text = widget.root.evaluate(measure)
    assert new_text != text and new_height == height
    assert_fits(widget.root.page)


def click_each(widget, *labels):
    for label in labels:
        with same_size(widget):
            widget.click(label)


def test_the_corridor_the_student_and_the_grid(page, server):
    page.goto(server.url + "planning/")
    corridor, student = Driver(page, "corridor"), Driver(page, "student", nth=1)
    click_each(corridor, "Sweep once", "Sweep once")
    click_each(student, "Step", "Step")
    click_each(Driver(page, "gridworld"), "Sweep once", "Sweep once", "Solve")
    assert corridor.violations() == student.violations() == []


def test_the_lab(page, server):
    page.goto(server.url + "backups/")
    lab = Driver(page, "backup-lab")
    click_each(lab, "Step state", "Step state")
    assert lab.violations() == []
    lab.click("Reset")
    lab.choose("Python" if page.viewport_size["width"] > 360 else "Q table")
    assert lab.violations() == []
    assert_fits(page)


def test_the_contraction_the_certificate_and_the_race(page, server):
    page.goto(server.url + "convergence/")
    click_each(Driver(page, "contraction"), "Sweep once", "Sweep once")
    click_each(Driver(page, "certificate"), "No discount")
    race = Driver(page, "race")
    with same_size(race):
        race.slide("Evaluation depth", 8)


def test_the_ice(page, server):
    page.goto(server.url + "ice/")
    click_each(Driver(page, "beat-the-ice"), "Cell 6: down", "Optimal arrows", "Run 2,000")


def test_the_gambler(page, server):
    page.goto(server.url + "classics/")
    click_each(Driver(page, "gambler"), "Fair coin", "Good coin")
