"""Drives a cell as a reader would."""

import re

from playwright.sync_api import expect


class Cell:
    def __init__(self, page, name):
        self.root = page.locator(f'[data-cell="{name}"]').first
        self.textbox = self.root.get_by_role("textbox")
        self.status = self.root.locator(".tb-cell-status")
        self.notice = self.root.locator(".tb-cell-notice")
        self.output = self.root.locator("samp")
        self.old_note = self.root.locator(".tb-old-note")

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True)

    def open(self):
        if not self.root.locator(".cm-content").count():
            self.root.get_by_role("button", name="Edit").click()
            expect(self.root.locator(".cm-content")).to_be_focused()
        return self

    def write(self, code):
        self.open().textbox.focus()
        self.root.page.keyboard.press("ControlOrMeta+a")
        self.root.page.keyboard.insert_text(code)
        self.expect_code(code)
        return self

    def expect_code(self, code):
        """The editor draws only the lines in view, so this reads the copy that is printed."""
        expect(self.root.locator(".tb-source code")).to_have_js_property("textContent", code)

    def code(self):
        return self.root.locator(".tb-source code").text_content()

    def start(self, code=None):
        if code is not None:
            self.write(code)
        self.button("Run").click()

    def run(self, code=None):
        """Runs to the end, and gives the output."""
        self.start(code)
        return self.finished()

    def finished(self):
        expect(self.root).to_have_attribute("data-outcome", re.compile("."), timeout=120_000)
        return self.output.text_content()
