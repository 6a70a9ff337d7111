"""The class that every widget extends."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, ClassVar, Self, TypeAlias

from site_build.kit.actions import Action
from site_build.kit.downloads import download_text
from site_build.kit.fields import Field
from site_build.kit.html import Html, tag

Step: TypeAlias = str | tuple[str, object]


class Widget:
    """Declare fields and actions, and write `view` and `status`. The other hooks are optional.

    An instance lives for one event: its fields are all that it remembers.
    """

    title: ClassVar[str] = ""
    stylesheets: ClassVar[Sequence[str]] = ()
    """CSS files, named relative to the widget's module."""
    downloads: ClassVar[Sequence[str]] = ()
    """The scripts, such as "solve.py", that `download_text` may be asked for."""
    remembered: ClassVar[bool] = False
    """Whether the reader's browser keeps the state between visits."""
    transient: ClassVar[Collection[str]] = ()
    """Fields, such as a cursor, that no link or saved state holds and that make no step of Undo."""
    unshared: ClassVar[Collection[str]] = ()
    """Fields, such as a draft that is not on show, that are saved but that no link holds."""

    fields: ClassVar[dict[str, Field[Any]]] = {}
    actions: ClassVar[dict[str, Action]] = {}

    def __init_subclass__(cls) -> None:
        members = {name: item for base in cls.__mro__[::-1] for name, item in vars(base).items()}
        cls.fields = {name: item for name, item in members.items() if isinstance(item, Field)}
        marks = {name: getattr(item, "action", None) for name, item in members.items()}
        cls.actions = {name: mark for name, mark in marks.items() if isinstance(mark, Action)}
        for name in cls.fields | cls.actions:
            if hasattr(Widget, name) or name == "undo":
                raise TypeError(f"Widget already uses the name {name!r}: choose another.")

    def __init__(self, **values: object) -> None:
        for name, value in values.items():
            self.fields[name].__set__(self, value)

    def view(self) -> Html:
        """The picture of the current state. It must not change any field."""
        raise NotImplementedError(f"{type(self).__name__} needs a method view().")

    def status(self) -> str:
        """A sentence under the view, which screen readers announce after each action."""
        return ""

    def changed(self, name: str, before: Self) -> None:
        """Called after the reader sets the field `name`. `before` is the widget as it was."""

    def validate(self) -> None:
        """Raise `Refusal` if the fields do not fit together, as those of a link may not."""

    def hidden(self) -> Collection[str]:
        """Names of the fields and actions (or "undo", "reset") to leave out for now."""
        return ()

    def disabled(self) -> Collection[str]:
        """Names of the fields and actions to grey out for now."""
        return ()

    def reset(self, start: Self) -> None:
        """Restart the progress, and keep the settings. `start` is the widget as first shown."""
        for name, field in self.fields.items():
            if not field.keep:
                setattr(self, name, getattr(start, name))

    def summary(self) -> str:
        """A remembered state in a few lines of plain text, by which My work shows it."""
        return ""

    def displaced(self, before: Self) -> Self | None:
        """Work that the event has overwritten, if any. A copy of it is kept in My work."""
        return None

    def has_work(self) -> bool:
        """Whether `work` has more to do."""
        return False

    def work(self) -> None:
        """One short step of a long calculation. It is called while the reader rests."""

    def likely(self) -> Iterable[Sequence[Step]]:
        """Further paths to record. A step is an action's name, or (name, argument or value)."""
        return ()

    @classmethod
    def download_text(cls, name: str) -> str:
        """The one file that `::: download` makes of a script."""
        if name not in cls.downloads:
            raise ValueError(f"List {name!r} in {cls.__name__}.downloads.")
        return download_text(cls.__module__.partition(".")[0], name)

    def control(self, name: str) -> Html:
        """The control of a field or action. One that `view` places leaves the default panel."""
        if name in self.hidden():
            return Html()
        disabled = name in self.disabled()
        if field := self.fields.get(name):
            return field.control(getattr(self, name), {"data_field": name, "disabled": disabled})
        action = self.actions[name]
        caption = (
            [tag("span", action.label), tag("span", "Pause")] if action.runs else [action.label]
        )
        return tag(
            "button",
            caption,
            type="button",
            class_="tb-button tb-primary" if action.primary else "tb-button",
            data_action=name,
            data_runs=action.runs,
            # A button that is really disabled would drop the keyboard's focus.
            aria_disabled=disabled or None,
        )
