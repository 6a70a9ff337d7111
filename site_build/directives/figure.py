"""`::: figure module.function`: a numbered Matplotlib figure."""

import posixpath
import re
from urllib.parse import quote

from site_build.directives.base import Frame, Part, Workshop
from site_build.errors import BookError, suggestion
from site_build.kit.html import Html, join, tag
from site_build.maths.formulas import page_title, spoken_text
from site_build.pages.page import Page

NARROW_SCREEN = "screen and (max-width: 34em)"


class FigurePart(Part):
    usage = "module.function"
    options = ("alt",)

    def start(self) -> None:
        name, workshop = self.directive.argument, self.workshop
        self.number = workshop.count("figure", self.page.name)
        pages = workshop.figures.setdefault(name, {})
        pages.setdefault(self.page.name, (self.page, self.number))
        if not re.fullmatch(r"\w+(\.\w+)*", name):
            raise BookError(f"name a function of {workshop.book.code}/figures as module.function")
        if not self.directive.options.get("alt"):
            self.complain("it needs alt text: add a line `:alt: what the figure shows` below this")
        dotted = f"{workshop.book.code}.figures.{name}"
        self.job = workshop.pool.submit("site_build.figures.draw:draw_figure", dotted)

    def frame(self) -> Frame:
        span = self.directive.option_spans.get("alt")
        alt = spoken_text(self.page, span, self.workshop.maths) if span else ""
        pictures = join(self._picture(scheme, alt) for scheme in ("light", "dark"))
        opening = f'<figure class="tb-figure" id="figure-{self.number}">'
        return self.captioned(
            opening, [self.workshop.assets.block(tag("div", pictures))], f"Figure {self.number}"
        )

    def _picture(self, scheme: str, alt: str) -> Html:
        def published(variant: str) -> tuple[str, dict[str, object]]:
            drawn = self.job.result().value[variant]
            stem = f"{self.directive.argument}-{variant}"
            url = self.workshop.assets.publish("figures", stem, ".svg", drawn["svg"])
            return url, {"width": drawn["width"], "height": drawn["height"]}

        (wide, wide_size), (narrow, narrow_size) = published(scheme), published(f"{scheme}-narrow")
        source = tag("source", narrow_size, media=NARROW_SCREEN, srcset=narrow)
        # The light copy loads at once, because printing needs it whatever the screen shows.
        image = tag(
            "img", wide_size, src=wide, alt=alt, loading="lazy" if scheme == "dark" else None
        )
        return tag("picture", Html(source.removesuffix("</source>")), image, class_=f"tb-{scheme}")


def figure_link(name: str, page: Page, workshop: Workshop) -> str:
    """The Markdown for `@fig:name`."""
    if name not in workshop.figures:
        raise BookError(f"there is no figure `{name}`{suggestion(name, workshop.figures)}")
    pages = workshop.figures[name]
    home, number = pages.get(page.name) or next(iter(pages.values()))
    if home is page:
        return f"[Figure\u00a0{number}](#figure-{number})"
    path = quote(posixpath.relpath(home.name, posixpath.dirname(page.name) or "."))
    title = re.sub(r"[\\\[\]]", r"\\\g<0>", page_title(home, workshop.maths))
    return f"[Figure\u00a0{number} of “{title}”]({path}#figure-{number})"
