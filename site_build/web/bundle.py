"""The script and stylesheet of every page, bundled once for each version of their source."""

import json
from pathlib import Path
from typing import NamedTuple

from site_build.jobs.cache import cached_folder, digest, files_in
from site_build.jobs.node import WEB, node_modules, packages_key, run_node
from site_build.kit.palette import DARK, LIGHT

NOTICES = "notices.json"


class Bundle(NamedTuple):
    script: str
    stylesheet: str
    files: dict[str, Path]
    notices: dict[str, str]


def web_bundle() -> Bundle:
    colours = (
        f":root{{{LIGHT.css()}}}@media screen{{[data-md-color-scheme=slate]{{{DARK.css()}}}}}"
        + "".join(f".tb-series-{n}{{color:var(--tb-series-{n})}}" for n in range(1, 7))
    )
    sources = sorted(
        path for folder in (WEB, *WEB.parent.glob("*/web")) for path in folder.glob("*.*s")
    )
    key = digest(packages_key(), colours, *(path.read_bytes() for path in sources))
    files = files_in(cached_folder("web", key, lambda folder: _bundle(folder, colours)))
    notices = json.loads(files.pop(NOTICES).read_bytes())
    home = f"assets/textbook/web-{key[:10]}"
    published = {f"{home}/{name}": path for name, path in files.items()}
    return Bundle(f"{home}/main.js", f"{home}/textbook.css", published, notices)


def _bundle(folder: Path, colours: str) -> None:
    packages = json.loads(run_node("web/bundle.js", folder, stdin=colours))
    home = node_modules()
    notices = {
        name: min((home / name).glob("LICENSE*")).read_text(encoding="utf-8") for name in packages
    }
    (folder / NOTICES).write_text(json.dumps(notices), encoding="utf-8")
