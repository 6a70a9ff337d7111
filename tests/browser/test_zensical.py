"""The main paths, on the chapter as Zensical builds it, under a sub-path."""

import pytest
from playwright.sync_api import expect

from tests.books import REPOSITORY, python, snapshot, textbook
from tests.browser.cells import Cell
from tests.browser.server import serve
from tests.browser.widgets import Driver, site_pages


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    """After `site`, the book's results are in the cache."""
    folder = tmp_path_factory.mktemp("zensical") / "site"
    built = textbook(REPOSITORY, "build", "--host", "zensical", "--strict", "--site-dir", folder)
    assert built.returncode == 0, built.stdout
    with serve(folder) as running:
        yield running


def test_a_reader_works_through_a_page_and_finds_it_in_my_work(page, server):
    page.goto(server.url + "planning/")
    assert "zensical" in page.locator("meta[name=generator]").get_attribute("content")
    formula = page.locator(".katex-display .katex").first
    assert "KaTeX" in formula.evaluate("formula => getComputedStyle(formula).fontFamily")
    page.get_by_text("Show", exact=True).click()
    page.locator("p [data-fact]").first.click()
    expect(page.get_by_text("The code gives")).to_be_visible()
    page.keyboard.press("Escape")

    grid = Driver(page, "gridworld").start()
    grid.slide("Slip", 0.47)
    grid.click("Solve")
    grid.expect_native("slip=0.47", "solve")
    own_page = grid.link()

    question = page.locator(".tb-question", has_text="corridor").first
    question.get_by_label("Your answer").fill("0.25 0.5 1")
    question.get_by_label("Your answer").press("Enter")
    expect(question.get_by_role("status")).to_contain_text("Right")

    page.locator(".md-nav--primary").get_by_role("link", name="My work").click()
    expect(page).to_have_url(server.url + "my-work.html")
    expect(page.locator(".tb-work")).to_contain_text("Questions answered rightly: 1 of")
    page.locator(".md-nav--primary").get_by_role("link", name="Notation").click()
    expect(page).to_have_url(server.url + "notation/")
    page.goto(own_page)
    expect(Driver(page, "gridworld").slider("Slip")).to_have_value("0.47")
    assert {status for _, status in server.log} <= {200, 304}


def test_a_download_prints_what_its_cell_does(page, server, site, tmp_path):
    assert snapshot(server.folder / "downloads") == snapshot(site / "downloads")
    page.goto(server.url + "ice/")
    cell = Cell(page, "download/frozen_lake_dp.py")
    cell.start()
    with page.expect_download() as download:
        page.get_by_role("link", name="frozen_lake_dp.py").first.click()
    download.value.save_as(tmp_path / "script.py")
    assert python(tmp_path, "script.py").stdout == cell.finished() != ""


def test_search_has_definitions_first_and_no_answers(page, server):
    page.goto(server.url + "notation/")
    page.locator(".md-search__button").click()
    box, results = page.get_by_role("combobox", name="Search"), page.get_by_role("option")
    for query, words in {
        "policy iteration": "This loop is policy iteration",
        "value": "The value of a state is",
        "policy": "A policy is an action for every state",
    }.items():
        box.fill(query)
        expect(results.first).to_contain_text(words)
    results.first.click()
    expect(page.locator("li:has(> :target)", has_text=words)).to_be_in_viewport()
    # Only the answer to a challenge has this word.
    assert site_pages(server.folder, holding="handrail")
    assert b"handrail" not in (server.folder / "search.json").read_bytes()
