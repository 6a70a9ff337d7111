"""Links to numbered parts."""

import posixpath
import re
from urllib.parse import quote

from site_build.directives.part import Context
from site_build.errors import BookError, suggestion
from site_build.maths.formulas import page_title
from site_build.pages.page import Page


def figure_link(name: str, page: Page, context: Context) -> str:
    """The Markdown for `@fig:name`."""
    if name not in context.figures:
        raise BookError(f"there is no figure `{name}`{suggestion(name, context.figures)}")
    pages = context.figures[name]
    home, number = pages.get(page.name) or next(iter(pages.values()))
    if home is page:
        return f"[Figure\u00a0{number}](#figure-{number})"
    path = quote(posixpath.relpath(home.name, posixpath.dirname(page.name) or "."))
    title = re.sub(r"[\\\[\]]", r"\\\g<0>", page_title(home, context.maths))
    return f"[Figure\u00a0{number} of “{title}”]({path}#figure-{number})"
