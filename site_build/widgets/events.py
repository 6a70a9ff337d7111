"""The events that a reader could send from a view."""

from html.parser import HTMLParser
from typing import NamedTuple

from site_build.kit.widget import Step, Widget

SAMPLE_STROKE = "down 0.3,0.3 0.6,0.6"


class Event(NamedTuple):
    """The name of an action or field, and the text that the page sends with it."""

    name: str
    value: str = ""


class Offers(HTMLParser):
    """What the enabled controls of a reply's HTML can send."""

    def __init__(self, kind: type[Widget], html: str) -> None:
        super().__init__()
        self.kind = kind
        self.buttons: list[Event] = []
        self.clicks: list[Event] = []
        self.choices: list[Event] = []
        self.others: list[Event] = []
        self.feed(html)

    def everything(self) -> list[Event]:
        return list(dict.fromkeys(self.buttons + self.choices + self.clicks + self.others))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if "disabled" in given or given.get("aria-disabled") == "true":
            return
        if (name := given.get("data-action")) and name != "undo":
            group = self.clicks if "data-arg" in given else self.buttons
            group.append(Event(name, given.get("data-arg", "")))
        if name := given.get("data-field"):
            field = self.kind.fields[name]
            is_choice = tag == "select" or given.get("type") in ("radio", "checkbox")
            group = self.choices if is_choice else self.others
            group += [Event(name, field.to_control(value)) for value in field.samples()]
        if name := given.get("data-pad"):
            self.others.append(Event(name, SAMPLE_STROKE))
        if name := given.get("data-key-action"):
            self.others += [Event(name, key) for key in given["data-keys"].split()]


def event_of(kind: type[Widget], step: Step) -> Event:
    """The event that a step of `Widget.likely` stands for."""
    name, value = (step, "") if isinstance(step, str) else step
    if field := kind.fields.get(name):
        return Event(name, field.to_control(field.checked(value)))
    if name != "reset" and name not in kind.actions:
        raise ValueError(f"likely() names {name!r}, which is neither a field nor an action.")
    return Event(name, str(value))
