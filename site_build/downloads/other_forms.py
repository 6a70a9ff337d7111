"""The other forms of a book's downloads: a notebook for each script, and one zip of them all."""

from collections.abc import Callable, Mapping
from pathlib import Path

from site_build.downloads.notebook import Cell, notebook_text, script_cells
from site_build.jobs.cache import cached_folder, digest, recall, remember
from site_build.jobs.inputs import generator_key
from site_build.kit.html import Html, tag
from site_build.pages.assets import ROOT, Assets

FOLDER = "downloads/"
ARCHIVE = "all-downloads.zip"


def other_forms(assets: Assets, name: str, script: str, completed: Callable[[str], str]) -> Html:
    """Publishes a script's notebook, and gives the links for its card.

    `completed` adds to any piece of the script the part that changes with the prose.
    """
    file = f"{name.removesuffix('.py')}.ipynb"
    if FOLDER + file not in assets.files:  # Several pages may offer one script.
        cells = ((kind, completed(text)) for kind, text in _cells(name, script))
        assets.files[FOLDER + file] = notebook_text(cells).encode()
    links = (
        tag("a", text, href=ROOT + FOLDER + target, download=target, aria_label=label)
        for text, target, label in [
            ("Notebook", file, f"Notebook of {name}"),
            ("All as zip", ARCHIVE, None),
        ]
    )
    return tag("span", links, class_="tb-download-forms")


def publish_archive(assets: Assets) -> None:
    files = {
        name.removeprefix(FOLDER): content
        for name, content in sorted(assets.files.items())
        if name.startswith(FOLDER) and isinstance(content, bytes)
    }
    if files:
        assets.files[FOLDER + ARCHIVE] = zipped(files)


def zipped(files: Mapping[str, bytes]) -> Path:
    """A zip of the files, in the cache."""
    key = digest(Path(__file__).read_bytes(), *files, *files.values())
    folder = cached_folder("archives", key, lambda draft: _write_zip(draft / ARCHIVE, files))
    return folder / ARCHIVE


def _cells(name: str, script: str) -> list[Cell]:
    key = digest(generator_key(), name, script)
    if (cells := recall("notebooks", key)) is None:
        cells = list(script_cells(name, script))
        remember("notebooks", key, cells)
    return list(cells)


def _write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo  # A warm build never gets here.

    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            # A fixed date, system and mode give the same bytes wherever the book is built.
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
