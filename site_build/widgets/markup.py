"""The element that holds a widget in a page."""

import json
from typing import Any

from site_build.kit.html import Html, tag

# Notes what a reader does before the page's script arrives, for that script to replay.
NOTE_EARLY_INPUT = (
    "{let{type,target,pageX:x,pageY:y}=event,{value,checked}=target;"
    "(this.early??=[]).push({type,target,value,checked,x,y})}"
)


def widget_html(
    name: str, prepared: dict[str, Any], *, element_id: str, replies_url: str, page_url: str
) -> str:
    """The widget's first view in its frame. Both URLs are relative to the page."""
    first = prepared["first"]
    setup = {
        "target": prepared["target"],
        "widget": prepared["widget"],
        "state": first["state"],
        "status": first["status"],
        "link": first.get("link"),
        "saved": first.get("saved"),
        "summary": first.get("summary"),
        "readings": prepared["readings"],
        "remembered": prepared["remembered"],
        "replies": replies_url,
    }
    css = prepared["css"].replace("</", "<\\/")
    # A form keeps the radio buttons of two widgets apart. With this method it is never sent.
    panel = tag(
        "form",
        Html(first["html"]),
        class_="tb-panel",
        method="dialog",
        autocomplete="off",
        novalidate=True,
        onclick=NOTE_EARLY_INPUT,
        oninput=NOTE_EARLY_INPUT,
    )
    root = tag(
        "div",
        tag("style", Html(css)) if css else None,
        panel,
        _footer(page_url, prepared["remembered"]),
        tag("div", class_="tb-spoken", role="status"),
        id=element_id,
        class_="tb-widget",
        role="group",
        tabindex=-1,  # A click anywhere in it gives it the keys, and so Ctrl+Z.
        aria_label=prepared["title"],
        data_widget=name,
        data_python="idle",
        data_setup=json.dumps(setup, ensure_ascii=False),
        data_search_exclude="",
    )
    return str(root)


def _footer(page_url: str, remembered: bool) -> Html:
    message = tag(
        "div",
        tag("noscript", tag("span", "Turn on JavaScript to use the controls.")),
        tag("span", class_="tb-activity"),
        tag("span", class_="tb-notice", aria_live="polite"),
        tag("button", "Retry", type="button", class_="tb-button", data_tool="retry", hidden=True),
        class_="tb-message",
    )
    share = tag(
        "div",
        tag("button", "Keep a copy", type="button", data_tool="keep") if remembered else None,
        tag("button", "Copy link", type="button", data_tool="link"),
        tag("button", "Embed", type="button", data_tool="embed"),
        tag("a", "Full screen", href=page_url, data_tool="page"),
        class_="tb-share",
    )
    return tag(
        "div",
        tag("progress", value=0, aria_label="Loading Python", hidden=True),
        message,
        share,
        tag("textarea", class_="tb-copy", aria_label="Text to copy", readonly=True, hidden=True),
        class_="tb-footer",
    )
