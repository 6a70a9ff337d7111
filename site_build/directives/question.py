"""`::: question`: a question with a folded answer, and perhaps a box to type one in."""

import json
import re
from math import isclose

from site_build.cache import digest
from site_build.directives.base import Frame, Part
from site_build.errors import BookError
from site_build.extension import marker
from site_build.kit.answers import EXACT_WITHIN, LONGEST_ANSWER, TARGET
from site_build.kit.html import Html, tag
from site_build.kit.numerals import counted


class QuestionPart(Part):
    options = ("equals", "decimals")
    sections = ("hint", "answer")

    def start(self) -> None:
        workshop, options = self.workshop, self.directive.options
        self.number = workshop.count("question", self.page.name)
        if not any(section.kind == "answer" for section in self.directive.sections):
            raise BookError("it needs an answer: add a line `::: answer`, and the answer below it")
        self.is_live = "equals" in options
        if "decimals" in options and not (
            self.is_live and re.fullmatch(r"\d", options["decimals"])
        ):
            raise BookError("`:decimals:` takes a count from 0 to 9, and goes with `:equals:`")
        if self.is_live:
            target = "site_build.facts.answers:answer_key"
            self.job = workshop.pool.submit(target, workshop.book.code, options["equals"])

    def enlist(self) -> None:
        if self.is_live:
            decimals = int(self.directive.options.get("decimals", 2))
            self.key = self.job.result().value | {"decimals": decimals}
            # One probe stands for every question, so that a new one does not repack the runtime.
            probe = json.dumps({"typed": "0,67; 1/2", "values": [2 / 3, 0.5]})
            self.workshop.live.prove("typed answers", [[TARGET, probe]], self.complain)

    def frame(self) -> Frame:
        opening = (
            f'<section class="tb-question" id="question-{self.number}">'
            f'<div class="tb-kicker">Question {self.number}</div>'
        )
        return [marker(opening)], [marker("</details></section>")]

    def divider(self, position: int) -> list[str]:
        form = [self.workshop.assets.block(self._form())] if self.is_live and not position else []
        return [*form, *super().divider(position)]

    def _form(self) -> Html:
        # Named by its expression, a saved answer outlasts rewording, reordering and a new page.
        name = digest("".join(self.directive.options["equals"].split()))
        setup = {
            "name": f"answer-{name}-{self.workshop.count('answer', name)}",
            "target": TARGET,
            "key": self.key,
        }
        self.setup = setup  # For My work.
        box = f"answer-{self.number}"
        return tag(
            "form",
            tag("label", self._label(), for_=box),
            tag("input", id=box, type="text", maxlength=LONGEST_ANSWER, spellcheck="false"),
            tag("button", "Check"),
            tag("span", role="status"),
            class_="tb-answer",
            autocomplete="off",
            data_answer=json.dumps(setup),
        )

    def _label(self) -> str:
        values, decimals = self.key["values"], self.key["decimals"]
        wants = [counted(len(values), "number")] if len(values) > 1 else []
        if decimals and not all(
            isclose(v, round(v, decimals), rel_tol=EXACT_WITHIN) for v in values
        ):
            wants.append(f"at least {counted(decimals, 'decimal')}")
        return f"Your answer ({', '.join(wants)})" if wants else "Your answer"
