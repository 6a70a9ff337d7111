"""A book's settings, from mkdocs.yml. Nothing here needs MkDocs."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from mergedeep import merge
from pathspec import GitIgnoreSpec
from yaml_env_tag import construct_env_tag

from site_build.errors import BookError, suggestion

DEFAULTS: dict[str, Any] = {
    "code": "chapter_code",
    "pages": ["*"],
    "unchecked": [],
    "packages": [],
    "data": [],
    "timeout": 60,
}
PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
NEVER_PUBLISHED = [".*", "/templates/"]


@dataclass(frozen=True)
class Book:
    folder: Path
    docs: Path
    code: str
    pages: Sequence[str]
    unchecked: Sequence[str]
    packages: Sequence[str]
    data: Sequence[str]
    timeout: float
    excluded: GitIgnoreSpec

    def page_names(self) -> list[str]:
        """The pages that the plugin handles, relative to the docs folder."""
        found = (
            Path(folder, name).relative_to(self.docs).as_posix()
            for folder, _, names in os.walk(self.docs, followlinks=True)
            for name in names
            if name.endswith(PAGE_SUFFIXES)
        )
        every = list(found)
        for pattern in self.pages:
            if not any(GitIgnoreSpec.from_lines([pattern.lstrip("!")]).match_files(every)):
                raise BookError(
                    f"mkdocs.yml: no page matches `{pattern}` under textbook's `pages`; "
                    "patterns are relative to the docs folder"
                )
        wanted = GitIgnoreSpec.from_lines(self.pages).match_files(every)
        return sorted(name for name in map(str, wanted) if not self.excluded.match_file(name))

    def is_checked(self, page: str) -> bool:
        return not GitIgnoreSpec.from_lines(self.unchecked).match_file(page)

    def data_files(self) -> list[str]:
        names = set()
        for pattern in self.data:
            inside = not Path(pattern).is_absolute() and ".." not in Path(pattern).parts
            paths = [path for path in self.folder.glob(pattern) if path.is_file()] if inside else []
            if not paths:
                raise BookError(
                    f"mkdocs.yml: no file in the book's folder matches `{pattern}` under `data`"
                )
            names |= {self.relative(path) for path in paths}
        return sorted(names)

    def relative(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.folder)).as_posix()


def make_book(
    folder: Path, docs: Path, options: Mapping[str, Any], *excluded: GitIgnoreSpec | None
) -> Book:
    """A book from the plugin's options and the patterns of pages that MkDocs leaves out."""
    settings = DEFAULTS | {name: _checked_option(name, value) for name, value in options.items()}
    left_out = GitIgnoreSpec.from_lines(NEVER_PUBLISHED)
    for patterns in filter(None, excluded):
        left_out += patterns
    return Book(folder.resolve(), docs.resolve(), excluded=left_out, **settings)


def load_book(path: Path) -> Book:
    """The book of a configuration file, or of the folder that holds one."""
    if path.is_dir():
        path = next((p for p in [path / "mkdocs.yaml"] if p.exists()), path / "mkdocs.yml")
    config = _read_config(path)
    plugins = config.get("plugins") or []
    entries = [plugins] if isinstance(plugins, dict) else plugins
    named: list[Any] = [{entry: {}} if isinstance(entry, str) else entry for entry in entries]
    options = next((entry["textbook"] or {} for entry in named if "textbook" in entry), None)
    if not isinstance(options, dict):
        raise BookError(f"{path}: `plugins` needs an entry `textbook`, with any options under it")
    options.pop("enabled", None)  # MkDocs' own switch, which every plugin has.
    docs = path.parent / config.get("docs_dir", "docs")
    if not docs.is_dir():
        raise BookError(f"{path}: the docs folder {docs} does not exist")
    excluded = (config.get(key) or "" for key in ("exclude_docs", "draft_docs"))
    return make_book(
        path.parent, docs, options, *(GitIgnoreSpec.from_lines(e.splitlines()) for e in excluded)
    )


def _checked_option(name: str, value: Any) -> Any:
    if name not in DEFAULTS:
        raise BookError(f"mkdocs.yml: textbook has no option `{name}`{suggestion(name, DEFAULTS)}")
    if name == "code":
        value = value.removeprefix("./").rstrip("/") if isinstance(value, str) else value
        valid = isinstance(value, str) and value.isidentifier()
        expected = "the name of a Python package beside mkdocs.yml"
    elif name == "timeout":
        valid, expected = type(value) in (int, float) and value > 0, "a number of seconds"
    else:
        value = [value] if isinstance(value, str) else value or []
        valid = isinstance(value, list) and all(isinstance(item, str) for item in value)
        expected = "a list of names"
        if valid and name != "packages":
            value = [pattern.replace("\\", "/").removeprefix("./") for pattern in value]
    if not valid:
        raise BookError(f"mkdocs.yml: textbook's `{name}` must be {expected}, not {value!r}")
    return value


class _ConfigLoader(yaml.SafeLoader):
    """Reads MkDocs' `!ENV` tag, and passes over the tags that would import code."""


_ConfigLoader.add_constructor("!ENV", construct_env_tag)
_ConfigLoader.add_multi_constructor("", lambda *_: None)


def _read_config(path: Path) -> dict[str, Any]:
    try:
        config = yaml.load(path.read_bytes(), _ConfigLoader)
    except OSError as error:
        raise BookError(f"{path}: {error.strerror}") from None
    except yaml.YAMLError as error:
        raise BookError(f"{path}: {error}") from None
    if not isinstance(config, dict):
        raise BookError(f"{path}: expected settings such as `site_name: ...`")
    parent = config.pop("INHERIT", None)
    return dict(merge(_read_config(path.parent / parent), config)) if parent else config
