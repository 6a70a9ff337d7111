"""The whole chapter, however it is hosted, and in browsers that lack something."""

import html
import re
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tests.books import build_cleanly, copy_chapter
from tests.browser.server import serve
from tests.browser.widgets import Driver, chapter_pages, python_workers, site_pages

FLAT_AND_INSTANT = """
INHERIT: mkdocs.yml
site_url: {url}
use_directory_urls: false
theme:
  features: [navigation.instant, navigation.sections]
"""
ADDRESS = re.compile(r'<(\w+)\b[^<>]*?\b(?:href|src|srcset)="([^"]*)"')
# The figures, formulas and widgets that do not show.
UNSEEN = """() => {
  const shows = (element) => element.getBoundingClientRect().height > 0;
  const pictures = (figure) => [...figure.querySelectorAll("img")].filter(shows);
  const all = (selector) => [...document.querySelectorAll(`${selector}:not(details *)`)];
  return [
    ...all(".tb-figure").filter((f) => pictures(f).filter((img) => img.naturalWidth).length !== 1),
    ...all(".katex").filter((f) => !shows(f) || !/KaTeX/.test(getComputedStyle(f).fontFamily)),
    ...all(".tb-view").filter((view) => ![...view.children].some(shows)),
    ...[...document.fonts].filter((font) => font.status === "error"),
  ].map((thing) => thing.family ?? thing.outerHTML.slice(0, 80));
}"""


@pytest.fixture(scope="module")
def flat(tmp_path_factory):
    """The chapter without directory URLs and with instant navigation, at a sub-path."""
    book = copy_chapter(tmp_path_factory.mktemp("flat"))
    with serve(book / "site") as server:
        (book / "flat.yml").write_text(FLAT_AND_INSTANT.format(url=server.url), "utf-8")
        build_cleanly(book, "--config-file", "flat.yml")
        yield server


def missing(server):
    return [path for path, status in server.log if status == 404]


def test_every_address_is_relative_and_leads_to_a_file_that_hosts_publish(site, flat):
    root = "http://127.0.0.1/course/dp/"
    for folder in (site, flat.folder):
        assert not [path for path in folder.rglob("*") if path.name.startswith(("_", "."))]
        # The page for a missing address can be shown at any depth, so it cannot be relative.
        for path in set(site_pages(folder)) - {"404.html"}:
            text = re.sub(r'<link rel="canonical".*?>', "", (folder / path).read_text("utf-8"))
            for element, address in ADDRESS.findall(text):
                url = urljoin(root + path, html.unescape(address))
                if url == "data:," or (element == "a" and urlsplit(address).scheme):
                    continue
                assert url.startswith(root), (path, address)
                file = folder / unquote(urlsplit(url.removeprefix(root)).path)
                assert file.is_file() or (file / "index.html").is_file(), (path, address)


@pytest.mark.parametrize("path", ["planning/", "planning.html"])
def test_python_runs_at_the_root_of_a_host(page, site, flat, path):
    with serve(site if path.endswith("/") else flat.folder, "/") as server:
        page.goto(server.url + path)
        grid = Driver(page, "gridworld")
        grid.slide("Slip", 0.37)
        grid.expect_native("slip=0.37")
        grid.root.get_by_role("link", name="Full screen").click()
        expect(page).to_have_url(re.compile("/widgets/gridworld.html#."))
        page.locator("header a").click()
        expect(Driver(page, "gridworld").root).to_be_in_viewport()
    assert not missing(server)


def test_instant_navigation_brings_the_books_styles_and_takes_them_away(page, book):
    def go(name):
        page.locator(f'.md-nav--primary a[href$="{name}/"]').first.click()
        expect(page.locator("h1")).to_have_text(name)

    book.write("docs/inside.md", "# inside\n\n$x$")
    book.write("docs/outside.md", "# outside")
    with serve(book.site) as server:
        theme = "theme: {name: material, font: false, features: [navigation.instant]}"
        settings = f"site_name: A\nsite_url: {server.url}\n{theme}\n"
        book.write("mkdocs.yml", settings + "plugins: [textbook: {pages: [inside.md]}]")
        build_cleanly(book.folder)
        page.goto(server.url + "outside/", wait_until="networkidle")
        page.evaluate("window.sameDocument = true")
        go("inside")
        expect(page.locator(".katex")).to_have_css("font-family", re.compile("KaTeX"))
        go("outside")
        expect(page.locator('link[href$="textbook.css"]')).to_have_count(0)
        assert page.evaluate("window.sameDocument")


def test_after_instant_navigation_away_and_back_one_click_is_one_step(page, flat):
    def go(path):
        page.locator(f'.md-nav--primary a[href$="{path}"]').first.click()
        expect(page.locator("[rel=canonical]")).to_have_attribute("href", flat.url + path)

    page.goto(flat.url + "guide/runtime.html", wait_until="networkidle")
    page.evaluate("window.sameDocument = true")
    go("planning.html")
    Driver(page, "gridworld").start().click("Run")
    go("backups.html")
    lab = Driver(page, "backup-lab")
    lab.click("Step state")
    lab.expect_native("step")
    page.go_back()
    grid = Driver(page, "gridworld")
    grid.click("Sweep once")
    grid.expect_native("sweep")
    switch = page.get_by_role("switch", name="checked numbers")
    switch.click()
    expect(switch).to_be_checked()
    page.wait_for_function(f"!({UNSEEN})().length")
    assert page.evaluate("window.sameDocument") and len(python_workers(page)) == 1
    assert not missing(flat)


def test_a_dark_phone_gets_the_figures_that_were_drawn_for_it(new_page, server):
    page = new_page(color_scheme="dark", viewport={"width": 360, "height": 800})
    page.goto(server.url + "backups/")
    pictures = page.locator(".tb-figure img:visible").all()
    assert len(pictures) == page.locator(".tb-figure").count() > 0
    for picture in pictures:
        picture.scroll_into_view_if_needed()
        expect(picture).to_have_js_property("complete", True)
        assert "-dark-narrow-" in picture.evaluate("(picture) => picture.currentSrc")


@pytest.mark.parametrize("lacking", ["web server", "JavaScript", "WebAssembly"])
def test_every_page_still_reads_and_says_what_is_missing(new_page, flat, lacking):
    page = new_page(java_script_enabled=lacking != "JavaScript")
    if lacking == "WebAssembly":
        page.add_init_script("delete globalThis.WebAssembly")
    root = f"{flat.folder.as_uri()}/" if lacking == "web server" else flat.url
    for path in chapter_pages(flat.folder, "data-textbook="):
        page.goto(root + path)
        assert page.evaluate(UNSEEN) == [], path
        for widget in page.locator("[data-widget]").all():
            widget.dispatch_event("pointermove")
            expect(widget.locator(".tb-message")).to_be_visible()
            assert lacking in widget.locator(".tb-message").inner_text()
        for cell in page.locator("[data-cell]").all()[:1]:
            run = cell.get_by_role("button", name="Run", exact=True)
            if lacking == "JavaScript":
                expect(run).to_be_hidden()
            else:
                run.dispatch_event("click")
                expect(cell).to_contain_text(
                    f"Python needs {'a ' * ('server' in lacking)}{lacking}"
                )
