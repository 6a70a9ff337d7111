"""`::: listing module.name ...`: definitions cut from the real source."""

from site_build.directives.base import Frame, Part
from site_build.kit.html import Html, tag


class ListingPart(Part):
    usage = "module.name"

    def start(self) -> None:
        names = self.directive.argument.replace(",", " ").split()
        target = "site_build.scripts.listing:cut_listing"
        self.job = self.workshop.pool.submit(target, self.workshop.book.code, names)

    def frame(self) -> Frame:
        listing = self.job.result().value
        box = code_box(", ".join(listing["files"]), Html(listing["html"]))
        return self.captioned('<figure class="tb-code">', [self.workshop.assets.block(box)])


def code_box(title: str, content: str) -> Html:
    code = tag("pre", tag("code", content, tabindex=0))
    return tag("div", tag("div", title, class_="tb-code-title"), code, class_="highlight")
