"""Runs jobs on all cores, unless the cache holds a result made from the same inputs."""

import json
import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, Self

from site_build.book import Book
from site_build.errors import BookError, log
from site_build.jobs.cache import digest, prune, recall, remember
from site_build.jobs.inputs import Observer, environment_key, job_environment
from site_build.jobs.process import WorkerProcess

# A few versions of each result are kept, so that undoing an edit or switching branch is free.
VERSIONS_KEPT = 4


class Outcome(NamedTuple):
    value: Any
    inputs: dict[str, str]

    def files_read(self) -> list[str]:
        return [
            key.removeprefix("content:")
            for key, state in self.inputs.items()
            if key.startswith("content:") and state != "missing"
        ]


class JobFailed(BookError):
    def __init__(self, cause: str, step: int) -> None:
        super().__init__(cause)
        self.step = step


Job = Future[Outcome]


class Pool:
    """The jobs of one build. `target` is `module:function`; arguments and results are JSON."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._inputs: set[str] = set()
        self._observer = Observer(book.folder, job_environment(book.type_hints))
        self._uncached: set[str] = set()
        self._jobs: dict[str, Job] = {}
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
        self._idle: SimpleQueue[WorkerProcess] = SimpleQueue()
        self._workers: list[WorkerProcess] = []
        declared = (name + self._observer.state(f"content:{name}") for name in book.data_files())
        self._environment = digest(environment_key(), *declared)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()
        for what in sorted(self._uncached):
            log.info("Some of the book's code runs on every build, because it %s", what)
        prune(at_once=bool(self._workers))

    def submit(self, target: str, *arguments: Any) -> Job:
        key, request = self._request(target, arguments)
        if key not in self._jobs:
            self._jobs[key] = self._recalled(key) or self._threads.submit(self._run, key, request)
        return self._jobs[key]

    def run_now(self, target: str, *arguments: Any) -> Outcome:
        """Runs a short job that others wait for, ahead of the queue."""
        key, request = self._request(target, arguments)
        recalled = self._recalled(key)
        return recalled.result() if recalled else self._run(key, request)

    def files_read(self) -> list[Path]:
        """Every file that a job has opened, or tried to."""
        names = (key.partition(":") for key in self._inputs)
        return sorted(self.book.folder / name for kind, _, name in names if kind == "content")

    def _request(self, target: str, arguments: object) -> tuple[str, str]:
        request = json.dumps([target, arguments])
        return digest(self._environment, request), request

    def _recalled(self, key: str) -> Job | None:
        for inputs in recall("inputs", key) or []:
            unchanged = all(self._observer.state(name) == state for name, state in inputs.items())
            if unchanged and (stored := recall("results", _result_key(key, inputs))):
                self._inputs.update(inputs)
                job = Job()
                job.set_result(Outcome(stored[0], inputs))
                return job
        return None

    def _run(self, key: str, request: str) -> Outcome:
        try:
            worker = self._idle.get_nowait()
        except Empty:
            worker = WorkerProcess(self.book)
            self._workers.append(worker)
        reply = worker.run(request)
        if worker.is_spent:
            worker.close()
        else:
            self._idle.put(worker)
        inputs = reply["inputs"]
        self._inputs.update(inputs)
        if "error" in reply:
            raise JobFailed(reply["error"], reply.get("step", 0))
        # A file that was saved while the job ran may have been read in either state.
        now = Observer(self.book.folder, job_environment(self.book.type_hints))
        if reply["unseen"]:
            self._uncached.add(reply["unseen"])
        elif all(now.state(name) == state for name, state in inputs.items()):
            remember("results", _result_key(key, inputs), [reply["value"]])
            others = [version for version in recall("inputs", key) or [] if version != inputs]
            remember("inputs", key, [inputs, *others][:VERSIONS_KEPT])
        return Outcome(reply["value"], inputs)


def _result_key(key: str, inputs: dict[str, str]) -> str:
    return digest(key, json.dumps(inputs))
