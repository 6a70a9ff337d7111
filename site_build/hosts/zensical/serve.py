"""The preview under Zensical. Its own server would show the site before we had finished it."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from mkdocs.livereload import LiveReloadServer

from site_build.errors import BookError, log
from site_build.hosts.unbuilt import configured
from site_build.hosts.watching import Watcher
from site_build.hosts.zensical.build import build_site


def serve(path: Path, **settings: object) -> None:
    path = path.absolute()
    with TemporaryDirectory(prefix="textbook-") as folder:
        site = Path(folder, "site")
        settings["site_dir"] = str(site)

        def build() -> None:
            with configured(path, "serve", **settings) as (config, book):
                config.site_url = server.url
                watcher.watch(book, build_site(config, book, serving=True).inputs)

        def rebuild() -> None:
            try:
                build()
            except (BookError, OSError) as error:  # The last site stays until the next edit.
                log.error("%s", error)

        with configured(path, "serve", **settings) as (config, _):
            host, port = config.dev_addr
            mount_path = urlsplit(config.site_url or "/").path
            sources = [path, config.docs_dir, config.theme.custom_dir, *config.watch]
        server = LiveReloadServer(rebuild, host, port, str(site), mount_path)
        server.error_handler = lambda code: _error_page(site / f"{code}.html")
        watcher = Watcher(server.watch)
        try:
            with suppress(KeyboardInterrupt):
                build()
                for source in filter(None, sources):
                    server.watch(str(source))
                server.serve()  # type: ignore[no-untyped-call]
        finally:
            server.shutdown()


def _error_page(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
