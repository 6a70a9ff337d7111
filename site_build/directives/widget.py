"""`::: widget name`: a live widget, with its first view, its recorded replies and its own page."""

from site_build.assets import ROOT
from site_build.directives.base import Frame, Part
from site_build.widgets.markup import widget_html


class WidgetPart(Part):
    usage = "name"
    options = None
    is_live = True

    def start(self) -> None:
        name, workshop = self.directive.argument, self.workshop
        number = workshop.count("widget", name)
        self.id = name if number == 1 else f"{name}-{number}"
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
            page_url=f"{ROOT}widgets/{self.id}.html",
        )

    def frame(self) -> Frame:
        return self.captioned('<figure class="tb-live">', [self.workshop.assets.block(self.html)])
