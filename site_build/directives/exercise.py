"""`::: exercise name`: a function for the reader to write, with checks and a folded solution."""

import re

from site_build.directives.base import Frame, Part
from site_build.directives.cell import CellPart
from site_build.directives.cell_markup import code_block
from site_build.errors import BookError
from site_build.extension import marker
from site_build.kit.html import Html, tag

SOLUTION = marker('<details class="tb-fold"><summary>Solution</summary>')
FOLD_END = marker("</details>")


class ExercisePart(CellPart):
    usage = "name"
    options = ()
    sections = ("hint", "answer")

    def start(self) -> None:
        workshop = self.workshop
        self.number = workshop.count("exercise", self.page.name)
        self.function = self.directive.argument.replace("-", "_")
        if not re.fullmatch(r"[^\W\d]\w*", self.function):
            raise BookError(f"name a file of {workshop.book.code}/exercises, without `.py`")
        if any(section.kind == "answer" for section in self.directive.sections[:-1]):
            raise BookError("`::: answer` comes last, and only once")
        target = "site_build.cells.prepare:prepare_exercise"
        self.job = workshop.pool.submit(target, workshop.book.code, self.function)

    def enlist(self) -> None:
        outcome = self.job.result()
        self.made = made = outcome.value
        read = outcome.files_read()
        self.offer(made["request"], imports=made["imports"], read=read, trial=made["solution"])

    def saved_as(self) -> str:
        return f"exercise/{self.function}"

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
        return [*(cell or [FOLD_END]), SOLUTION, self.workshop.assets.block(solution)]
