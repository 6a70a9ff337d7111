"""One build under Zensical. MkDocs reads the book, so both hosts find the same faults."""

import gc
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel

from site_build.book import Book
from site_build.edition import Edition
from site_build.errors import BookError, log
from site_build.hosts.book_build import BookBuild
from site_build.hosts.draft_site import DraftSite
from site_build.hosts.unbuilt import configured, gather_files, navigation
from site_build.hosts.zensical.finish import finish
from site_build.hosts.zensical.stage import stage
from site_build.pages import extension

FENCES = "pymdownx.superfences"
# Colours, and the frames of the traceback with which Zensical ends even a strict build.
CLUTTER = re.compile(r"\x1b\[[\d;]*m|^Traceback .*\n(?: .*\n)*", re.MULTILINE)


def build(path: Path, **settings: object) -> None:
    with configured(path, "build", **settings) as (config, book):
        build_site(config, book, serving=False)
        log.info("Built with Zensical in %s", config.site_dir)


def build_site(config: MkDocsConfig, book: Book, serving: bool) -> Edition:
    book.require_safe(Path(config.site_dir))
    if FENCES not in config.markdown_extensions:  # Zensical always adds it.
        config.markdown_extensions.append(FENCES)
    config.markdown_extensions.append(extension.__name__)  # So that the hosts share read pages.
    try:
        with closing(DraftSite(config)) as draft:
            edition = _draw(config, book, draft.folder, serving)
            if not draft.publish():
                raise BookError("Aborted with warnings in strict mode.")
            return edition
    finally:
        gc.unfreeze()


def _draw(config: MkDocsConfig, book: Book, site: Path, serving: bool) -> Edition:
    files, _ = gather_files(config)
    nav = navigation(config, files)
    built = BookBuild(book, config, files, nav, serving=serving)
    staged = [file for file in files if _is_staged(file, serving)]
    # Zensical writes only inside its project. Beside the draft, its site can be moved in.
    with TemporaryDirectory(dir=site.parent) as folder:
        _run_zensical(stage(Path(folder), built.edition, config, files, staged, nav), config.strict)
        site.rmdir()
        Path(folder, "site").rename(site)
    finish(site, built, [file for file in staged if file.is_documentation_page()])
    built.report(built.edition.audit_faults)
    return built.edition


def _is_staged(file: File, serving: bool) -> bool:
    if (file.generated_by or "").startswith("material/"):
        return False  # Zensical makes its own archive of a blog, for one.
    if file.inclusion == InclusionLevel.EXCLUDED:
        return not file.is_documentation_page()  # Plugins read some, such as .authors.yml.
    return serving or file.inclusion != InclusionLevel.DRAFT


def _run_zensical(settings: Path, strict: bool) -> None:
    command = [sys.executable, "-P", "-m", "zensical", "build", "-f", str(settings)]
    done = subprocess.run(
        [*command, "--strict"] if strict else command,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    log.info("Zensical: %s", CLUTTER.sub("", done.stdout).strip())
    if done.returncode:
        raise BookError("Zensical could not build the site.")
