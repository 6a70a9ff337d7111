"""Finishes the site that Zensical wrote: audits each page, fills its slots, and moves My work."""

import re
from collections.abc import Sequence
from pathlib import Path

from mkdocs.structure.files import File

from site_build.errors import BookError
from site_build.hosts.book_build import BookBuild
from site_build.hosts.zensical.content import START, split_page, without_marks
from site_build.hosts.zensical.search import index_definitions
from site_build.hosts.zensical.stage import MY_WORK


def finish(site: Path, built: BookBuild, pages: Sequence[File]) -> None:
    if built.edition.my_work:
        _move_my_work(site, built.edition.my_work.path)
    ours = {f.src_uri: f.page for f in pages if f.page and f.src_uri in built.edition.markdown}
    frames = {}
    for name, page in ours.items():
        path = site / page.file.dest_uri
        if not path.exists() or START not in (html := _read(path)):
            raise BookError(f"Zensical did not write the text of {name} to {page.file.dest_uri}")
        before, page.content, after = split_page(html)
        frames[name] = before, after
    built.search.mark_definitions()
    for file in pages:
        path, name = site / file.dest_uri, file.src_uri
        if name in ours:
            html = built.edition.audited(name, ours[name].content or "").join(frames[name])
        elif path.exists():
            html = _read(path)
        else:
            continue
        path.write_bytes(built.finished(html, file).encode())
    # Zensical makes some pages itself, such as a blog's archive, out of pieces of ours.
    for path in site.rglob("*.html"):
        html = path.read_bytes().decode("utf-8", "surrogateescape")
        if START in html:
            path.write_bytes(without_marks(html).encode("utf-8", "surrogateescape"))
    built.fill_copies(site, {site / file.dest_uri for file in pages})
    index_definitions(site / "search.json", built.search.definitions)


def _move_my_work(site: Path, address: str) -> None:
    page = site / f"{MY_WORK}.html"
    if not page.exists():  # With directory URLs it is a level too deep.
        deep = site / MY_WORK / "index.html"
        html = _read(deep).replace('href="./"', f'href="{address}"')
        page.write_bytes(re.sub(r'(?<=")(?:\./)?\.\.(?=[/"])', ".", html).encode())
        deep.unlink()
        deep.parent.rmdir()
    page.rename(site / address)
    link = re.compile(rf"{MY_WORK}(?:/|\.html)".encode())
    for path in [*site.rglob("*.html"), *site.glob("search.js*"), *site.glob("sitemap.xml")]:
        content, count = link.subn(address.encode(), path.read_bytes())
        if count:
            path.write_bytes(content)


def _read(path: Path) -> str:
    return path.read_bytes().decode()
