"""`::: widget name`: a live widget, with its first view, its recorded replies and its own page."""

from site_build.directives.part import Frame, Part
from site_build.kit.html import join, tag
from site_build.maths.formulas import page_title
from site_build.pages.assets import ROOT
from site_build.web.bundle import Bundle
from site_build.widgets.markup import widget_html
from site_build.widgets.page import widget_page


class WidgetPart(Part):
    kind, turn = "widget", 10
    usage = "name"
    options = None
    is_live = True
    back_label = ""

    def start(self) -> None:
        name, context = self.directive.argument, self.context
        self.name = context.short_name(name, "-", self.kind)
        number = context.count("widget", self.name)
        self.id = self.name if number == 1 else f"{self.name}-{number}"
        self.own_page = f"widgets/{self.id}.html"
        target = "site_build.widgets.prepare:prepare_widget"
        self.job = context.pool.submit(target, context.book.code, name, self.directive.options)

    def request_browser_code(self) -> None:
        outcome, context = self.job.result(), self.context
        self.prepared = outcome.value
        context.widget_code.need([self.prepared["widget"].partition(":")[0]], outcome.files_read())
        context.widget_code.ship(self.prepared["files"])
        # A widget that is placed twice with the same options is tried once.
        label = f"{self.directive.argument} {self.directive.options}"
        context.widget_code.try_in_browser(label, self.prepared["probes"], self.complain)
        self.html = widget_html(
            self.name,
            self.prepared,
            element_id=f"widget-{self.id}",
            replies_url=context.assets.publish(
                "replies", self.id, ".json", self.prepared["replies"]
            ),
            page_url=ROOT + self.own_page,
        )

    def frame(self) -> Frame:
        self.back_label = page_title(self.page, self.context.maths)
        return self.captioned('<figure class="tb-live">', [self.context.assets.block(self.html)])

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
