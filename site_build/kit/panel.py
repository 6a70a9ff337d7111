"""All of a widget that changes with its state: the view, the status and the controls."""

from site_build.kit.html import Html, join, tag
from site_build.kit.widget import Widget


def panel(widget: Widget) -> Html:
    view = join(widget.view())
    buttons = [
        widget.control(name)
        for name, action in widget.actions.items()
        if action.label and not _placed(widget, name, view)
    ]
    fields = [
        widget.control(name)
        for name, field in widget.fields.items()
        if field.label and not _placed(widget, name, view)
    ]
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


def _placed(widget: Widget, name: str, view: Html) -> bool:
    return widget.control(name) in view
