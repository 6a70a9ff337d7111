"""`::: widget name`: a live widget, with its first view, its recorded replies and its own page."""

from site_build.assets import ROOT
from site_build.bundle import Bundle
from site_build.directives.base import Frame, Part
from site_build.kit.html import join, tag
from site_build.maths.formulas import page_title
from site_build.widgets.markup import widget_html
from site_build.widgets.page import widget_page


class WidgetPart(Part):
    usage = "name"
    options = None
    is_live = True
    back_label = ""

    def start(self) -> None:
        name, workshop = self.directive.argument, self.workshop
        number = workshop.count("widget", name)
        self.id = name if number == 1 else f"{name}-{number}"
        self.own_page = f"widgets/{self.id}.html"
        target = "site_build.widgets.prepare:prepare_widget"
        self.job = workshop.pool.submit(target, workshop.book.code, name, self.directive.options)

    def enlist(self) -> None:
        outcome, workshop = self.job.result(), self.workshop
        self.prepared = outcome.value
        workshop.live.need([self.prepared["widget"].partition(":")[0]], outcome.files_read())
        workshop.live.ship(self.prepared["files"])
        # A widget that is placed twice with the same options is tried once.
        label = f"{self.directive.argument} {self.directive.options}"
        workshop.live.prove(label, self.prepared["probes"], self.complain)
        self.html = widget_html(
            self.directive.argument,
            self.prepared,
            element_id=f"widget-{self.id}",
            replies_url=workshop.assets.publish(
                "replies", self.id, ".json", self.prepared["replies"]
            ),
            page_url=ROOT + self.own_page,
        )

    def frame(self) -> Frame:
        self.back_label = page_title(self.page, self.workshop.maths)
        return self.captioned('<figure class="tb-live">', [self.workshop.assets.block(self.html)])

    def own_page_html(self, bundle: Bundle, settings: str, home_url: str) -> str:
        """`home_url` leads from the site's root to the page that the widget stands on."""
        head = join(
            tag("link", rel="stylesheet", href=ROOT + bundle.stylesheet),
            tag("script", src=ROOT + bundle.script, defer=True),
        )
        page = widget_page(
            title=self.prepared["title"],
            widget=self.html,
            head=head,
            textbook=settings,
            back_url=f"{ROOT}{home_url}#widget-{self.id}",
            back_label=self.back_label,
        )
        return page.replace(ROOT, "../")
