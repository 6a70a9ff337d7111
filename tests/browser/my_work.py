"""Drives the page My work as a reader would."""

import json

from playwright.sync_api import expect

BOOK = "Dynamic programming"
PUT = """(texts) => {
  const {book, root} = JSON.parse(document.querySelector("[data-textbook]").dataset.textbook);
  for (const [name, text] of Object.entries(texts)) {
    const key = ["textbook", book, new URL(root, location).pathname, name];
    localStorage.setItem(JSON.stringify(key), text);
  }
}"""
STORED = """() => Object.fromEntries(Object.entries(localStorage)
  .filter(([key]) => key.startsWith('["textbook"'))
  .map(([key, text]) => [JSON.parse(key).at(-1), text]))"""


def code(text, *earlier, **more):
    return {"version": 1, "code": text, "original": "0", "earlier": list(earlier), **more}


def answer(text, **more):
    return {"version": 1, "text": text, **more}


def drawing(state, **more):
    return {"version": 1, "state": state, "waiting": [], **more}


def as_texts(records):
    return {name: r if isinstance(r, str) else json.dumps(r) for name, r in records.items()}


def work_file(named, **changes):
    listed = [{"name": name, "record": record} for name, record in named.items()]
    file = {"format": "textbook-work", "version": 1, "book": BOOK, "records": listed}
    return json.dumps(file | changes).encode()


class MyWork:
    def __init__(self, page, url, records=None):
        self.page, self.root = page, page.locator("[data-my-work]")
        self.message = self.root.get_by_role("status")
        page.goto(url + "my-work.html")
        expect(self.message).to_be_attached()
        if records:
            self.put(records)

    def put(self, records):
        """A text is stored as it stands."""
        self.page.evaluate(PUT, as_texts(records))
        self.page.evaluate("dispatchEvent(new Event('pageshow'))")

    def stored(self):
        return self.page.evaluate(STORED)

    def names(self, kind):
        entries = json.loads(self.root.get_attribute("data-my-work"))["entries"]
        return [entry["name"] for entry in entries if entry["kind"] == kind]

    def card(self, name):
        return self.root.locator(f'li[data-name="{name}"]')

    def group(self, heading):
        return self.root.locator("section", has=self.page.get_by_role("heading", name=heading))

    def download(self, label="Download my work"):
        with self.page.expect_download() as download:
            self.root.get_by_role("button", name=label).click()
        return download.value.path().read_bytes()

    def load(self, content):
        """Loads bytes or a path, and gives the message."""
        if isinstance(content, bytes):
            content = {"name": "work.json", "mimeType": "application/json", "buffer": content}
        picker = self.root.locator("[type=file]")
        picker.set_input_files(content)
        expect(picker).to_have_value("")
        return self.message.text_content()
