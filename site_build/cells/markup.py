"""The element that holds a cell in a page. web/cell.js brings it to life."""

import json
import re
from html import escape
from typing import Any

from site_build.kit.html import Html, tag

# web/lines.js does the same for what a run prints.
ALWAYS_FITS = 24  # Characters, on the narrowest screen.
NUMBER = re.compile(r"(-?\d[\d.]{0,19}(?:[eE][-+]?\d{1,3})?)")
TAG = re.compile(r"<[^>]*>")


def code_block(content: Html) -> Html:
    # The theme takes the tab stop away from `code`, so the part that scrolls is inside it.
    text = tag("span", _wrapping(content), class_="tb-text", tabindex=0)
    return tag("div", tag("pre", tag("code", text)), class_="highlight tb-source")


def output_block(output: str) -> Html:
    lines = Html("\n".join(map(_with_whole_numbers, output.split("\n"))))
    text = tag("samp", _wrapping(lines))
    printed = tag("pre", text, tabindex=0, role="group", aria_label="Output")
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
        tag("div", class_="tb-old-note", hidden=True),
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


def _wrapping(content: Html) -> Html:
    """Marks each line that may have to wrap, so that the rest of it hangs under its start."""

    def marked(line: str) -> str:
        text = TAG.sub("", line)
        if len(text) <= ALWAYS_FITS:
            return line
        indent = len(text) - len(text.lstrip(" "))
        return tag("span", Html(line), class_="tb-hanging", style=f"--tb-indent:{indent}")

    return Html("\n".join(map(marked, content.split("\n"))))


def _with_whole_numbers(line: str) -> str:
    pieces = NUMBER.split(line) if len(line) > ALWAYS_FITS else [line]
    return "".join(
        tag("span", piece, class_="tb-whole") if n % 2 else escape(piece, quote=False)
        for n, piece in enumerate(pieces)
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
