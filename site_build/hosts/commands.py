"""`textbook build` and `textbook serve`, under either host."""

import logging
from importlib.util import find_spec
from pathlib import Path

from mkdocs.__main__ import cli

from site_build.errors import BookError, log
from site_build.hosts.unbuilt import config_file as find_config
from site_build.hosts.zensical.build import build
from site_build.hosts.zensical.serve import serve

NOT_INSTALLED = 'Zensical is not installed; run `pip install "mkdocs-textbook[zensical]"`'


def run(command: str, host: str, config_file: str | None, **settings: str | bool | None) -> int:
    """`settings` have their names in mkdocs.yml, and are None unless they were given."""
    if host == "mkdocs":
        return _run_mkdocs(command, config_file=config_file, **settings)
    if not find_spec("zensical"):
        raise BookError(NOT_INSTALLED)
    logging.basicConfig(format="%(levelname)-8s-  %(message)s")  # As MkDocs prints them.
    logging.getLogger("mkdocs").setLevel(logging.INFO)
    try:
        (build if command == "build" else serve)(find_config(Path(config_file or "")), **settings)
    except (BookError, OSError) as error:
        log.error("%s", error)
        return 1
    return 0


def _run_mkdocs(command: str, **options: str | bool | None) -> int:
    # With some versions of Click, MkDocs watches nothing unless it is told to.
    arguments = [command, "--livereload"] if command == "serve" else [command]
    for name, value in options.items():
        if value is not None:
            flag = f"--{name.replace('_', '-')}"
            arguments.append(flag if value is True else f"{flag}={value}")
    try:
        cli.main(arguments, "textbook")
    except SystemExit as end:
        return int(end.code or 0)
