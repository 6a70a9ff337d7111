"""The backup lab, the corridor and the student, with real Python in the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Driver


def test_the_lab_agrees_with_native_python(page, server):
    page.goto(server.url + "backups/")
    lab = Driver(page, "backup-lab").start()
    lab.click("Run")
    lab.slide("Speed", 4)
    expect(lab.status).to_contain_text("Stopped after 39 sweeps")
    lab.click("Reset")

    lab.choose("Slippery")
    lab.choose("Policy iteration")
    lab.slide("Discount", 0.83)
    lab.click("Full sweep", 2)
    lab.click("Step state", 5)
    lab.click("Undo")
    path = ["world=slippery", "method=policy", "gamma=0.83", "sweep", "sweep", *["step"] * 4]
    lab.expect_native(*path)

    lab.button("State 0").focus()
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    lab.expect_native(*path, "select=1")
    expect(lab.root.locator(".tb-kind")).to_have_text("Preview")
    expect(lab.button("State 1")).to_be_focused()

    lab.click("Solve")
    for caption, tab in (("Q table", "q"), ("Python", "python")):
        lab.choose(caption)
        lab.expect_native(*path, "select=1", "solve", f"tab={tab}")
    expect(lab.root.locator(".tb-running")).to_contain_text("return")


@pytest.mark.native_python
def test_the_running_line_is_in_view_with_the_grid_and_the_tabs_keep_one_height(page, server):
    page.goto(server.url + "widgets/backup-lab.html?embed=1")
    lab = Driver(page, "backup-lab").start()
    lab.choose("Policy iteration")
    lab.click("Run")
    lab.button("State 2").click(delay=400)
    lab.click("Pause")
    lab.click("Solve")
    expect(lab.button("State 2")).to_have_attribute("aria-pressed", "true")
    lab.click("Reset")
    lab.choose("4 × 4")
    lab.choose("Value iteration")
    lab.click("Solve")  # This lights the last line.
    for width in (300, 500, 620, 800):
        page.set_viewport_size({"width": width, "height": 640})
        heights = set()
        for tab in ("Microscope", "Q table", "Python"):
            lab.choose(tab)
            heights.add(lab.root.bounding_box()["height"])
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert len(heights) == 1
        grid = lab.root.locator(".tb-lab-grid")
        grid.evaluate("grid => grid.scrollIntoView()")
        for part in grid, lab.button("Step state"), lab.root.locator(".tb-running"):
            expect(part).to_be_in_viewport(ratio=0.98)
    assert lab.violations() == []


def test_the_corridor_and_the_student_agree_with_native_python(page, server):
    page.goto(server.url + "planning/")
    corridor = Driver(page, "corridor").start()
    corridor.slide("Discount", 0.65)
    corridor.click("Sweep once", 3)
    corridor.expect_native("gamma=0.65", "sweep", "sweep", "sweep")

    student = Driver(page, "student", nth=1)
    student.slide("Discount", 0.37)
    student.click("Step", 2)
    student.expect_native("gamma=0.37", "step", "step")
    student.choose("Value iteration")
    student.click("Step", 3)
    student.expect_native("gamma=0.37", "method=value", "step", "step", "step")
