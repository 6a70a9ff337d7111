"""Reads the formulas of one page in order, since a macro or a label serves those around it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from site_build.errors import BookError
from site_build.maths.dialect import MACROS, for_katex
from site_build.maths.labels import Labels
from site_build.maths.macros import Macros
from site_build.maths.shown import Shown, shown
from site_build.maths.tokens import Token, tokenise, written
from site_build.pages.nodes import Formula, Problem


class Tex(NamedTuple):
    """A formula that is ready for KaTeX."""

    text: str
    shown: Shown


@dataclass
class PageMaths:
    formulas: dict[int, Tex] = field(default_factory=dict)  # By start. Faulty ones are missing.
    problems: list[Problem] = field(default_factory=list)


def read_maths(formulas: Sequence[Formula], defined: Mapping[str, str]) -> PageMaths:
    maths, macros, labels = PageMaths(), Macros({**MACROS, **defined}), Labels()
    expanded: list[tuple[Formula, list[Token]]] = []
    for formula in formulas:
        try:
            tokens = macros.expand(tokenise(formula.tex, formula.tex_start))
            expanded.append((formula, labels.numbered(for_katex(tokens, formula.display))))
        except BookError as error:
            maths.problems.append(problem_in(formula, str(error)))
    for formula, tokens in expanded:
        try:
            tokens = labels.resolved(tokens)
            text = written(tokens)
            maths.formulas[formula.start] = Tex(text, shown(text, tokens))
        except BookError as error:
            maths.problems.append(problem_in(formula, str(error)))
    return maths


def problem_in(formula: Formula, cause: str) -> Problem:
    return Problem(formula.start, f"in the maths {' '.join(formula.tex.split())[:80]}: {cause}")
