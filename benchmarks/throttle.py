"""A gzipping loopback server that throttles on its own side, as a real line would."""

import gzip
import mimetypes
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

PACKET = 16_384


@dataclass
class Line:
    """What all connections share. `sent` lists the path and size on the wire of each body."""

    bits_per_second: float = float("inf")
    latency: float = 0.0
    url: str = ""
    sent: list[tuple[str, int]] = field(default_factory=list)
    _free_at: float = 0.0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def wait_to_send(self, size: int) -> None:
        with self._lock:
            # A little credit makes up for sleeps that overran.
            start = max(self._free_at, time.monotonic() - 0.005)
            self._free_at = due = start + 8 * size / self.bits_per_second
        time.sleep(max(0, due - time.monotonic()))


@cache
def smallest_form(path: Path) -> tuple[bytes, str]:
    """A file's body and its content encoding."""
    plain = path.read_bytes()
    packed = gzip.compress(plain, 6)
    return (packed, "gzip") if len(packed) < 0.98 * len(plain) else (plain, "identity")


@contextmanager
def throttled(files: Mapping[str, Path], line: Line) -> Iterator[Line]:
    """Serve files by name. No reply may be cached, which is the worst that a host can do."""
    bodies = {name: smallest_form(path) for name, path in files.items()}

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionError):
                super().handle()

        def do_GET(self) -> None:
            time.sleep(line.latency)
            path = urlsplit(self.path).path
            name = path[1:] + ("index.html" if path.endswith("/") else "")
            if name not in bodies:
                self.send_error(404)
                return
            body, encoding = bodies[name]
            kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Encoding", encoding)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            line.sent.append((name, len(body)))
            for start in range(0, len(body), PACKET):
                packet = body[start : start + PACKET]
                line.wait_to_send(len(packet))
                self.wfile.write(packet)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        line.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield line
        finally:
            server.shutdown()
