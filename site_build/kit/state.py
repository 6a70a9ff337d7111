"""A widget's state as one string, which is also what a shared link carries.

Version 1 is "1." and then the fields as a JSON object, in URL-safe Base64 without padding.
"""

import json
from base64 import b64decode, urlsafe_b64encode
from collections.abc import Collection
from contextlib import suppress
from typing import TypeVar

from site_build.kit.fields import Refusal
from site_build.kit.widget import Widget

W = TypeVar("W", bound=Widget)

VERSION = "1"
LONGEST_LINK = 16_000


def encode(widget: Widget, without: Collection[str] = ()) -> str:
    values = {name: getattr(widget, name) for name in widget.fields if name not in without}
    data = json.dumps(values, separators=(",", ":")).encode()
    return f"{VERSION}.{urlsafe_b64encode(data).decode().rstrip('=')}"


def decode(kind: type[W], state: str) -> W:
    """The widget in a state. A field that the state does not name takes its default."""
    values = _values(state)
    if not values.keys() <= kind.fields.keys():
        raise Refusal("It belongs to another widget.")
    return kind(**values)


def from_link(kind: type[W], state: str) -> W:
    """As `decode`, for a state that anyone may have written."""
    if len(state) > LONGEST_LINK:
        raise Refusal("It is too long.")
    widget = decode(kind, state)
    widget.validate()
    return widget


def from_saved(kind: type[W], state: str) -> W:
    """As `decode`, for a state from an older edition: the fields that still fit are kept."""
    values = {}
    for name, value in _values(state).items():
        with suppress(KeyError, Refusal):
            values[name] = kind.fields[name].checked(value)
    widget = kind(**values)
    widget.validate()
    return widget


def _values(state: str) -> dict[str, object]:
    version, _, body = state.partition(".")
    if version != VERSION:
        raise Refusal("Its format is unknown.")
    try:
        values = json.loads(b64decode(body + "=" * (-len(body) % 4), b"-_", validate=True))
    except (ValueError, RecursionError):
        raise Refusal("It is damaged or cut short.") from None
    if not isinstance(values, dict):
        raise Refusal("It belongs to another widget.")
    return values
