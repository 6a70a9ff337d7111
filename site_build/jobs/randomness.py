"""Notices when the book's code draws a random number that no seed decides."""

import linecache
import os
import pickle
import random
import re
import sys
from collections.abc import Callable
from functools import wraps
from os import urandom  # As it is before it is watched.
from types import FrameType
from typing import Any

import numpy as np

from site_build.errors import BookError, named_from
from site_build.jobs.libraries import is_library

ADVICE = "seed it, as in np.random.default_rng(0) or random.Random(0)"
WITHOUT_SEED = re.compile(
    r"\b(?:RandomState|SeedSequence|PCG64\w*|MT19937|Philox|SFC64)\((?:None)?\)"
)
PASSED_OVER = ("random", "secrets", "uuid", __name__)


class Unseeded(BookError):
    pass


class Randomness:
    """It watches for as long as the job's process lives."""

    def __init__(self) -> None:
        # Each generator with no seed: how to read its state, its first state, and who made it.
        self._watched: dict[object, tuple[Callable[[], object], bytes, str]] = {}
        self._drawn: str | None = None
        self._watch(random, random.getstate)
        self._watch(np.random, lambda: np.random.get_state(legacy=False))
        for module in (random, np.random):
            _after(module, "seed", self._seeding(module), before=self._look)
        _after(random.Random, "seed", self._new_python_generator)
        _after(np.random, "default_rng", self._new_numpy_generator)
        vars(np.random.bit_generator)["randbits"] = self._numpy_entropy
        _after(random, "_urandom", self._entropy)
        _after(os, "urandom", self._entropy)

    def require_seeds(self) -> None:
        """Raises if such a number has been drawn since this was last asked."""
        self._look()
        place, self._drawn = self._drawn, None
        if place is not None:
            raise Unseeded(f"Unseeded: a random number differs on every run; {ADVICE}{place}")

    def _watch(self, key: object, state: Callable[[], object], place: str = "") -> None:
        self._watched[key] = state, pickle.dumps(state()), place

    def _look(self) -> None:
        for key, (state, first, place) in list(self._watched.items()):
            # scikit-learn draws from NumPy's generator even when nothing depends on it.
            if pickle.dumps(state()) != first and not (
                key is np.random and "sklearn" in sys.modules
            ):
                self._drawn = self._drawn or place
                self._watch(key, state, place)

    def _seeding(self, module: object) -> Callable[..., None]:
        def seeded(_: object, *seed: object, **named: object) -> None:
            if next(iter([*seed, *named.values()]), None) is not None:
                self._watched.pop(module, None)

        return seeded

    def _new_python_generator(
        self, _: object, generator: random.Random, a: object = None, *__: object, **___: object
    ) -> None:
        self._watched.pop(generator, None)
        if a is None and (place := _authors_place()):
            self._watch(generator, generator.getstate, place)

    def _new_numpy_generator(self, generator: np.random.Generator, seed: object = None) -> None:
        if seed is None and (place := _authors_place()):
            self._watch(generator, lambda: generator.bit_generator.state, place)

    def _numpy_entropy(self, bits: int) -> int:
        """NumPy also asks for some that it then throws away, as in `PCG64(0).jumped()`."""
        frame = _caller()
        lines = linecache.getlines(frame.f_code.co_filename)
        is_reseeded = any(".seed(" in line for line in lines)
        if (
            WITHOUT_SEED.search("".join(lines[frame.f_lineno - 1 : frame.f_lineno]))
            and not is_reseeded
        ):
            self._entropy()
        return int.from_bytes(urandom(bits // 8))

    def _entropy(self, *_: object) -> None:
        if place := _authors_place():
            self._drawn = self._drawn or place


def _caller() -> FrameType:
    frame = sys._getframe()
    while frame.f_globals.get("__name__") in PASSED_OVER and frame.f_back:
        frame = frame.f_back
    return frame


def _authors_place() -> str:
    """Where the author's code asked, as messages end. It is empty if a library asked."""
    frame = _caller()
    file = frame.f_code.co_filename
    if file.startswith("<frozen") or is_library(file):
        return ""
    return f" ({named_from('.', file)}:{frame.f_lineno})"


def _after(
    owner: object, name: str, note: Callable[..., None], before: Callable[[], None] = lambda: None
) -> None:
    """`note` gets the result of each call, and then its arguments."""
    real = getattr(owner, name)

    @wraps(real)
    def watched(*arguments: Any, **options: Any) -> Any:
        before()
        result = real(*arguments, **options)
        note(result, *arguments, **options)
        return result

    setattr(owner, name, watched)
