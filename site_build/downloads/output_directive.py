"""`::: output script.py arguments`: what a script prints."""

import shlex

from site_build.cells.directive import CellPart
from site_build.directives.part import Frame
from site_build.downloads.directive import FACT_CHECK, script_module, script_place
from site_build.downloads.header import with_pins
from site_build.errors import BookError


class OutputPart(CellPart):
    kind, turn = "output", 30
    usage = "script.py --an-option"
    options = ("run", "compare")

    def start(self) -> None:
        try:
            script, *arguments = shlex.split(self.directive.argument)
        except ValueError as error:
            raise BookError(str(error)) from None
        module = script_module(self.context.book, script)
        target = "site_build.downloads.output:script_output"
        self.job = self.context.pool.submit(
            target, module, arguments, self.context.short_name(script, "_", "download", "output")
        )

    def request_browser_code(self) -> None:
        outcome = self.job.result()
        self.output = outcome.value["output"]
        request = outcome.value["request"]
        script = with_pins(request["code"], self.context.book.packages)  # As it is downloaded.
        self.offer(request | {"code": script}, read=outcome.files_read(), output=self.output)
        if self.is_live:
            self.context.count("runnable output", request["file"])

    def place(self) -> dict[str, str]:
        name = self.request["file"]
        # The download of that name is written by the build, and is not the book's script.
        return super().place() if name == FACT_CHECK else script_place(name, self.request["code"])

    def frame(self) -> Frame:
        return self.figure(self.cell(f"$ python {self.directive.argument}", None, self.output))
