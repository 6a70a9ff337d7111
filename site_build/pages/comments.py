"""The comments of a page, and which of them are checks."""

import re
from collections.abc import Iterable

from site_build.pages.nodes import Comment, Problem
from site_build.source.edits import Edit

CHECK = re.compile(
    r"""<!--+\s*
    (?: (?: (?P<kind>numbers|words) | claim\s*["“](?P<phrase>.+?)["”] )\s*:
      | (?P<inline>=)(?![=>]) )
    (?P<source>.*)-->""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
REST_OF_LINE = re.compile(r"[ \t]*(?=\n|\Z)")


def find_comments(text: str, openings: Iterable[int], problems: list[Problem]) -> list[Comment]:
    """`openings` is where each `<!--` outside code stands."""
    comments: list[Comment] = []
    for start in openings:
        if comments and start < comments[-1].end:
            continue
        if (close := text.find("-->", start + 2)) < 0:
            problems.append(Problem(start, "this comment needs a closing `-->`"))
            break
        end = close + len("-->")
        comments.append(Comment(start, end, CHECK.fullmatch(text, start, end) is not None))
    return comments


def removal(text: str, comment: Comment) -> Edit:
    """Takes a comment out, with its line if nothing else is on it."""
    before = comment.start
    while before and text[before - 1] in " \t>":
        before -= 1
    rest = REST_OF_LINE.match(text, comment.end)
    if rest and text[before - 1 : before] == "\n":
        return before - 1, rest.end(), ""
    return comment.start, comment.end, ""
