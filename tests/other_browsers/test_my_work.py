"""The main path through My work: list, download and load."""

import json

from tests.browser.my_work import PUT, STORED, as_texts, code
from tests.browser.server import serve
from tests.other_browsers.reader import Reader

# WebDriver has no common way to reach a download, so this takes the file from the page's link.
CATCH_DOWNLOAD = """() => {
  HTMLAnchorElement.prototype.click = async function () {
    window.downloaded = await (await fetch(this.href)).text();
  };
}"""
# Nor can WebKit's driver choose a file in a hidden input.
CHOOSE = """(picker, text) => {
  const chosen = new DataTransfer();
  chosen.items.add(new File([text], "work.json"));
  picker.files = chosen.files;
  picker.dispatchEvent(new Event("change"));
}"""


def test_work_is_listed_downloaded_and_loaded_at_another_address(reader, site):
    records = {"exercise/q_value": code("é()", solved="é()"), "named/gone": code("lost()")}
    reader.open("my-work.html")
    reader.call(PUT, as_texts(records))
    reader.driver.refresh()
    assert "Solved" in reader.text('[data-name="exercise/q_value"]')
    assert "lost()" in reader.text('[data-name="named/gone"]')
    reader.call(CATCH_DOWNLOAD)
    reader.click(reader.find(".tb-work-buttons button"))
    file = reader.until(lambda: reader.call("() => window.downloaded"), "the download")

    with serve(site, "/") as elsewhere:
        other = Reader(reader.driver, elsewhere.url)
        other.open("my-work.html")
        for text, words in [(file[:-9], "damaged"), (file, "Loaded 2"), (file, "Nothing new")]:
            other.call(CHOOSE, other.find(".tb-work [type=file]"), text)
            other.until(lambda words=words: words in other.text(".tb-work-message"), words)
        assert {name: json.loads(text) for name, text in other.call(STORED).items()} == records
        assert "Exercises solved: 1 of" in other.text(".tb-work-totals")
