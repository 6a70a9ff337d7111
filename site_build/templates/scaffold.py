"""`textbook new`: writes a working book, and never overwrites a file."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path

from site_build.errors import BookError

TEMPLATES = Path(__file__).parent
WORKFLOW = ".github/workflows/pages.yml"
AUTHORS_MANUAL = ("docs/guide/", "docs/assets/screenshot.png")


def new_book(folder: Path, chapter: bool) -> list[str]:
    """Writes a book, all of it or none, and returns the names of its files."""
    # A wheel carries a copy of the chapter. An editable install has the checkout itself.
    packaged = TEMPLATES / "chapter"
    project = packaged if packaged.is_dir() else TEMPLATES.parent.parent
    files = _book_files(project if chapter else TEMPLATES / "book")
    files["mkdocs.yml"] = re.sub(rb"  - For authors:\r?\n(?:      .*\n)+", b"", files["mkdocs.yml"])
    files |= {
        WORKFLOW: (project / WORKFLOW).read_bytes(),
        "requirements.txt": f"{_requirement()}\n".encode(),
    }
    if not (folder / ".gitignore").exists():
        files[".gitignore"] = b"/site/\n.venv/\n__pycache__/\n"
    if taken := sorted(name for name in files if _is_taken(folder / name)):
        more = f" and {len(taken) - 3} more" if len(taken) > 3 else ""
        raise BookError(f"nothing was written: {folder} already has {', '.join(taken[:3])}{more}")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(content)
    return sorted(files)


def _book_files(source: Path) -> dict[str, bytes]:
    paths = [source / "mkdocs.yml", *source.glob("docs/**/*"), *source.glob("chapter_code/**/*")]
    names = (path.relative_to(source).as_posix() for path in paths if path.is_file())
    return {
        name: (source / name).read_bytes()
        for name in names
        if "__pycache__" not in name and not name.startswith(AUTHORS_MANUAL)
    }


def _is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink() or any(parent.is_file() for parent in path.parents)


def _requirement() -> str:
    """The plugin as it was installed here, so that the book's CI gets the same one."""
    installed = distribution("mkdocs-textbook")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if commit := origin.get("vcs_info", {}).get("commit_id"):
        return f"mkdocs-textbook @ git+{origin['url']}@{commit}"
    return (
        f"mkdocs-textbook @ {origin['url']}" if origin else f"mkdocs-textbook=={installed.version}"
    )
