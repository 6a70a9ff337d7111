"""Uses the site through WebDriver, with real clicks and keys."""

import json

from selenium.common import TimeoutException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.widgets import BUSY, DESCRIBE_BOTH, native_html

PATIENCE_SECONDS = 60


class Reader:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, path):
        self.driver.get(self.url + path)

    def call(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def until(self, condition, what=""):
        try:
            return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.25).until(lambda _: condition())
        except TimeoutException:
            said = [part.text for part in self.all(".tb-message, .tb-status, .tb-cell-status")]
            raise AssertionError(f"Gave up waiting: {what}. The page says {said}") from None

    def all(self, selector, within=None):
        return (within or self.driver).find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, within=None):
        return self.until(lambda: self.all(selector, within), selector)[0]

    def text(self, selector, within=None):
        return self.find(selector, within).get_property("textContent")

    def data(self, element):
        return self.call("(element) => ({...element.dataset})", element)

    def show(self, element):
        """Scrolls clear of the theme's header."""
        self.call("(element) => element.scrollIntoView({block: 'center'})", element)
        return element

    def click(self, element):
        self.drag(element, (0.5, 0.5))

    def drag(self, element, *shares):
        """Drags through points, given as shares of the element's width and height."""
        # By position, because WebKit's driver cannot aim at a part of a drawing.
        box = self.call("(e) => e.getBoundingClientRect().toJSON()", self.show(element))
        actions = ActionBuilder(self.driver, duration=0)
        for n, (x, y) in enumerate(shares):
            place = box["x"] + x * box["width"], box["y"] + y * box["height"]
            actions.pointer_action.move_to_location(*map(round, place))
            if n == 0:
                actions.pointer_action.pointer_down()
        actions.pointer_action.pointer_up()
        actions.perform()

    def settle(self, widget):
        is_busy = "(root, busy) => root.matches(busy) || root.querySelector(busy) !== null"
        self.until(lambda: not self.call(is_busy, widget, BUSY), "the widget is still busy")

    def expect_native(self, widget, *events):
        native = native_html(json.loads(self.data(widget)["setup"]), events)
        self.settle(widget)
        shown, native = self.call(DESCRIBE_BOTH, widget, native)
        assert shown == native, events
