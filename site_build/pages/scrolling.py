"""Puts each table in a box that scrolls and shows when it has more, with no need of a script."""

import re

# styles/book.css shows this at each edge beyond which there is more.
MORE = '<span class="tb-more"></span>'
TABLE_TAG = re.compile(
    r"""<!--.*?--> | <(script|style|textarea)\b.*?</\1> | <(?P<table>/?table)\b[^>]*>
    | <\w[^<>]*="[^"<]*<[^"]*"  # An attribute that holds markup.""",
    re.DOTALL | re.VERBOSE,
)


def with_scrolling_tables(html: str) -> str:
    boxed: list[bool] = []  # For each table that is open.

    def wrapped(found: re.Match[str]) -> str:
        if found["table"] == "table":
            # Code with line numbers is a table that scrolls by itself.
            boxed.append(not boxed and "highlighttable" not in found[0])
            return f'<div class="tb-scroll"><div>{found[0]}' if boxed[-1] else found[0]
        is_end = found["table"] and boxed and boxed.pop()
        return f"{found[0]}{MORE}</div></div>" if is_end else found[0]

    return TABLE_TAG.sub(wrapped, html) if "<table" in html else html
