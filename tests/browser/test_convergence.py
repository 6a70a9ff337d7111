"""The widgets of the page on convergence, with real Python in the browser."""

from playwright.sync_api import expect

from chapter_code.lake.certificate import Certificate
from chapter_code.student.contraction import PLANE
from tests.browser.widgets import Driver


def drag(driver, plot, *points):
    """A real drag through points of a plot."""
    drawing, mouse = driver.root.locator("[data-pad]"), driver.root.page.mouse
    drawing.scroll_into_view_if_needed()
    box = drawing.bounding_box()
    scale = box["width"] / plot.width
    for n, (x, y) in enumerate(map(plot.place, points)):
        mouse.move(box["x"] + x * scale, box["y"] + y * scale)
        if n == 0:
            mouse.down()
    mouse.up()


def test_each_widget_agrees_with_native_python_off_the_recorded_paths(page, server):
    page.goto(server.url + "convergence/")

    plane = Driver(page, "contraction").start()
    drag(plane, PLANE, (5, 35), (20, 20), (33, -4))
    plane.root.locator("[data-pad]").press("ArrowUp")
    plane.slide("Discount", 0.65)
    plane.click("Sweep once", 3)
    plane.expect_native("fresh=33", "tired=-3", "gamma=0.65", "sweep", "sweep", "sweep")

    stopping = Driver(page, "certificate").start()
    sweeps = stopping.root.locator("dt + dd")
    expect(sweeps).to_have_text(["sweep 128", "sweep 158", "sweep 164"])
    drag(stopping, Certificate().plot, (100, 1e-6), (100, 1e-3))
    stopping.slider("Discount").press("ArrowLeft")
    stopping.expect_native("theta=5", "gamma=2")
    stopping.click("No discount")
    stopping.expect_native("theta=5", "gamma=5")
    expect(sweeps.last).to_have_text("never")

    race = Driver(page, "race").start()
    race.root.get_by_role("radio", name="States").check()
    race.slide("Evaluation depth", 3)
    race.expect_native("unit=state", "depth=3")
    race.root.get_by_role("radio", name="Slippery grid").check()
    race.slider("Evaluation depth").press("ArrowLeft")
    race.expect_native("unit=state", "world=grid", "depth=2")
