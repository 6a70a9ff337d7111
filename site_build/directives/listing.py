"""`::: listing module.name ...`: definitions cut from the real source, and an example."""

from site_build.directives.base import Frame
from site_build.directives.cell import CellPart


class ListingPart(CellPart):
    usage = "module.name"
    options = ("run", "name", "compare", "was")

    def start(self) -> None:
        self.take_example()
        names = self.directive.argument.replace(",", " ").split()
        was = self.directive.options.get("was", "").replace(",", " ").split()
        package = self.workshop.book.code
        target = "site_build.scripts.listing:cut_listing"
        self.job = self.workshop.pool.submit(target, package, names, self.example, was)

    def enlist(self) -> None:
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
