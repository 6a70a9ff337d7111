"""A plain static server on loopback, with a hook for making it misbehave."""

import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def serve(folder, prefix="/course/dp/", hook=None):
    """Serves a folder under a prefix, and yields the server.

    `server.url` is the site's root and `server.log` lists (path, status). `server.hook(handler)`
    sees each request first, and returns True if it has answered.
    """

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            with suppress(ConnectionError):
                super().__init__(*arguments, directory=str(server.folder))

        def do_GET(self):
            if server.hook and server.hook(self):
                return
            if self.path.startswith(prefix):
                super().do_GET()
            else:
                self.send_error(404)

        def translate_path(self, path):
            return super().translate_path("/" + path.removeprefix(prefix))

        def log_request(self, code="-", size="-"):
            server.log.append((self.path, int(code)))

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.folder, server.hook, server.log = folder, hook, []
    server.url = f"http://127.0.0.1:{server.server_port}{prefix}"
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
