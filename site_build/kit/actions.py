"""What a reader can do to a widget, and what an action can ask of the page."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

from site_build.kit.html import Attributes


class Again(NamedTuple):
    """Returned by a running action to be called again. Returning None ends the run."""

    seconds: float


class Copy(NamedTuple):
    """Returned by an action to put text on the clipboard."""

    text: str


class Download(NamedTuple):
    """Returned by an action to save text as a file."""

    name: str
    text: str


class Key(NamedTuple):
    """A key as browsers name it ("w", "ArrowUp", "Space"), and the focused element's argument."""

    name: str
    argument: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*text.split(" ", 1))


class Stroke(NamedTuple):
    """Part of a drag, as (x, y) from (0, 0) at the pad's top left to (1, 1).

    `begins` is true for the first part. Each later part starts where the last one ended.
    """

    points: list[tuple[float, float]]
    begins: bool = True

    @classmethod
    def parse(cls, text: str) -> Self:
        phase, *pairs = text.split()
        points = [(float(x), float(y)) for x, y in (pair.split(",") for pair in pairs)]
        return cls(points, phase == "down")

    def cells(self, rows: int, columns: int) -> list[tuple[int, int]]:
        """The (row, column) of each cell crossed, in order and with no gaps."""
        path = self.points[:1]
        for (x0, y0), (x1, y1) in pairwise(self.points):
            steps = int(2 * max(abs(x1 - x0) * columns, abs(y1 - y0) * rows)) + 1
            shares = (n / steps for n in range(1, steps))
            path += [*((x0 + (x1 - x0) * t, y0 + (y1 - y0) * t) for t in shares), (x1, y1)]
        cells = (
            (min(int(y * rows), rows - 1), min(int(x * columns), columns - 1)) for x, y in path
        )
        return list(dict.fromkeys(cells))


Effect: TypeAlias = Again | Copy | Download | None
Method = TypeVar("Method", bound=Callable[..., Effect])

ARGUMENT_TYPES: dict[str, Callable[[str], object]] = {
    "str": str,
    "int": int,
    "float": float,
    "Key": Key.parse,
    "Stroke": Stroke.parse,
}


class Action(NamedTuple):
    label: str
    primary: bool
    runs: bool
    parse: Callable[[str], object] | None


def action(
    label: str = "", *, primary: bool = False, runs: bool = False
) -> Callable[[Method], Method]:
    """Let the page call a method. A label gives it a button; `runs` makes that Run and Pause.

    The method may take one argument, annotated as str, int, float, Key or Stroke.
    """

    def mark(method: Method) -> Method:
        vars(method)["action"] = Action(label, primary, runs, _argument_parser(method))
        return method

    return mark


def clickable(
    method: Callable[..., Effect], argument: object = "", *, label: str | None = None
) -> Attributes:
    """Attributes that make an element call an action on a click, Enter or Space."""
    return {
        "data_action": _action_name(method),
        "data_arg": str(argument),
        "role": "button",
        "tabindex": -1,
        "aria_label": label,
    }


def pad(method: Callable[[Stroke], Effect]) -> Attributes:
    """Attributes that make an element send drags by mouse, pen or finger to an action."""
    return {"data_pad": _action_name(method)}


def handle() -> Attributes:
    """Attributes for an unseen shape in a pad, from which a finger drags and never scrolls."""
    return {"data_handle": "", "fill": "transparent", "stroke": "none"}


def keys(method: Callable[[Key], Effect], *names: str) -> Attributes:
    """Attributes that send the named keys to an action while focus is on or in an element."""
    return {"data_keys": " ".join(names), "data_key_action": _action_name(method), "tabindex": 0}


def _action_name(method: Callable[..., Effect]) -> str:
    if not hasattr(method, "action"):
        raise TypeError(f"{method.__name__} needs the decorator @action().")
    return method.__name__


def _argument_parser(method: Any) -> Callable[[str], object] | None:
    _, *parameters = method.__code__.co_varnames[: method.__code__.co_argcount]
    if not parameters:
        return None
    annotation = method.__annotations__.get(parameters[0], str)
    kind = getattr(annotation, "__name__", annotation)
    if len(parameters) > 1 or kind not in ARGUMENT_TYPES:
        kinds = ", ".join(ARGUMENT_TYPES)
        raise TypeError(f"The action {method.__name__} may take one argument, of type {kinds}.")
    return ARGUMENT_TYPES[kind]
