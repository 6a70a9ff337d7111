"""A long page skips what is off the screen while it loads, and at no other time."""

SKIPPED = """() => [...document.querySelectorAll("article > *")]
  .filter((block) => getComputedStyle(block).contentVisibility !== "visible").length"""
WATCH = f"addEventListener('DOMContentLoaded', () => window.skippedEarly = ({SKIPPED})())"
TOP = "(heading) => Math.round(heading.getBoundingClientRect().top)"


def test_a_first_visit_skips_text_only_until_the_page_has_loaded(page, server):
    page.add_init_script(WATCH)
    page.goto(server.url + "planning/")
    assert page.evaluate("skippedEarly") > 50
    assert page.evaluate(SKIPPED) == 0


def test_a_page_that_opens_scrolled_skips_nothing_and_keeps_its_place(page, server):
    page.add_init_script(WATCH)
    page.goto(server.url + "planning/")
    heading = page.locator("article h2").last
    heading.evaluate("(heading) => heading.scrollIntoView()")
    place, anchor = heading.evaluate(TOP), heading.get_attribute("id")
    page.reload()
    assert page.evaluate("skippedEarly") == 0
    assert abs(heading.evaluate(TOP) - place) <= 2
    page.goto("about:blank")
    page.goto(f"{server.url}planning/#{anchor}")
    assert page.evaluate("skippedEarly") == 0
    assert abs(heading.evaluate(TOP) - place) <= 2
