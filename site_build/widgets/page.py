"""A widget's own page, which fills the screen or sits in another site's frame."""

from site_build.kit.html import Html, tag

# Inline and first, so that the page never paints in the wrong scheme or layout.
BEFORE_PAINT = Html(
    "{const dark=matchMedia('(prefers-color-scheme: dark)'),data=document.body.dataset,"
    "query=new URLSearchParams(location.search),chosen=query.get('scheme');"
    "(dark.onchange=()=>{"
    "data.mdColorScheme=(chosen?chosen==='dark':dark.matches)?'slate':'default'})();"
    "if(query.get('embed')==='1')data.embed=''}"
)


def widget_page(
    *, title: str, widget: str, head: str, textbook: str, back_url: str, back_label: str
) -> str:
    """A whole document. `widget`, `head` and `textbook` are HTML; the rest is text."""
    metadata = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width,initial-scale=1"),
        tag("title", title),
        tag("link", rel="icon", href="data:,"),
        Html(head),
    )
    header = tag("header", tag("h1", title), tag("a", f"← {back_label}", href=back_url))
    body = tag(
        "body",
        tag("script", BEFORE_PAINT),
        tag("main", header, Html(widget)),
        Html(textbook),
        class_="tb-widget-page",
        data_md_color_scheme="default",
    )
    return "<!doctype html>" + tag("html", metadata, body, lang="en")
