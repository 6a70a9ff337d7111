"""The chapter on paper, printed from dark mode."""

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Driver, chapter_pages

ON_PAPER = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const printed = (element) => element.checkVisibility();
  const isLight = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).every((part) => part > 160);
  const faults = {
    control: all("button:not([data-arg]), progress, [type=range], [type=text], .md-header")
      .filter(printed),
    folded: all(".tb-fold > *").filter((part) => !printed(part)),
    view: all(".tb-view").filter((view) => ![...view.children].some(printed)),
    figure: all(".tb-figure").filter((figure) => {
      const [first, ...others] = [...figure.querySelectorAll("img")].filter(printed);
      return others.length || !first?.naturalWidth || !first.currentSrc.includes("-light-");
    }),
    pale: all("article :is(h1, p, td, code span), .tb-widget").filter(
      (element) => isLight(getComputedStyle(element).color)),
    clipped: all("article :is(pre, code, .tb-text, .katex-display, .tb-scroll)")
      .filter((element) => element.scrollWidth > element.clientWidth + 1),
  };
  return Object.entries(faults).flatMap(
    ([kind, found]) => found.map((element) => [kind, element.outerHTML.slice(0, 80)]));
}"""
A4_TEXT_WIDTH = 627


def test_paper_has_every_answer_figure_and_view_in_light_colours_and_no_control(
    new_page, site, server
):
    page = new_page(color_scheme="dark", viewport={"width": A4_TEXT_WIDTH, "height": 900})
    page.emulate_media(media="print", reduced_motion="reduce")
    for path in chapter_pages(site, "data-textbook="):
        page.goto(server.url + path)
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
        assert page.evaluate(ON_PAPER) == [], path


@pytest.mark.native_python
def test_a_widget_prints_its_current_view_and_settings(new_page, server):
    page = new_page(color_scheme="dark")
    page.goto(server.url + "planning/")
    grid = Driver(page, "gridworld")
    grid.slide("Slip", 0.2)
    grid.click("Solve")
    grid.settle()
    page.emulate_media(media="print")
    printed = grid.root.inner_text()
    assert "Settled after 29 sweeps" in printed and "0.20" in printed
    expect(grid.root.locator(".tb-values text", has_text="0.37")).to_be_visible()
    expect(grid.root).to_have_css("background-color", "rgb(255, 255, 255)")
