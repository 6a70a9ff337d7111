"""The chapter's grid, on the built site, with real Python in the browser."""

import pytest
from playwright.sync_api import expect

from chapter_code.dp import value_iteration
from chapter_code.worlds.grid import GRID_LAYOUT, slippery_grid
from tests.browser.widgets import Driver, python_workers


@pytest.fixture
def grid(page, server):
    page.goto(server.url + "planning/")
    return Driver(page, "gridworld")


def test_the_grid_agrees_with_the_chapter_and_with_native_python(grid, server):
    grid.start()
    for slip, count, start in ((0, 6, "0.52"), (0.2, 29, "0.37")):
        grid.click("Reset")
        grid.slide("Slip", slip)
        grid.click("Sweep once", count - 1)
        expect(grid.status).to_contain_text(f"Sweep {count - 1}:")
        grid.click("Sweep once")
        expect(grid.status).to_have_text(
            f"Settled after {count} sweeps. The start is worth {start}."
        )

    grid.slide("Slip", 0.47)
    grid.slide("Discount", 0.83)
    grid.expect_native("slip=0.47", "gamma=0.83", "solve")
    values = value_iteration(slippery_grid(0.47), 0.83).values
    floor = [values[GRID_LAYOUT.state[cell]] for cell in GRID_LAYOUT.find(".S")]
    expected = [f"{value:z.2f}".replace("-", "−") for value in floor]
    expect(grid.root.locator(".tb-values text")).to_have_text(expected)

    for gamma in (0, 1):
        grid.slide("Discount", gamma)
        grid.expect_native("slip=0.47", f"gamma={gamma}", "solve")
    assert {status for _, status in server.log} <= {200, 304}


def test_the_latest_of_fifty_slider_changes_wins_even_during_start_up(grid):
    grid.slide("Discount", *(n / 100 for n in range(20, 45)))
    grid.click("Solve")
    grid.start()
    grid.slide("Discount", *(n / 100 for n in range(66, 91)))
    grid.expect_native("solve")
    expect(grid.slider("Discount")).to_have_value("0.9")
    expect(grid.root.locator(".tb-reading").last).to_have_text("0.90")


@pytest.mark.native_python
def test_by_keyboard_alone_with_the_themes_hotkeys_quiet(grid, page):
    address = page.url
    grid.button("Sweep once").focus()
    for key in ("Enter", *"npsf/", "Space"):
        page.keyboard.press(key)
    expect(grid.status).to_contain_text("Sweep 2:")
    expect(grid.button("Sweep once")).to_be_focused()
    for key in (*["Tab"] * 5, "ArrowRight", *["Shift+Tab"] * 3, "Enter"):
        page.keyboard.press(key)
    grid.expect_native("slip=0.01", "solve")
    assert page.url == address


def test_a_thousand_actions_leave_one_worker_and_flat_memory(page, server):
    page.goto(server.url + "widgets/gridworld.html")
    grid = Driver(page, "gridworld")
    devtools = page.context.new_cdp_session(page)

    def heap_after(actions):
        grid.slider("Discount").evaluate(
            """async (slider, actions) => {
              const root = slider.closest("[data-widget]");
              let changed = () => {};
              new MutationObserver(() => changed()).observe(root, {attributes: true});
              for (let n = 0; n < actions; n++) {
                slider.value = 0.1 + (n % 20) / 100;
                for (const type of ["input", "change"])
                  slider.dispatchEvent(new Event(type, {bubbles: true}));
                while (root.hasAttribute("data-waiting")) await new Promise((r) => changed = r);
              }
            }""",
            actions,
        )
        devtools.send("HeapProfiler.collectGarbage")
        return devtools.send("Runtime.getHeapUsage")["usedSize"]

    grid.start()
    before = heap_after(200)
    assert heap_after(800) - before < 1_500_000  # Keeping each view would take 10 MB.
    assert len(python_workers(page)) == 1
