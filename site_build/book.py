"""A book's settings, from mkdocs.yml. Nothing here needs MkDocs."""

import glob
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from site_build.errors import BookError, named_from, suggestion

DEFAULTS: dict[str, Any] = {
    "code": "chapter_code",
    "pages": ["*"],
    "check": "all",
    "unchecked": [],
    "ignore": [],
    "decimal_mark": ".",
    "macros": {},
    "packages": [],
    "data": [],
    "publish": [],
    "show_code": True,
    "timeout": 60,
    "type_hints": True,
}
PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
CHECKS = ("all", "marked")
DECIMAL_MARKS = {".": ".", "point": ".", ",": ",", "comma": ","}


@dataclass(frozen=True)
class Book:
    folder: Path
    docs: Path
    code: str
    pages: Sequence[str]
    check: str
    unchecked: Sequence[str]
    ignore: Sequence[str]
    decimal_mark: str
    macros: Mapping[str, str]  # The TeX of each, by its name with the backslash.
    packages: Sequence[str]
    data: Sequence[str]
    publish: Sequence[str]
    show_code: bool
    timeout: float
    type_hints: bool

    def page_names(self, every: Sequence[str]) -> list[str]:
        """Those of a site's Markdown pages that the plugin handles."""
        wanted = GitIgnoreSpec.from_lines(self.pages).match_files(every)
        return sorted(name for name in map(str, wanted) if name.endswith(PAGE_SUFFIXES))

    def require_safe(self, site: Path) -> None:
        """A build empties its site's folder. MkDocs guards the pages, but knows of no code."""
        code, site = (self.folder / self.code).resolve(), site.resolve()
        if code.is_relative_to(site) or site.is_relative_to(code):
            raise BookError(f"The site cannot go in {site}: that would erase the book's code.")

    def require_pages(self, generated: Iterable[str]) -> None:
        """Each pattern must match a page, though that may be one that this build leaves out."""
        for pattern in self.pages:
            saved = (path.relative_to(self.docs).as_posix() for path in self.docs.rglob("*"))
            spec = GitIgnoreSpec.from_lines([pattern.lstrip("!")])
            if not any(spec.match_files(chain(generated, saved))):
                raise BookError(
                    f"mkdocs.yml: no page matches `{pattern}` under textbook's `pages`; "
                    "patterns are relative to the docs folder"
                )

    def check_of(self, page: str) -> str:
        """The option `check`, or "none" for a page that opts out. Its comments still count."""
        unchecked = GitIgnoreSpec.from_lines(self.unchecked).match_file(page)
        return "none" if unchecked else self.check

    def data_files(self) -> list[str]:
        return self._files("data", self.data)

    def published_files(self) -> list[str]:
        names = self._files("publish", self.publish)
        if outside := [
            name for name in names if name.startswith("../") or Path(name).is_absolute()
        ]:
            raise BookError(
                f"mkdocs.yml: {outside[0]} under `publish` is outside the book's folder"
            )
        return names

    def _files(self, option: str, patterns: Sequence[str]) -> list[str]:
        names = set()
        for pattern in patterns:
            found = glob.glob(pattern, root_dir=self.folder, recursive=True, include_hidden=True)  # noqa: PTH207
            paths = [self.folder / name for name in found if (self.folder / name).is_file()]
            if not paths:
                raise BookError(f"mkdocs.yml: no file matches `{pattern}` under `{option}`")
            names |= {self.relative(path) for path in paths}
        return sorted(names)

    def relative(self, path: Path) -> str:
        return named_from(self.folder, path)


def make_book(folder: Path, docs: Path, options: Mapping[str, Any]) -> Book:
    settings = DEFAULTS | {name: _checked_option(name, value) for name, value in options.items()}
    return Book(folder.resolve(), docs.resolve(), **settings)


def _checked_option(name: str, value: Any) -> Any:
    if name not in DEFAULTS:
        raise BookError(f"mkdocs.yml: textbook has no option `{name}`{suggestion(name, DEFAULTS)}")
    if name == "code":
        value = value.removeprefix("./").rstrip("/") if isinstance(value, str) else value
        valid = isinstance(value, str) and value.isidentifier()
        expected = "the name of a Python package beside mkdocs.yml"
    elif name == "timeout":
        valid, expected = type(value) in (int, float) and value > 0, "a number of seconds"
    elif name in ("type_hints", "show_code"):
        valid, expected = isinstance(value, bool), "true or false"
    elif name == "check":
        valid, expected = value in CHECKS, "all or marked"
    elif name == "decimal_mark":
        value = DECIMAL_MARKS.get(str(value), value)
        valid, expected = value in (".", ","), '"." or ","'
    elif name == "macros":
        valid, expected = isinstance(value or {}, dict), "a mapping from names to TeX"
        value = dict(_macro(*item) for item in (value or {}).items()) if valid else value
    else:
        value = [value] if isinstance(value, str) else value or []
        valid = isinstance(value, list) and all(isinstance(item, str) for item in value)
        expected = "a list of patterns in quotes" if name == "ignore" else "a list of names"
        if valid and name == "ignore":
            value = [_ignore_pattern(pattern) for pattern in value]
        elif valid and name != "packages":
            value = [pattern.replace("\\", "/").removeprefix("./") for pattern in value]
    if not valid:
        raise BookError(f"mkdocs.yml: textbook's `{name}` must be {expected}, not {value!r}")
    return value


def _macro(name: object, tex: object) -> tuple[str, str]:
    command = "\\" + str(name).removeprefix("\\")
    if isinstance(tex, list) and len(tex) == 2 and isinstance(tex[1], int):
        tex = tex[0]  # MathJax's form, which also counts the arguments.
    if not re.fullmatch(r"\\[A-Za-z]+", command) or not isinstance(tex, str | int | float):
        raise BookError(
            f"mkdocs.yml: the macro `{name}` needs a name of letters, and its TeX in single "
            "quotes, as in R: '\\mathbb{R}'"
        )
    return command, str(tex)


def _ignore_pattern(pattern: str) -> str:
    try:
        return re.compile(pattern).pattern
    except re.error as error:
        raise BookError(
            f"mkdocs.yml: `{pattern}` under `ignore` is not a regular expression: {error}"
        ) from None
