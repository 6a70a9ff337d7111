"""Finds a widget by name, applies a page's options, and runs it at build time."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from site_build.errors import BookError, suggestion
from site_build.kit.downloads import shipped_path
from site_build.kit.fields import Choice, Refusal
from site_build.kit.serve import OPEN_LINK, SHOW, TARGET, WORK, answer
from site_build.kit.widget import Widget
from site_build.source.modules import find_module, locate, nearest
from site_build.widgets.events import Event, Offers
from site_build.widgets.recorder import Recorder

SAMPLES_OF_AN_ACTION = 4


def prepare_widget(package: str, name: str, options: dict[str, str]) -> dict[str, Any]:
    """All that a page needs of the widget `name` of the book's `package`, as JSON data."""
    kind = _widget_class(package, name)
    recorder = Recorder(_configured(kind, name, options))
    address = f"{kind.__module__}:{kind.__qualname__}"
    common = {"widget": address, "start": recorder.start}
    replies = recorder.record()
    requests = dict.fromkeys(_tour(recorder), "") | recorder.digests
    return {
        "title": kind.title or name.rpartition(".")[2].replace("-", " ").capitalize(),
        "target": TARGET,
        "widget": address,
        "remembered": kind.remembered,
        "readings": {name: field.readings() for name, field in kind.fields.items() if field.label},
        "css": _css(kind),
        "files": {shipped_path(script): kind.download_text(script) for script in kind.downloads},
        "first": recorder.first,
        "replies": replies,
        "probes": [
            [TARGET, json.dumps(common | {"state": state} | event._asdict()), expected]
            for (state, event), expected in requests.items()
        ],
    }


def _widget_class(package: str, name: str) -> type[Widget]:
    dotted = name.replace("-", "_")
    module = locate(package, "widgets", dotted) if "." in name else f"{package}.widgets.{dotted}"
    if not (all(map(str.isidentifier, dotted.split("."))) and find_module(module)):
        hint = nearest(package, "widgets", module).replace("_", "-")
        raise BookError(f"there is no widget `{name}` ({module.replace('.', '/')}.py){hint}")
    class_name = dotted.rpartition(".")[2].title().replace("_", "")
    kind = getattr(import_module(module), class_name, None)
    if not (isinstance(kind, type) and issubclass(kind, Widget)):
        raise BookError(f"{module} must define `class {class_name}(Widget)`")
    return kind


def _configured(kind: type[Widget], name: str, options: dict[str, str]) -> Widget:
    widget = kind()
    for option, text in options.items():
        field = kind.fields.get(option.replace("-", "_"))
        if field is None:
            raise BookError(f"`{name}` has no option `{option}`{suggestion(option, kind.fields)}")
        try:
            setattr(widget, field.name, field.parse(text))
        except Refusal as refusal:
            hint = suggestion(text, field.options) if isinstance(field, Choice) else ""
            cause = hint or f": {refusal}"
            raise BookError(f"the option `{option}` cannot be `{text}`{cause}") from None
    try:
        widget.validate()
    except Refusal as refusal:
        raise BookError(f"the options of `{name}` do not fit together: {refusal}") from None
    while widget.has_work():
        widget.work()
    return widget


def _css(kind: type[Widget]) -> str:
    paths = [Path(inspect.getfile(kind)).parent / name for name in kind.stylesheets]
    for path in paths:
        if not path.is_file():
            raise BookError(f"{kind.__name__} names the stylesheet {path.name}, which is missing")
    css = " ".join(path.read_text(encoding="utf-8-sig") for path in paths)
    return re.sub(r"\s*\n\s*", " ", css).strip()


def _tour(recorder: Recorder) -> list[tuple[str, Event]]:
    """Requests that use each control, those that other controls bring into view included."""
    kind, start = recorder.kind, recorder.start
    requests = [(start, Event(SHOW)), (start, Event(OPEN_LINK, start))]
    tried: dict[str, set[str]] = {}
    replies = [recorder.first]
    for reply in replies:
        work = [Event(WORK)] if "working" in reply else []
        for event in Offers(kind, reply["html"]).everything() + work:
            values = tried.setdefault(event.name, set())
            enough = event.name in kind.actions and len(values) >= SAMPLES_OF_AN_ACTION
            if event.value not in values and not enough:
                values.add(event.value)
                requests.append((reply["state"], event))
                replies.append(answer(kind, start, reply["state"], *event))
    return requests
