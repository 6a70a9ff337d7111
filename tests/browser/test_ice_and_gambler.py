"""The lake and the gambler, on the built site, with real Python in the browser."""

from playwright.sync_api import expect

from tests.browser.widgets import Driver


def test_the_ice_gives_native_odds_episodes_and_runs(page, server):
    page.goto(server.url + "ice/")
    ice = Driver(page, "beat-the-ice").start()
    ice.button("Cell 8: right").click()
    for key in ("w", "ArrowUp", "Enter", "ArrowUp", "ArrowRight", "d", "s", "Space"):
        page.keyboard.press(key)
    edits = ["steer=w 8", "turn=4", "steer=s 1", "turn=1"]
    ice.expect_native(*edits)
    expect(ice.button("Cell 1: left")).to_be_focused()

    ice.click("Run 2,000")
    expect(ice.root).to_contain_text("of 2,000 crossed")
    ice.expect_native(*edits, *["run"] * 20)

    ice.click("Play one")
    expect(ice.status).to_contain_text("Episode 1.")
    expect(ice.status).not_to_contain_text("Step 0.")
    ice.click("Pause")
    ice.expect_native(*edits, *["run"] * 20, *["play"] * (ice.widget().step + 1))

    second = page.locator('[data-widget="beat-the-ice"]').last
    expect(second.locator(".tb-status")).to_contain_text("72.98%, level with the optimal policy")
    second.get_by_role("button", name="Cell 2: left").click()
    expect(second.locator(".tb-status")).to_contain_text("74.02%, which beats")
    assert not [path for path, _ in server.log if "random" in path]

    page.reload()
    expect(ice.button("Cell 8: up")).to_be_visible()
    expect(second.locator(".tb-status")).to_contain_text("74.02%, which beats")


def test_the_gambler_gives_native_ties(page, server):
    page.goto(server.url + "classics/")
    gambler = Driver(page, "gambler").start()
    gambler.slider("Capital").press("ArrowLeft")
    for heads, stakes in (0.07, "12, 13 or 37"), (0.5, "anything from 1 to 37"), (0.93, "1"):
        gambler.slide("Chance of heads", heads)
        gambler.expect_native("capital=62", f"heads={heads}")
        expect(gambler.status).to_contain_text(f"At 63, stake {stakes}.")

    gambler.click("Bad coin")
    plot = gambler.root.locator(".tb-plot").last
    plot.scroll_into_view_if_needed()
    tick = plot.locator("text", has_text="80").bounding_box()
    page.mouse.click(tick["x"] + tick["width"] / 2, tick["y"] - 60)
    expect(gambler.status).to_contain_text("At 80, stake 5 or 20.")
