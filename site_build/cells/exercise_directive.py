"""`::: exercise name`: a function for the reader to write, with checks and a folded solution."""

from site_build.cells.directive import CellPart
from site_build.cells.markup import code_block
from site_build.directives.part import Frame, Part
from site_build.errors import BookError
from site_build.kit.html import Html, tag
from site_build.pages.extension import marker

SOLUTION = marker('<details class="tb-fold"><summary>Solution</summary>')
FOLD_END = marker("</details>")


class ExercisePart(CellPart):
    kind, turn = "exercise", 60
    usage = "name"
    options = ()
    sections = ("hint", "answer")

    def start(self) -> None:
        context = self.context
        self.number = context.count("exercise", self.page.name)
        name = self.directive.argument.replace("-", "_")
        self.function = name.rpartition(".")[2]
        if not all(map(str.isidentifier, name.split("."))):
            raise BookError(
                f"name a file of {context.book.code}/exercises, without `.py`, or subject.name"
            )
        self.short_name = context.short_name(name, ".", self.kind)
        if any(section.kind == "answer" for section in self.directive.sections[:-1]):
            raise BookError("`::: answer` comes last, and only once")
        target = "site_build.cells.prepare:prepare_exercise"
        self.job = context.pool.submit(target, context.book.code, name)

    def request_browser_code(self) -> None:
        outcome = self.job.result()
        self.made = made = outcome.value
        read = outcome.files_read()
        self.offer(made["request"], imports=made["imports"], read=read, trial=made["solution"])

    def saved_as(self) -> str:
        return f"exercise/{self.short_name}"

    def title(self) -> str:
        return f"Exercise {self.number}: {self.function}"

    def frame(self) -> Frame:
        opening = (
            f'<section class="tb-question tb-exercise" id="exercise-{self.number}">'
            f'<div class="tb-kicker">Exercise {self.number}</div>'
        )
        sections = self.directive.sections
        explained = sections and sections[-1].kind == "answer"
        solution = [] if explained else self.divider(len(sections))
        return [marker(opening)], [*solution, FOLD_END, marker("</section>")]

    def divider(self, position: int) -> list[str]:
        """The cell follows the task. The solution comes last, above any `::: answer`."""
        sections, made = self.directive.sections, self.made
        cell = [] if position else [self.cell(f"{self.function}.py", made["html"])]
        if position < len(sections) and sections[position].kind == "hint":
            return [*cell, *Part.divider(self, position)]
        solution = tag("div", code_block(Html(made["solution_html"])), class_="tb-cell")
        return [*(cell or [FOLD_END]), SOLUTION, self.context.assets.block(solution)]
