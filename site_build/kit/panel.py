"""All of a widget that changes with its state: the view, the status and the controls."""

from site_build.kit.html import Html, join, tag
from site_build.kit.widget import Widget


def panel(widget: Widget) -> Html:
    view = join(widget.view())
    buttons = [_slot(widget, name, view) for name, item in widget.actions.items() if item.label]
    fields = [_slot(widget, name, view) for name, item in widget.fields.items() if item.label]
    history = [
        tag("button", label, type="button", class_="tb-button tb-quiet", data_action=name)
        for name, label in (("undo", "Undo"), ("reset", "Reset"))
        if name not in widget.hidden()
    ]
    return join(
        tag("div", view, class_="tb-view"),
        tag("p", widget.status(), class_="tb-status"),
        tag("div", buttons, tag("span", history, class_="tb-history"), class_="tb-buttons"),
        tag("div", fields, class_="tb-fields"),
    )


def _slot(widget: Widget, name: str, view: Html) -> Html:
    """An absent control leaves its slot, so that its neighbours keep their elements and focus."""
    control = widget.control(name)
    return tag("div", None if control in view else control)
