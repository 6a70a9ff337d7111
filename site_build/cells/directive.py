"""What runnable directives share, and `::: run`: a free-standing cell."""

import json
import textwrap
from typing import Any, ClassVar

from site_build.cells.markup import cell_html, code_block, output_block
from site_build.directives.part import Frame, Part
from site_build.errors import BookError
from site_build.jobs.cache import digest
from site_build.kit.html import Html
from site_build.runtime.compare import DIFFERS

TRIAL = "site_build.cells.serve:trial"
LONGEST_TITLE = 60
YES, NO = ("yes", "true"), ("no", "false")


class CellPart(Part):
    """A directive whose code a reader can edit and run."""

    options: ClassVar[tuple[str, ...]] = ("run",)
    example = ""
    position = 0  # Among the cells of its page, from 1. My work links to it by this.

    def take_example(self) -> None:
        """Takes the first block of Python out of the body."""
        directive = self.directive
        for fence in self.page.document.fences:
            is_inside = directive.head.end < fence.start < directive.foot.start
            if is_inside and fence.language.startswith("py"):
                self.example_fence = fence
                code = self.page.text[fence.body.start : fence.body.end]
                self.example = textwrap.dedent(code).strip("\n")
                return

    def offer(
        self,
        request: dict[str, Any],
        *,
        imports: list[str] | None = None,
        read: list[str] | None = None,
        trial: str | None = None,
        output: str | None = None,
        may_refuse: bool = False,
        optional: bool = False,
    ) -> None:
        """Asks for a trial in the browser's Python, of `trial` in place of the code if given.

        With `may_refuse` the code may exit, or ask for input. If it is `optional`, a failed trial
        leaves it as plain text and is no fault. `output` is what the page shows, which the trial
        must print too.
        """
        self.request, self.name = request, self.saved_as()
        self.is_live = self._is_on("run")
        expected = digest(output) if output is not None and self._is_on("compare") else ""
        if not self.is_live:
            return

        def fail(cause: str) -> None:
            self.is_live = False
            if cause.startswith(DIFFERS):
                self.complain(f"{cause}; if that is the point, add `:compare: no`")
            elif "run" in self.options and not optional:
                self.complain(f"{cause}; to show it without Run, add `:run: no`")
            elif not optional:
                self.complain(cause)

        cells = self.context.cell_code
        cells.need(imports or [], (name for name in read or [] if not name.endswith(".py")))
        argument = json.dumps([request | {"code": trial or request["code"]}, may_refuse])
        cells.try_in_browser(digest(argument, expected), [[TRIAL, argument, expected]], fail)

    def _is_on(self, option: str) -> bool:
        wanted = self.directive.options.get(option, "yes").lower()
        if wanted not in YES + NO:
            raise BookError(f"`:{option}:` takes yes or no")
        return wanted in YES

    def saved_as(self) -> str:
        """The name under which a reader's edit is kept. It must outlast changes to the book."""
        return f"{self.directive.kind}/{' '.join(self.directive.argument.split())}"

    def title(self) -> str:
        """What a list of the reader's work calls the edit."""
        return f"{self.directive.kind.capitalize()}: {self.directive.argument}"

    def place(self) -> dict[str, str]:
        """Where web/store.js keeps the edit."""
        return {"name": self.name, "title": self.title(), "original": digest(self.request["code"])}

    def saved_on_page(self, was: str | None = None) -> str:
        """The name of code that is written in the page, and so may differ from page to page."""
        directive, count = self.directive, self.context.count
        if given := directive.options.get("name"):
            if count("cell name", given) > 1:
                raise BookError(f"another cell already has the name `{given}`")
            return f"named/{given}"
        name = "/".join(filter(None, [directive.kind, self.page.name, was or directive.argument]))
        number = count("cell", name)
        return name if number == 1 else f"{name}/{number}"

    def cell(self, title: str, html: str | None, output: str = "") -> str:
        """The block of a cell. Code with no `html` stays out of the page until it is needed."""
        assets, label = self.context.assets, title or self.request["file"]
        shown = None if html is None else code_block(Html(html))
        if not self.is_live:
            return assets.block(cell_html(title, shown, output_block(output), setup=None))
        request = dict(self.request)
        code = request.pop("code")
        setup = {"name": self.name, "label": label, "request": request, "place": self.place()}
        if html is None:
            setup["source"] = assets.publish("scripts", request["file"], ".json", json.dumps(code))
        self.position = setup["position"] = self.context.count("position", self.page.name)
        return assets.block(cell_html(title, shown, output_block(output), setup))

    def figure(self, cell: str) -> Frame:
        return self.captioned('<figure class="tb-code">', [cell])


class RunPart(CellPart):
    kind, turn = "run", 50
    options = ("name", "compare")

    def start(self) -> None:
        self.take_example()
        if not self.example:
            raise BookError("it needs a fenced block of code, opened with ```python")
        target = "site_build.cells.prepare:prepare_run"
        self.job = self.context.pool.submit(target, self.context.book.code, self.example)

    def request_browser_code(self) -> None:
        outcome = self.job.result()
        self.made = made = outcome.value
        read = outcome.files_read()
        self.offer(made["request"], imports=made["imports"], read=read, output=made["output"])

    def saved_as(self) -> str:
        return self.saved_on_page()

    def title(self) -> str:
        """Its name, or else the first line that tells it from other cells."""
        lines = self.example.splitlines()
        telling = (line for line in lines if line and not line.startswith(("import ", "from ")))
        words = self.directive.options.get("name") or next(telling, lines[0]).lstrip("# ")
        return f"Python: {words if len(words) <= LONGEST_TITLE else words[:LONGEST_TITLE] + '…'}"

    def frame(self) -> Frame:
        return self.figure(self.cell("Python", self.made["html"], self.made["output"]))
