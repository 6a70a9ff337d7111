"""Touch, links and saved work."""

from selenium.webdriver import ActionChains, Keys

from tests.browser.server import refuse

EDITOR = "widgets/world-editor.html"
FIRST = "...G\n.#.P\nS..."
# WebDriver has no working touch screen on these desktops, so the page gets a finger's events.
TOUCH = """(pad, steps) => {
  const box = pad.getBoundingClientRect();
  pad.setPointerCapture = () => {};
  for (const [type, x, y] of steps) {
    const place = {clientX: box.x + x * box.width, clientY: box.y + y * box.height};
    const finger = {pointerType: "touch", pointerId: 7, isPrimary: true, bubbles: true, detail: 1};
    pad.dispatchEvent(new PointerEvent(type, {...finger, ...place}));
  }
}"""


def expect_layout(reader, rows):
    def shown():
        reader.settle(reader.find("[data-widget]"))
        return reader.find("textarea[data-field]").get_property("value")

    reader.until(lambda: shown() == rows, rows)


def test_a_finger_that_scrolls_paints_nothing_and_one_that_taps_or_drags_does(reader):
    reader.open(EDITOR)
    board = reader.show(reader.find("[role=application]"))
    assert "pan-y" in board.value_of_css_property("touch-action")
    scroll = [("pointerdown", 0.6, 0.9), ("pointermove", 0.6, 0.6), ("pointercancel", 0.6, 0.6)]
    tap = [(kind, 0.4, 0.9) for kind in ("pointerdown", "pointerup", "click")]
    drag = [("pointerdown", 0.1, 0.1), ("pointermove", 0.4, 0.1), ("pointerup", 0.4, 0.1)]
    reader.call(TOUCH, board, scroll + tap + drag)
    expect_layout(reader, "##.G\n.#.P\nS#..")


def test_work_on_a_link_is_kept_and_undone_by_key(reader):
    reader.open(EDITOR)
    link = reader.find("[data-tool=page]").get_property("href")
    reader.drag(reader.find("[role=application]"), (0.1, 0.1))
    expect_layout(reader, "#..G\n.#.P\nS...")
    reader.driver.get(link)
    expect_layout(reader, FIRST)
    for point in (0.4, 0.1), (0.6, 0.1):
        reader.drag(reader.find("[role=application]"), point)
    ActionChains(reader.driver).key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    expect_layout(reader, ".#.G\n.#.P\nS...")
    reader.driver.refresh()
    expect_layout(reader, ".#.G\n.#.P\nS...")
    reader.driver.get(link)
    expect_layout(reader, FIRST)
    reader.open(EDITOR)
    expect_layout(reader, "#..G\n.#.P\nS...")


def test_what_waits_for_python_outlasts_a_reload_and_full_screen_waits_for_it(reader, server):
    server.hook = refuse("worker.js")
    reader.open("workshop/")
    reader.drag(reader.find("[role=application]"), (0.1, 0.1), (0.4, 0.1))
    reader.find("[data-python=failed]")
    server.hook = None
    server.log.clear()
    reader.driver.refresh()
    reader.click(reader.find("[data-tool=page]"))
    reader.until(lambda: EDITOR in reader.driver.current_url)
    expect_layout(reader, "##.G\n.#.P\nS...")
