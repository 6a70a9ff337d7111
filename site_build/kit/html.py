"""HTML and SVG from function calls. Text is escaped unless it is already `Html`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TypeAlias

Attributes: TypeAlias = dict[str, object]
Child: TypeAlias = "str | float | Attributes | Iterable[Child] | None"

VOID_TAGS = frozenset({"br", "col", "hr", "img", "input", "link", "meta", "wbr"})


class Html(str):
    """Markup that is safe to put in a page as it stands."""

    __slots__ = ()


def tag(name: str, /, *children: Child, **attributes: object) -> Html:
    """An element. A child is text, `Html`, None, a dict of attributes, or an iterable of these.

    `class_` becomes `class` and `stroke_width` becomes `stroke-width`. An attribute that is None
    or False is left out, except that `aria_*` attributes spell out "true" and "false".
    """
    content: list[str] = []
    _gather(children, content, attributes)
    opening = "".join([_attribute(key, value) for key, value in attributes.items()])
    if name in VOID_TAGS:
        return Html(f"<{name}{opening}>")
    return Html(f"<{name}{opening}>{''.join(content)}</{name}>")


def join(*children: Child) -> Html:
    """Several pieces side by side, with no element around them."""
    content: list[str] = []
    _gather(children, content, {})
    return Html("".join(content))


def svg(width: float, height: float, label: str, /, *children: Child, **attributes: object) -> Html:
    """A drawing that scales to its box. `label` names it for screen readers."""
    if not isinstance(label, str) or isinstance(label, Html):
        raise TypeError("svg takes a width, a height and a label in plain text, then its children")
    content: list[str] = []
    _gather(children, content, attributes)
    body = Html("".join(content))
    # Screen readers skip whatever is inside an image, so one with controls is a group.
    role = "group" if ' tabindex="' in body or "tabindex" in attributes else "img"
    box = f"0 0 {width:g} {height:g}"
    return tag("svg", body, attributes, viewBox=box, role=role, aria_label=label)


def table(caption: str, headings: Sequence[Child], rows: Iterable[Sequence[Child]]) -> Html:
    """A table whose first column heads its rows."""
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    )
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    parts = tag("caption", caption), tag("thead", head), tag("tbody", body)
    return tag("table", parts, class_="tb-data")


def spoken(*children: Child) -> Html:
    """Content for screen readers alone, such as the `table` that stands for a drawing."""
    return tag("div", children, class_="tb-spoken")


def readouts(values: Mapping[str, Child]) -> Html:
    """A few large numbers, each under its name."""
    pairs = (tag("div", tag("dt", name), tag("dd", value)) for name, value in values.items())
    return tag("dl", pairs, class_="tb-readouts")


def shade(value: float) -> str:
    """A CSS colour on the diverging scale from -1 to 1. It follows the page's colour scheme."""
    end = "positive" if value > 0 else "negative"
    return f"color-mix(in srgb,var(--tb-{end}) {min(abs(value), 1):.0%},var(--tb-panel))"


def _escape(text: str) -> str:
    # The standard library's `html` would add its table of entities to every reader's download.
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _gather(children: Iterable[Child], content: list[str], attributes: Attributes) -> None:
    for child in children:
        if isinstance(child, str):
            content.append(child if isinstance(child, Html) else _escape(child))
        elif isinstance(child, dict):
            attributes.update(child)
        elif isinstance(child, Iterable):
            _gather(child, content, attributes)
        elif child is not None:
            content.append(str(child))


@cache
def _attribute_name(key: str) -> str:
    return key.rstrip("_").replace("_", "-")


def _attribute(key: str, value: object) -> str:
    name = _attribute_name(key)
    if isinstance(value, str):
        text = _escape(value).replace('"', "&quot;")
    elif isinstance(value, float):
        text = f"{value:z.2f}".rstrip("0").rstrip(".")
    elif value is None:
        return ""
    elif isinstance(value, bool):
        if not name.startswith("aria-"):
            return f" {name}" if value else ""
        text = str(value).lower()
    else:
        return _attribute(key, str(value))
    return f' {name}="{text}"'
