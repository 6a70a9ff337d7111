"""`::: output script.py arguments`: what a script prints."""

import shlex

from site_build.directives.base import Frame
from site_build.directives.cell import CellPart
from site_build.directives.download import script_module
from site_build.errors import BookError


class OutputPart(CellPart):
    usage = "script.py --an-option"
    options = ("run", "compare")

    def start(self) -> None:
        try:
            script, *arguments = shlex.split(self.directive.argument)
        except ValueError as error:
            raise BookError(str(error)) from None
        module = script_module(self.workshop.book, script)
        target = "site_build.scripts.output:script_output"
        self.job = self.workshop.pool.submit(target, module, arguments)

    def enlist(self) -> None:
        outcome = self.job.result()
        self.output = outcome.value["output"]
        self.offer(outcome.value["request"], read=outcome.files_read(), output=self.output)

    def frame(self) -> Frame:
        return self.figure(self.cell(f"$ python {self.directive.argument}", None, self.output))
