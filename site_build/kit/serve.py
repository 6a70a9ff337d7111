"""Answers a page's events. The build and the reader's browser both call `respond`."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeAlias

from site_build.kit.actions import Again, Copy, Download, Effect
from site_build.kit.fields import Refusal
from site_build.kit.panel import panel
from site_build.kit.state import decode, encode, from_link, from_saved
from site_build.kit.widget import Widget

Reply: TypeAlias = dict[str, Any]

TARGET = f"{__name__}:respond"
# None can be the name of a field or an action.
SHOW = ":show"
OPEN_LINK = ":link"
OPEN_SAVED = ":saved"
WORK = ":work"


def respond(request: str) -> str:
    """JSON in and out. A request has `widget`, `start`, `state`, `name` and `value`."""
    event = json.loads(request)
    module, _, name = event.pop("widget").partition(":")
    return json.dumps(answer(getattr(import_module(module), name), **event), ensure_ascii=False)


def answer(kind: type[Widget], start: str, state: str, name: str, value: str) -> Reply:
    """The reply to one event: `state`, `html` and `status`, and any effect or notice."""
    if name == OPEN_LINK:
        return _open(from_link, kind, start, value, "This link")
    if name == OPEN_SAVED:
        return _open(from_saved, kind, start, value, "Your saved work")
    widget = decode(kind, state)
    try:
        effect = _apply(widget, start, name, value)
        widget.validate()
        reply = _shown(widget) | _described(effect)
        if kind.remembered and (lost := widget.displaced(decode(kind, state))):
            reply["keep"] = {
                "state": _link(lost),
                "status": lost.status(),
                "summary": lost.summary(),
            }
        return reply
    except Refusal as refusal:
        return _shown(decode(kind, state)) | {"notice": str(refusal)}


def _open(
    read: Callable[[type[Widget], str], Widget],
    kind: type[Widget],
    start: str,
    state: str,
    what: str,
) -> Reply:
    try:
        return _shown(read(kind, state))
    except Refusal as refusal:
        cause = str(refusal)
    except Exception:  # Fields that are valid one by one can still break a view together.
        cause = "Its settings do not fit together."
    notice = f"{what} could not be used, so the defaults are shown. {cause}"
    return _shown(decode(kind, start)) | {"notice": notice}


def _apply(widget: Widget, start: str, name: str, value: str) -> Effect:
    # A reader who clicks ahead of the replies can reach a control that has since gone.
    if name == SHOW or name in widget.hidden() or name in widget.disabled():
        return None
    if name == WORK:
        widget.work()
    elif name == "reset":
        widget.reset(decode(type(widget), start))
    elif field := widget.fields.get(name):
        before = type(widget)(**{key: getattr(widget, key) for key in widget.fields})
        setattr(widget, name, field.from_control(value))
        if getattr(widget, name) != getattr(before, name):
            widget.changed(name, before)
    elif name in widget.actions:  # Saved work may wait on one that a new edition has dropped.
        parse, method = widget.actions[name].parse, getattr(widget, name)
        effect: Effect = method(parse(value)) if parse and value else method()
        return effect
    return None


def _shown(widget: Widget) -> Reply:
    reply: Reply = {"state": encode(widget), "html": str(panel(widget)), "status": widget.status()}
    if widget.transient or widget.unshared:
        reply["link"] = _link(widget)
    if widget.unshared:
        reply["saved"] = encode(widget, without=widget.transient)
    if summary := widget.summary():
        reply["summary"] = summary
    if widget.has_work():
        reply["working"] = True
    return reply


def _link(widget: Widget) -> str:
    return encode(widget, without={*widget.transient, *widget.unshared})


def _described(effect: Effect) -> Reply:
    match effect:
        case Again(seconds):
            return {"again": seconds}
        case Copy(text):
            return {"copy": text}
        case Download():
            return {"download": effect._asdict()}
    return {}
