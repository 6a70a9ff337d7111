"""`::: table expression`: a table whose rows come from the book's facts."""

import re

from site_build.directives.base import Frame, Part
from site_build.errors import BookError
from site_build.formulas import with_maths


class TablePart(Part):
    usage = "expression"
    options = ("decimals",)

    def start(self) -> None:
        decimals = self.directive.options.get("decimals", "4")
        if not re.fullmatch(r"1?\d(\s*,\s*1?\d)*", decimals):
            raise BookError("`:decimals:` takes a count such as 2, or one for each column")
        self.job = self.workshop.pool.submit(
            "site_build.facts.tables:markdown_table",
            self.workshop.book.code,
            self.directive.argument,
            [int(count) for count in decimals.split(",")],
        )

    def frame(self) -> Frame:
        table = with_maths(self.job.result().value, self.workshop.maths, self.workshop.assets)
        return self.captioned('<figure class="tb-table">', [table])
