"""`::: table expression`: a table whose rows come from the book's facts."""

import re

from site_build.directives.part import Frame, Part
from site_build.errors import BookError
from site_build.maths.formulas import maths_in_line
from site_build.pages.extension import GENERATED, GENERATED_END, marker
from site_build.source.edits import replace

CODE_OR_MARK = re.compile(r"(`+).+?\1|(?P<mark>[<|])")


class TablePart(Part):
    kind, turn = "table", 90
    usage = "expression"
    options = ("decimals",)

    def start(self) -> None:
        decimals = self.directive.options.get("decimals")
        if decimals is not None and not re.fullmatch(r"1?\d(\s*,\s*1?\d)*", decimals):
            raise BookError("`:decimals:` takes a count such as 2, or one for each column")
        self.job = self.context.pool.submit(
            "site_build.tables.compute:table_cells",
            self.context.book.code,
            self.directive.argument,
            [int(count) for count in decimals.split(",")] if decimals else [],
        )

    def frame(self) -> Frame:
        made = self.job.result().value
        rule = ["--:" if is_numeric else ":--" for is_numeric in made["numeric"]]
        rows = [made["headings"], rule, *made["rows"]]
        table = "\n".join(f"| {' | '.join(map(self._cell, row))} |" for row in rows)
        content = [marker(GENERATED), table, marker(GENERATED_END)]
        return self.captioned('<figure class="tb-table">', content)

    def _cell(self, text: str) -> str:
        """Markdown and maths work in a cell, but HTML stays text and a bar does not end it."""
        text, context = " ".join(text.split()), self.context
        edits = maths_in_line(text, context.book.macros, context.maths, context.assets)
        marks = (found for found in CODE_OR_MARK.finditer(text) if found["mark"])
        return replace(text, [*edits, *((*mark.span(), f"&#{ord(mark[0])};") for mark in marks)])
