"""`::: figure module.function`: a numbered Matplotlib figure."""

import re

from site_build.directives.part import Frame, Part
from site_build.errors import BookError
from site_build.kit.html import Html, join, tag
from site_build.maths.formulas import spoken_text

NARROW_SCREEN = "screen and (max-width: 34em)"


class FigurePart(Part):
    kind, turn = "figure", 80
    usage = "module.function"
    options = ("alt",)

    def start(self) -> None:
        name, context = self.directive.argument, self.context
        self.number = context.count("figure", self.page.name)
        pages = context.figures.setdefault(name, {})
        pages.setdefault(self.page.name, (self.page, self.number))
        if not re.fullmatch(r"\w+(\.\w+)*", name):
            raise BookError(f"name a function of {context.book.code}, as module.function")
        if not self.directive.options.get("alt"):
            self.complain("it needs alt text: add a line `:alt: what the figure shows` below this")
        self.job = context.pool.submit(
            "site_build.figures.draw:draw_figure", context.book.code, name
        )

    def frame(self) -> Frame:
        span = self.directive.option_spans.get("alt")
        alt = spoken_text(self.page, span, self.context.maths) if span else ""
        pictures = join(self._picture(scheme, alt) for scheme in ("light", "dark"))
        opening = f'<figure class="tb-figure" id="figure-{self.number}">'
        return self.captioned(
            opening, [self.context.assets.block(tag("div", pictures))], f"Figure {self.number}"
        )

    def _picture(self, scheme: str, alt: str) -> Html:
        def published(variant: str) -> tuple[str, dict[str, object]]:
            drawn = self.job.result().value[variant]
            stem = f"{self.directive.argument}-{variant}"
            url = self.context.assets.publish("figures", stem, ".svg", drawn["svg"])
            return url, {"width": drawn["width"], "height": drawn["height"]}

        (wide, wide_size), (narrow, narrow_size) = published(scheme), published(f"{scheme}-narrow")
        source = tag("source", narrow_size, media=NARROW_SCREEN, srcset=narrow)
        # The light copy loads at once, because printing needs it whatever the screen shows.
        image = tag(
            "img", wide_size, src=wide, alt=alt, loading="lazy" if scheme == "dark" else None
        )
        return tag("picture", Html(source.removesuffix("</source>")), image, class_=f"tb-{scheme}")
