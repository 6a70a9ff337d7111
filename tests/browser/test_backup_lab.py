"""The backup lab, the corridor and the student, with real Python in the browser."""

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
        lab.expect_native(*path, "solve", f"tab={tab}")
    expect(lab.root).to_contain_text("def sweep_and_improve(")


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
