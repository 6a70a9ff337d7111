"""A plain static server on loopback, and hooks that make it misbehave."""

import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


@contextmanager
def serve(folder, prefix="/course/dp/", hook=None):
    """Serves a folder under a prefix, and yields the server.

    `server.url` is the site's root and `server.log` lists (path, status). `server.hook(handler)`
    sees each request first, and returns True if it has answered. `handler.content()` is the file
    that was asked for. `server.worker` is a second hook, for a stand-in for Python.
    """

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            with suppress(ConnectionError):
                super().__init__(*arguments, directory=str(server.folder))

        def do_GET(self):
            if any(hook and hook(self) for hook in (server.hook, server.worker)):
                return
            if self.path.startswith(prefix):
                super().do_GET()
            else:
                self.send_error(404)

        def do_POST(self):
            self.do_GET()

        def content(self):
            return Path(self.translate_path(self.path)).read_bytes()

        def translate_path(self, path):
            return super().translate_path("/" + path.removeprefix(prefix))

        def log_request(self, code="-", size="-"):
            server.log.append((self.path, int(code)))

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.folder, server.hook, server.worker, server.log = folder, hook, None, []
    server.url = f"http://127.0.0.1:{server.server_port}{prefix}"
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


def reply(request, body, kind="application/octet-stream", cache="no-store"):
    """Answers a request from a hook."""
    request.send_response(200)
    request.send_header("Content-Type", kind)
    request.send_header("Cache-Control", cache)
    request.end_headers()
    request.wfile.write(body)
    return True


def refuse(*parts):
    """A hook that answers 404 to each path that holds one of the parts."""

    def hook(request):
        if refused := any(part in request.path for part in parts):
            request.send_error(404)
        return refused

    return hook
