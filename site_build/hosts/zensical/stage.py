"""Writes the copy of a book that Zensical builds: prepared pages, other files, and settings."""

import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from site_build.edition import Edition
from site_build.hosts.sources import supplied_markdown
from site_build.hosts.unbuilt import without
from site_build.hosts.zensical import content, guard
from site_build.my_work.catalogue import SOURCE
from site_build.pages import extension

# Zensical cannot give a page an address of our choosing, so My work is moved after the build.
MY_WORK = "textbook-my-work"
# Zensical has its own of these, but the copy already holds their work.
ALREADY_RUN = (
    *("include-markdown", "macros", "markdownextradata", "table-reader", "meta"),
    *("awesome-nav", "literate-nav", "mkdocs-nav-weight"),
)
# This would rewrite the slots before they are filled.
LEFT_OUT = ("minify",)


def stage(
    folder: Path,
    edition: Edition,
    config: MkDocsConfig,
    files: Files,
    staged: Sequence[File],
    nav: Navigation,
) -> Path:
    """Returns the copy's configuration file. Its site is to be `site`, beside that."""
    docs = folder / "docs"
    for file in staged:
        is_page = file.is_documentation_page()
        _write(docs / _name(file), _markdown(file, edition, config, files) if is_page else file)
    settings = _settings(config, edition)
    settings["nav"] = _menu(nav.items, staged)
    # Under MkDocs too, the author's patterns do not reach what the book generates.
    generated = [*edition.assets.files, *(one.own_page for one in edition.widgets), f"{MY_WORK}.md"]
    kept = [f"!/{name}" for name in generated]
    settings["exclude_docs"] = "\n".join([settings.get("exclude_docs") or "", *kept])
    path = folder / "mkdocs.yml"
    _write(path, yaml.dump(settings, Dumper=_Dumper, sort_keys=False))
    return path


def _name(file: File) -> str:
    return f"{MY_WORK}.md" if file.src_uri == SOURCE else file.src_uri


def _write(path: Path, source: File | str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(source, str):
        path.write_bytes(source.encode())
    elif source.abs_src_path:
        shutil.copyfile(source.abs_src_path, path)
    else:
        path.write_bytes(source.content_bytes)


def _markdown(file: File, edition: Edition, config: MkDocsConfig, files: Files) -> str:
    if (text := edition.markdown.get(file.src_uri)) is None:
        text = supplied_markdown(file, config, files)
    else:
        anchors = edition.assets.anchors(extension.unmarked(text))
        text += f"\n{extension.marker(content.stand_ins(anchors))}\n"
    front_matter = dict(file.page.meta) if file.page else {}
    return f"---\n{yaml.dump(front_matter)}---\n{text}" if front_matter else text


def _settings(config: MkDocsConfig, edition: Edition) -> dict[str, Any]:
    with Path(config.config_file_path).open("rb") as file:
        saved = yaml_load(file, get_yaml_loader(config=config))
    for name in ("watch", "hooks", "draft_docs"):  # All were dealt with as the book was read.
        saved.pop(name, None)
    if config.theme.custom_dir:
        saved["theme"]["custom_dir"] = config.theme.custom_dir
    return saved | {
        "docs_dir": "docs",
        "site_dir": "site",
        "site_url": config.site_url,
        "edit_uri": config.edit_uri,
        "strict": config.strict,
        "extra_css": [edition.bundle.stylesheet, *(saved.get("extra_css") or [])],
        "extra_javascript": [*(saved.get("extra_javascript") or []), edition.bundle.script],
        "plugins": without(saved["plugins"], (*ALREADY_RUN, *LEFT_OUT)),
        "markdown_extensions": [
            *without(saved.get("markdown_extensions") or [], [guard.NAME]),
            extension.__name__,
            content.__name__,
        ],
    }


def _menu(items: Iterable[StructureItem], staged: Sequence[File]) -> list[object]:
    menu: list[object] = []
    for item in items:
        if isinstance(item, Section) and (children := _menu(item.children, staged)):
            menu.append({item.title: children})
        elif isinstance(item, Link):
            menu.append({item.title or item.url: item.url})
        elif isinstance(item, Page) and item.file in staged:
            title = vars(item).get("title")  # Only a title that the menu gave it.
            menu.append({title: _name(item.file)} if title else _name(item.file))
    return menu


class _Dumper(yaml.Dumper):
    def represent_data(self, data: Any) -> yaml.Node:
        """Zensical does not know MkDocs' `!relative`, so it gets the path itself."""
        return super().represent_data(os.fspath(data) if isinstance(data, os.PathLike) else data)
