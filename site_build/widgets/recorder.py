"""Runs a reader's likely first clicks through the real class, and keeps the replies."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from site_build.jobs.cache import digest
from site_build.kit.serve import SHOW, Reply, answer
from site_build.kit.state import encode
from site_build.kit.widget import Widget
from site_build.widgets.events import Event, Offers, event_of

MOST_BYTES_GZIPPED = 20_000
MOST_BYTES = 500_000
MOST_REPLIES = 400
MOST_REPEATS = 40


class Recorder:
    """Replies by state and then by "name=value". Each holds the number of its view in `views`."""

    def __init__(self, widget: Widget) -> None:
        self.widget = widget
        self.kind = type(widget)
        self.start = encode(widget)
        self.first = answer(self.kind, self.start, self.start, SHOW, "")
        self.views: dict[str, int] = {}
        self.replies: dict[str, dict[str, Reply]] = {}
        self.digests = {(self.start, Event(SHOW)): _digest(self.first)}  # Of each whole reply.
        self._reached = {self.start: self.first["html"]}
        self._gzip = zlib.compressobj()
        self._bytes = self._gzipped = self._count = 0

    def record(self) -> str:
        """The recording as JSON. Paths advance side by side, so early clicks come first."""
        offers = Offers(self.kind, self.first["html"])
        paths = [self._repeat(event) for event in offers.buttons]
        paths += [self._follow([event]) for event in dict.fromkeys(offers.choices)]
        paths += [
            self._follow([event_of(self.kind, step) for step in path])
            for path in self.widget.likely()
        ]
        paths.append(self._from_start(offers.clicks))
        for _ in zip_longest(*paths):
            pass
        for state, html in list(self._reached.items()):
            for event in Offers(self.kind, html).buttons:
                self._reply(state, event)
        return _json({"views": list(self.views), "replies": self.replies})

    def _repeat(self, event: Event) -> Iterator[None]:
        action = self.kind.actions.get(event.name)
        return self._follow([event] * (1 if action and action.runs else MOST_REPEATS))

    def _from_start(self, events: Iterable[Event]) -> Iterator[None]:
        for event in events:
            yield from self._follow([event])

    def _follow(self, path: Sequence[Event]) -> Iterator[None]:
        """Record a path, a reply at a time. A run is followed to its end."""
        state = self.start
        for event in path:
            visited = set()
            while state not in visited:
                visited.add(state)
                reply = self._reply(state, event)
                if reply is None:
                    return
                yield
                state = reply["state"]
                if "again" not in reply:
                    break

    def _reply(self, state: str, event: Event) -> Reply | None:
        """The recorded reply, or None if it does not fit the budget."""
        key = f"{event.name}={event.value}"
        if known := self.replies.get(state, {}).get(key):
            return known
        if not self._within_budget():
            return None
        reply = answer(self.kind, self.start, state, *event)
        html, whole = reply["html"], _digest(reply)
        reply["html"] = self.views.get(html, len(self.views))
        self._spend(_json([state, key, reply, "" if html in self.views else html]).encode())
        if not self._within_budget():
            return None
        self.views[html] = reply["html"]
        self.replies.setdefault(state, {})[key] = reply
        self.digests[state, event] = whole
        self._reached[reply["state"]] = html
        return reply

    def _spend(self, data: bytes) -> None:
        self._count += 1
        self._bytes += len(data)
        self._gzipped += len(self._gzip.compress(data) + self._gzip.flush(zlib.Z_SYNC_FLUSH))

    def _within_budget(self) -> bool:
        return (
            self._count <= MOST_REPLIES
            and self._bytes <= MOST_BYTES
            and self._gzipped <= MOST_BYTES_GZIPPED
        )


def _digest(reply: Reply) -> str:
    """Of the text that `kit.serve.respond` gives."""
    return digest(json.dumps(reply, ensure_ascii=False))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
