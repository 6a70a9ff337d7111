"""Errors and warnings that speak only of the reader's lines and the book's source."""

import ast
import linecache
import sys
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException, extract_tb

from site_build.cells.lines import SPLICED_LINES
from site_build.cells.request import Request


def path_of(request: Request) -> str:
    return str(Path.cwd() / request.file)


def report(error: BaseException, request: Request) -> tuple[str, int | None]:
    """The traceback, and the reader's line that is deepest in it."""
    summary = TracebackException.from_exception(error)
    _trim(summary, request)
    lines = [frame.lineno for frame in summary.stack if frame.filename == request.file]
    if isinstance(error, SyntaxError) and summary.filename == request.file:
        lines.append(int(summary.lineno or 1))
    return "".join(summary.format()), lines[-1] if lines else None


def early_exit(error: SystemExit, request: Request) -> int | None:
    """The reader's line at which the run ended, if there is code below it."""
    frames = extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in frames if frame.filename == path_of(request)), None)
    statements = (node for node in ast.walk(ast.parse(request.code)) if isinstance(node, ast.stmt))
    return line if line and any(statement.lineno > line for statement in statements) else None


def one_line(error: BaseException, request: Request) -> str:
    """The cause and its deepest place, for the author."""
    summary = TracebackException.from_exception(error)
    _trim(summary, request)
    places = [f" ({frame.filename}:{frame.lineno})" for frame in summary.stack]
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} ({summary.filename}:{summary.lineno})"
    return "".join([" ".join("".join(summary.format_exception_only()).split()), *places[-1:]])


def show_warning(
    request: Request, message: object, category: type[Warning], path: str, line: int
) -> None:
    frame = _visible(FrameSummary(path, line, ""), request)
    place = f"{frame.filename}, line {frame.lineno}: " if frame else ""
    print(f"{place}{category.__name__}: {message}", file=sys.stderr)


def _trim(summary: TracebackException, request: Request) -> None:
    frames = list(filter(None, (_visible(frame, request) for frame in summary.stack)))
    # How an import or a check came to the reader's code is of no interest.
    first = next((n for n, frame in enumerate(frames) if frame.filename == request.file), 0)
    summary.stack = StackSummary.from_list(frames[first:])
    if path := getattr(summary, "filename", None):  # Only a syntax error has one.
        frame = _visible(FrameSummary(path, int(summary.lineno or 1), ""), request)
        if frame:
            summary.filename, summary.lineno = frame.filename, str(frame.lineno)
    for other in [summary.__cause__, summary.__context__, *(summary.exceptions or [])]:
        if other:
            _trim(other, request)


def _visible(frame: FrameSummary, request: Request) -> FrameSummary | None:
    book, path, line = Path.cwd(), Path(frame.filename), frame.lineno or 0
    if line > SPLICED_LINES:  # The body of a book's class is making the reader's member.
        path, line = book / request.file, line - SPLICED_LINES
    if path != book / request.file and not path.is_relative_to(book / request.package):
        return None
    name = path.relative_to(book).as_posix()
    return FrameSummary(name, line, frame.name, line=linecache.getline(str(path), line))
