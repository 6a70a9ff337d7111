"""`::: question`: a question with a folded answer, and perhaps a box to type one in."""

import json
import re
from textwrap import shorten

from site_build.directives.part import Frame, Part
from site_build.errors import BookError
from site_build.jobs.cache import digest
from site_build.kit.html import Html, tag
from site_build.pages.extension import marker
from site_build.questions.judge import LONGEST_ANSWER, TARGET, Key, wanted

BOUNDS = ("at least", "at most")
LONGEST_TITLE = 200


class QuestionPart(Part):
    kind, turn = "question", 70
    options = ("equals", "decimals", "names", "bound")
    sections = ("hint", "answer")

    def start(self) -> None:
        context, options = self.context, self.directive.options
        self.number = context.count("question", self.page.name)
        if not any(section.kind == "answer" for section in self.directive.sections):
            raise BookError("it needs an answer: add a line `::: answer`, and the answer below it")
        self.is_live = "equals" in options
        if options and not self.is_live:
            raise BookError(f"`:{next(iter(options))}:` goes with `:equals:`")
        if not re.fullmatch(r"\d", options.get("decimals", "0")):
            raise BookError("`:decimals:` takes a count from 0 to 9")
        if options.get("bound", BOUNDS[0]) not in BOUNDS:
            raise BookError("`:bound:` is `at least` or `at most`")
        if self.is_live:
            target, code = "site_build.questions.key:answer_key", context.book.code
            self.job = context.pool.submit(target, code, options["equals"], options.get("names"))

    def request_browser_code(self) -> None:
        if self.is_live:
            options = self.directive.options
            decimals = int(options["decimals"]) if "decimals" in options else None
            found = self.job.result().value
            self.key = Key(**found, decimals=decimals, bound=options.get("bound", ""))
            # One probe stands for every question, so that a new one does not repack the runtime.
            probe = json.dumps({"typed": "0,67; 1/2", "values": [2 / 3, 0.5]})
            self.context.widget_code.try_in_browser(
                "typed answers", [[TARGET, probe]], self.complain
            )

    def frame(self) -> Frame:
        opening = (
            f'<section class="tb-question" id="question-{self.number}">'
            f'<div class="tb-kicker">Question {self.number}</div>'
        )
        return [marker(opening)], [marker("</details></section>")]

    def divider(self, position: int) -> list[str]:
        form = [self.context.assets.block(self._form())] if self.is_live and not position else []
        return [*form, *super().divider(position)]

    def _form(self) -> Html:
        # Named by its expression, a saved answer outlasts rewording, reordering and a new page.
        name = digest("".join(self.directive.options["equals"].split()))
        setup = {
            "name": f"answer-{name}-{self.context.count('answer', name)}",
            "target": TARGET,
            "key": self.key._asdict(),
            "edition": digest(json.dumps(self.key)),
            "title": self._title(),
        }
        self.setup = setup  # For My work.
        box = f"answer-{self.number}"
        return tag(
            "form",
            tag("label", f"Your answer: {wanted(self.key)}", for_=box),
            tag("input", id=box, type="text", maxlength=LONGEST_ANSWER, spellcheck="false"),
            tag("button", "Check"),
            tag("span", role="status"),
            class_="tb-answer tb-answer-list" if len(self.key.values) > 1 else "tb-answer",
            method="dialog",  # Until the script arrives, Enter must not reload the page.
            autocomplete="off",
            data_answer=json.dumps(setup),
        )

    def _title(self) -> str:
        """What a saved answer is listed as."""
        directive = self.directive
        asked = self.page.text[directive.head.end : directive.sections[0].line.start]
        plain = re.sub(r"<!--.*?-->|\*\*|[$`]", "", asked, flags=re.DOTALL)
        return shorten(f"Question {self.number}: {plain}", LONGEST_TITLE, placeholder="…")
