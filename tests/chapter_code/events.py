"""Drives a widget natively, through the same entry point as a page."""

import re
from xml.etree import ElementTree

from site_build.kit.serve import answer
from site_build.kit.state import decode, encode


def replies(kind, *events, state=None):
    """The reply to each of some events, such as "gamma=0.5" and "step"."""
    start = encode(kind())
    for event in events:
        name, _, value = event.partition("=")
        reply = answer(kind, start, state or start, name, value)
        state = reply["state"]
        yield reply


def after(kind, *events):
    """The widget after the events, none of which may be refused."""
    state = encode(kind())
    for reply in replies(kind, *events):
        assert "notice" not in reply
        state = reply["state"]
    return decode(kind, state)


def texts(widget, css_class):
    """The text of each element of the view that has the class."""
    view = ElementTree.fromstring(f"<div>{re.sub('<input[^>]*>', '', widget.view())}</div>")
    return [
        " ".join("".join(element.itertext()).split())
        for element in view.iter()
        if css_class in element.get("class", "").split()
    ]
