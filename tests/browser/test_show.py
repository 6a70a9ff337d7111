"""Show, and wide tables and formulas, on a small book at the width of a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.books import TestBook, build_cleanly
from tests.browser.server import refuse
from tests.browser.widgets import violations

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
FACTS = '''
def share():
    """The share that is left."""
    return 2 / 3


def shrinks():
    """Whether each step leaves less."""
    return share() < 1
'''
PAGE = r"""
# Test

It *shrinks by* $\gamma$ in
each and every one of the many steps, to 0.67.
<!-- claim "shrinks by $\gamma$ in each and every one of the many steps": shrinks() -->
<!-- numbers: share() -->

See [the last 0.667](#test).
<!-- numbers: share() -->

$$x = 0.6667$$
<!-- numbers: share() -->
"""
CELLS = "<td>0.00777</td>" * 12
WIDE = f"""
# Wide tables and formulas, under a title that is too long for the header

{"| 0.00777 " * 12}|
{"|---" * 12}|
{"| 0.00777 " * 12}|

!!! note

    <table class="own"><tr>{CELLS}</tr></table>

$$\\frac{{{" + ".join(["0.00777"] * 12)}}}{{n}}$$

| Narrow |
|---|
| 1 |

$$x = 1$$
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = TestBook(tmp_path_factory.mktemp("show"))
    book.configure(unchecked="[wide.md]")
    book.write("book_code/facts.py", FACTS)
    book.write("docs/index.md", PAGE + "\nMore words.\n" * 12 + "\nSo 0.7<!-- = share() -->.")
    # An author's styles may stop a table from scrolling by itself.
    book.write("docs/wide.md", WIDE + "\n<style>.md-typeset table { display: table }</style>")
    build_cleanly(book.folder)
    return book.site


def fetched(server):
    return [path.split("/")[-1].split("-")[0] for path, _ in server.log if "/facts/" in path]


def assert_clear_of(panel, words):
    expect(panel).to_be_in_viewport(ratio=0.99)
    for piece in words.all():
        box = piece.bounding_box()
        assert box["y"] >= 48 and box["y"] + box["height"] <= panel.bounding_box()["y"]


def test_a_claim_by_touch(new_page, server):
    page = new_page(**PHONE)
    page.goto(server.url)
    panel, words = page.locator(".tb-fact-panel"), page.locator(".tb-claim")
    assert fetched(server) == []
    page.get_by_role("switch").tap()
    expect(words).to_have_text(["shrinks by", re.compile(r"^ .*γ.* in\seach .* many steps$")])

    words.first.tap()
    expect(panel).to_contain_text("What was checked: Whether each step leaves less.")
    assert fetched(server) == ["notes"]
    page.get_by_role("button", name="Show the code").tap()
    expect(panel.locator("pre")).to_contain_text(["shrinks()", "return share() < 1"])
    assert_clear_of(panel, words)
    assert violations(page.locator("article")) == []

    for closer in (
        panel.get_by_label("Close"),
        page.locator("h1"),
        panel.locator("p"),
        words.first,
    ):
        closer.tap()
        expect(panel).to_be_hidden()
        words.first.tap()
        expect(panel).to_contain_text("Whether")

    page.get_by_role("link", name="the last").locator("[data-fact]").dispatch_event("click")
    expect(panel).to_contain_text("The code gives 0.666666666667")
    assert page.url == server.url
    last = page.locator("[data-fact]").last
    last.evaluate("mark => mark.scrollIntoView(false)")
    last.tap()
    assert_clear_of(panel, last)


def test_by_keyboard_and_after_a_failed_download(page, server):
    server.hook = refuse("/facts/")
    page.goto(server.url)
    panel, press = page.locator(".tb-fact-panel"), page.keyboard.press
    page.get_by_role("switch").press("Enter")
    press("Tab")
    expect(panel).to_contain_text("could not be loaded")
    server.hook = None
    press("Enter")
    expect(panel.get_by_role("button", name="Show the code")).to_be_focused()
    press("Enter")
    expect(panel).to_contain_text("def shrinks")
    press("Escape")
    expect(panel).to_be_hidden()
    expect(page.locator(".tb-claim").first).to_be_focused()

    press("Tab")  # A claim is one stop, however many pieces it has.
    expect(panel).to_contain_text("What it is: The share that is left.")
    press("Enter")
    expect(panel.locator(":focus")).to_be_visible()
    press("Tab")
    expect(page.get_by_role("link", name="the last")).to_be_focused()
    expect(panel).to_be_hidden()


@pytest.mark.parametrize("has_script", [False, True])
def test_wide_tables_and_formulas_fit_and_show_that_there_is_more(new_page, server, has_script):
    page = new_page(**PHONE, java_script_enabled=has_script)
    page.goto(server.url + "wide/")
    view = f'<div class="tb-view"><table class="tb-data"><tr>{CELLS}</tr></table></div>'
    page.locator("article").evaluate("(e, view) => e.insertAdjacentHTML('beforeend', view)", view)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    def torn_edges(box):
        """The sides of a box that look different once its edges are taken away."""
        box.evaluate("box => box.scrollIntoView({block: 'center'})")
        place, more = box.bounding_box(), box.locator(".tb-more")
        assert more.bounding_box()["height"] == pytest.approx(place["height"], abs=1)
        sides = {"left": place["x"], "right": place["x"] + place["width"] - 10}
        clips = {side: place | {"x": x, "width": 10} for side, x in sides.items()}
        shown = {side: page.screenshot(clip=clip) for side, clip in clips.items()}
        more.evaluate("more => { more.style.opacity = 0 }")
        torn = [side for side, clip in clips.items() if page.screenshot(clip=clip) != shown[side]]
        more.evaluate("more => { more.style.opacity = 1 }")
        return torn

    boxes = page.locator(".tb-scroll, .katex-display").all()
    assert list(map(torn_edges, boxes)) == [["right"]] * 3 + [[]] * 2
    boxes[0].evaluate("box => { box.scrollLeft = box.scrollWidth }")
    assert torn_edges(boxes[0]) == ["left"]
