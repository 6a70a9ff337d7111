"""`::: listing module.name ...`: definitions cut from the real source, and an example."""

from site_build.cells.directive import CellPart
from site_build.directives.part import Frame


class ListingPart(CellPart):
    kind, turn = "listing", 40
    usage = "module.name"
    options = ("run", "name", "compare", "was")

    def start(self) -> None:
        self.take_example()
        names = self.directive.argument.replace(",", " ").split()
        was = self.directive.options.get("was", "").replace(",", " ").split()
        package = self.context.book.code
        target = "site_build.cells.listing:cut_listing"
        self.job = self.context.pool.submit(target, package, names, self.example, was)

    def request_browser_code(self) -> None:
        outcome = self.job.result()
        self.made = made = outcome.value
        self.offer(
            made["request"],
            imports=made["imports"],
            read=outcome.files_read(),
            output=made["output"] if self.example else None,
            optional=not self.example,
        )

    def saved_as(self) -> str:
        return self.saved_on_page(self.directive.options.get("was"))

    def frame(self) -> Frame:
        made = self.made
        return self.figure(self.cell(", ".join(made["files"]), made["html"], made["output"]))
