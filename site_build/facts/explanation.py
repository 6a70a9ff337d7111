"""What is known of one expression. It stands apart so that a warm build need not import the job."""

from typing import Literal, NamedTuple

Relation = Literal["same", "part", "count", "uses"]


class Explanation(NamedTuple):
    relation: Relation  # Of the expression's value to what the sentences describe.
    sentences: list[str]
    names: list[str]  # What it uses, for want of a sentence.
    outcome: str  # What a claim found the described thing to be, if it spells that out.
    expression: str  # Highlighted, as are the functions.
    functions: list[tuple[str, str]]  # Each with its file.
