"""The fields that hold a widget's state. One with a label is also a control on the page."""

import re
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, Generic, Self, TypeVar, overload

from site_build.kit.html import Attributes, Html, tag
from site_build.kit.numerals import fixed

T = TypeVar("T")
N = TypeVar("N", bound=float)

MOST_SEGMENTS = 4
MOST_READINGS = 1001


class Refusal(ValueError):
    """Input that a widget turns down. The state stays as it was; the reader sees the message."""


class Field(Generic[T]):
    """A validated attribute. Reset restores those that have no label, unless `keep` is set."""

    def __init__(self, default: T, *, label: str = "", keep: bool = False) -> None:
        self.name = "The default"
        self.label = label
        self.keep = keep or bool(label)
        self.default = self.checked(default)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, widget: None, owner: type) -> Self: ...
    @overload
    def __get__(self, widget: object, owner: type) -> T: ...
    def __get__(self, widget: object, owner: type) -> Any:
        return self if widget is None else vars(widget).get(self.name, self.default)

    def __set__(self, widget: object, value: T) -> None:
        vars(widget)[self.name] = self.checked(value)

    def checked(self, value: object) -> T:
        """The value as plain data, or a `Refusal`."""
        raise NotImplementedError

    def control(self, value: T, wiring: Attributes) -> Html:
        """The control on the page. `wiring` goes on the element that takes the input."""
        raise NotImplementedError

    def samples(self) -> Sequence[T]:
        """Values that the build tries."""
        return [self.default]

    def readings(self) -> list[str]:
        """What a slider reads at each stop, for the page to show while Python loads."""
        return []

    def parse(self, text: str) -> T:
        """The value that an author's option means."""
        return self.checked(text)

    def from_control(self, text: str) -> T:
        return self.parse(text)

    def to_control(self, value: T) -> str:
        return str(value)

    def refusal(self, expected: str) -> Refusal:
        return Refusal(f"{self.label or self.name} must be {expected}.")

    def labelled(self, kind: str, *parts: Html) -> Html:
        return tag("label", tag("span", self.label), parts, class_=f"tb-field tb-{kind}")


class _Bounded(Field[N]):
    step: object

    def __init__(self, default: N, low: N, high: N, *, label: str = "", keep: bool = False) -> None:
        self.low, self.high = low, high
        super().__init__(default, label=label, keep=keep)

    def parse(self, text: str) -> N:
        return self.checked(_number(text))

    def samples(self) -> Sequence[N]:
        return [self.low, self.high]

    def to_control(self, value: N) -> str:
        return f"{value:.15g}"

    def limits(self) -> Attributes:
        low, high = self.to_control(self.low), self.to_control(self.high)
        return {"min": low, "max": high, "step": str(self.step)}

    def control(self, value: N, wiring: Attributes) -> Html:
        box = tag("input", wiring, self.limits(), type="number", value=self.to_control(value))
        return self.labelled("number", box)


class Integer(_Bounded[int]):
    """A whole number from `low` to `high`."""

    step = 1

    def checked(self, value: object) -> int:
        if isinstance(value, Integral) and _within(value, self.low, self.high):
            return int(value)
        raise self.refusal(f"a whole number from {self.low} to {self.high}")


class Number(_Bounded[float]):
    """A number from `low` to `high`."""

    step: object = "any"

    def checked(self, value: object) -> float:
        if isinstance(value, Real) and _within(value, self.low, self.high):
            return float(value) + 0.0  # Turns a negative zero into zero.
        raise self.refusal(f"a number from {self.low:g} to {self.high:g}")


class Slider(Number):
    """A number set by dragging. `show` writes the reading beside it."""

    def __init__(
        self,
        default: float,
        low: float,
        high: float,
        *,
        label: str,
        step: float = 0.01,
        show: Callable[[float], str] | None = None,
    ) -> None:
        super().__init__(default, low, high, label=label)
        decimals = len(f"{step:.10f}".rstrip("0").partition(".")[2])
        self.step: float = step
        self._shows_the_number = show is None
        self.show = show or (lambda value: fixed(value, decimals))

    def readings(self) -> list[str]:
        stops = int((self.high - self.low) / self.step + 1e-9) + 1
        if self._shows_the_number or stops > MOST_READINGS:
            return []  # The page then shows the bare number.
        return [self.show(float(f"{self.low + n * self.step:.12f}") + 0.0) for n in range(stops)]

    def control(self, value: float, wiring: Attributes) -> Html:
        attributes = wiring | self.limits() | {"value": self.to_control(value)}
        return self.labelled("slider", *_slider(self.show(value), attributes))


class Stops(Field[N]):
    """A slider over listed numbers, such as powers of ten."""

    def __init__(
        self, default: N, values: Sequence[N], *, label: str, show: Callable[[N], str] = str
    ) -> None:
        self.values, self.show = tuple(values), show
        super().__init__(default, label=label)

    def checked(self, value: object) -> N:
        if value in self.values:
            return self.values[self.values.index(value)]
        raise self.refusal("one of " + ", ".join(f"{stop:g}" for stop in self.values))

    def parse(self, text: str) -> N:
        return self.checked(_number(text))

    def samples(self) -> Sequence[N]:
        return [self.values[0], self.values[-1]]

    def readings(self) -> list[str]:
        return [self.show(value) for value in self.values]

    def from_control(self, text: str) -> N:
        return self.checked({str(n): stop for n, stop in enumerate(self.values)}.get(text))

    def to_control(self, value: N) -> str:
        return str(self.values.index(value))

    def control(self, value: N, wiring: Attributes) -> Html:
        position = {"min": 0, "max": len(self.values) - 1, "value": self.to_control(value)}
        return self.labelled("slider", *_slider(self.show(value), wiring | position))


class Choice(Field[str]):
    """One of `options`, which maps each value to its caption. More than four make a menu."""

    def __init__(
        self, default: str, options: Mapping[str, str], *, label: str = "", keep: bool = False
    ) -> None:
        self.options = dict(options)
        super().__init__(default, label=label, keep=keep)

    def checked(self, value: object) -> str:
        if isinstance(value, str) and value in self.options:
            return value
        raise self.refusal("one of " + ", ".join(self.options))

    def samples(self) -> Sequence[str]:
        return list(self.options)

    def control(self, value: str, wiring: Attributes) -> Html:
        options = self.options.items()
        if len(options) > MOST_SEGMENTS:
            items = (tag("option", text, value=key, selected=key == value) for key, text in options)
            return self.labelled("menu", tag("select", wiring, items))
        radio = wiring | {"type": "radio", "name": f"tb-{self.name}"}
        segments = (
            tag("label", tag("input", radio, value=key, checked=key == value), tag("span", text))
            for key, text in options
        )
        parts = tag("legend", self.label), tag("div", segments)
        return tag("fieldset", parts, class_="tb-field tb-segments")


class Toggle(Field[bool]):
    """On or off."""

    def checked(self, value: object) -> bool:
        if isinstance(value, bool):
            return value
        raise self.refusal("true or false")

    def parse(self, text: str) -> bool:
        words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
        return self.checked(words.get(text.lower()))

    def samples(self) -> Sequence[bool]:
        return [False, True]

    def to_control(self, value: bool) -> str:
        return str(value).lower()

    def control(self, value: bool, wiring: Attributes) -> Html:
        return self.labelled("toggle", tag("input", wiring, type="checkbox", checked=value))


class Text(Field[str]):
    """At most `limit` characters, matching `pattern` if one is given."""

    def __init__(
        self,
        default: str,
        limit: int,
        *,
        label: str = "",
        keep: bool = False,
        pattern: str | None = None,
        rows: int = 4,
    ) -> None:
        self.limit, self.pattern, self.rows = limit, pattern, rows
        super().__init__(default, label=label, keep=keep)

    def checked(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > self.limit:
            raise self.refusal(f"text of at most {self.limit:,} characters")
        if self.pattern and not re.fullmatch(self.pattern, value):
            raise self.refusal(f"text that matches {self.pattern}")
        return value

    def control(self, value: str, wiring: Attributes) -> Html:
        # A parser drops the first line break of a text area, so give it one to drop.
        area = tag("textarea", wiring, "\n" + value, rows=self.rows, spellcheck="false")
        return self.labelled("text", area)


def _number(text: str) -> float | None:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        return None
    return int(value) if value.is_integer() else value


def _within(value: Any, low: float, high: float) -> bool:
    return not isinstance(value, bool) and bool(low <= value <= high)


def _slider(reading: str, attributes: Attributes) -> tuple[Html, Html]:
    return (
        tag("span", reading, class_="tb-reading", aria_hidden=True),
        tag("input", attributes, type="range", aria_valuetext=reading),
    )
