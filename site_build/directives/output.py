"""`::: output script.py arguments`: what a script prints."""

import shlex

from site_build.directives.base import Frame, Part
from site_build.directives.download import script_module
from site_build.directives.listing import code_box
from site_build.errors import BookError


class OutputPart(Part):
    usage = "script.py --an-option"

    def start(self) -> None:
        try:
            script, *arguments = shlex.split(self.directive.argument)
        except ValueError as error:
            raise BookError(str(error)) from None
        module = script_module(self.workshop.book, script)
        target = "site_build.scripts.output:script_output"
        self.job = self.workshop.pool.submit(target, module, arguments)

    def frame(self) -> Frame:
        box = code_box(f"$ python {self.directive.argument}", self.job.result().value.rstrip())
        return self.captioned('<figure class="tb-code">', [self.workshop.assets.block(box)])
