"""The element that holds a cell in a page. web/src/cell.js brings it to life."""

import json
from typing import Any

from site_build.kit.html import Html, tag


def code_block(content: Html) -> Html:
    # The theme takes the tab stop away from `code`, so the part that scrolls is inside it.
    text = tag("span", content, class_="tb-text", tabindex=0)
    return tag("div", tag("pre", tag("code", text)), class_="highlight tb-source")


def output_block(output: str) -> Html:
    printed = tag("pre", tag("samp", output), tabindex=0, role="group", aria_label="Output")
    return tag("div", printed, class_="tb-output", hidden=not output)


def cell_html(title: str, code: Html | None, output: Html, setup: dict[str, Any] | None) -> Html:
    """With no `setup`, it cannot be run."""
    heading = tag("div", title, class_="tb-code-title") if title else None
    if setup is None:
        return tag("div", heading, code, output, class_="tb-cell")
    return tag(
        "div",
        heading,
        code or tag("div", code_block(Html()), hidden=True, class_="tb-script"),
        _toolbar("Edit" if code else "Edit the script"),
        output,
        tag("ul", class_="tb-cases", hidden=True),
        id=f"tb-cell-{setup['position']}",
        class_="tb-cell",
        role="group",
        aria_label=setup["label"],
        data_cell=setup["name"],
        data_state="idle",
        data_setup=json.dumps(setup, ensure_ascii=False),
    )


def _toolbar(edit: str) -> Html:
    def button(label: str, tool: str, *, hidden: bool = True) -> Html:
        return tag("button", label, type="button", data_tool=tool, hidden=hidden)

    return tag(
        "div",
        tag("progress", value=0, aria_label="Loading Python", hidden=True),
        button("Run", "run", hidden=False),
        button("Stop", "stop"),
        button("Retry", "retry"),
        tag("span", class_="tb-cell-status", role="status"),
        tag(
            "span",
            button("Undo reset", "restore"),
            button("Reset", "reset"),
            button(edit, "edit", hidden=False),
            class_="tb-cell-tools",
        ),
        tag("span", class_="tb-cell-notice", aria_live="polite"),
        class_="tb-toolbar",
    )
