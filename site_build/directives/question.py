"""`::: question`: a question with a folded answer."""

from site_build.directives.base import Frame, Part
from site_build.errors import BookError
from site_build.extension import marker


class QuestionPart(Part):
    sections = ("hint", "answer")

    def start(self) -> None:
        self.number = self.workshop.count("question", self.page.name)
        if not any(section.kind == "answer" for section in self.directive.sections):
            raise BookError("it needs an answer: add a line `::: answer`, and the answer below it")

    def frame(self) -> Frame:
        opening = (
            f'<section class="tb-question" id="question-{self.number}">'
            f'<div class="tb-kicker">Question {self.number}</div>'
        )
        return [marker(opening)], [marker("</details></section>")]
