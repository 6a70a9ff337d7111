"""The file that credits the software which a site bundles."""

from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

LICENCES = "assets/textbook/licences.txt"


def licences_text(notices: Mapping[str, str]) -> str:
    """The theme's licences, and then these, which are by name."""
    sections = (
        f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n"
        for name, text in {**_theme_notices(), **notices}.items()
    )
    return "\n\n".join(["This site bundles the software below.\n", *sections])


def _theme_notices() -> dict[str, str]:
    """The licences of Material for MkDocs and of the icons that it puts into pages."""
    theme = distribution("mkdocs-material")
    icons = Path(str(theme.locate_file("material/templates/.icons")))
    texts = {"Material for MkDocs": theme.read_text("licenses/LICENSE") or ""}
    # Named outright, because a glob would list ten thousand icons on every build.
    names = ("LICENSE", "LICENSE.txt", "LICENSE.md")
    for path in sorted(folder / name for folder in icons.iterdir() for name in names):
        if path.is_file():
            texts[f"Icons: {path.parent.name}"] = path.read_text(encoding="utf-8")
    return texts
