"""Cuts short what guarded code prints, since a loop can print megabytes in a second."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter
from typing import Any

from . import machine

MOST_CHARACTERS = 100_000
CUT = f"\n[Only the first {MOST_CHARACTERS:,} characters that this code printed are shown.]\n"
GATHER_FOR = 0.25  # seconds. In a browser, each write takes the page several milliseconds

_printed: ContextVar[list[int]] = ContextVar("_printed")
_lock = threading.Lock()
_blocks = 0  # how many are open, in all threads


class _Capped:
    """Stands in for a stream. What is printed outside a `capped_output` block passes through."""

    def __init__(self, stream: Any) -> None:
        self.uncapped = stream
        self._gathered: list[str] = []
        self._next_write = 0.0

    def write(self, text: str) -> int:
        if (printed := _printed.get(None)) is None:
            return self.uncapped.write(text)
        room = MOST_CHARACTERS - printed[0]
        printed[0] += len(text)
        if room >= 0:
            self._pass_on(text if len(text) <= room else text[:room] + CUT)
        return len(text)

    def _pass_on(self, text: str) -> None:
        if not machine.IN_BROWSER:
            self.uncapped.write(text)
            return
        self._gathered.append(text)
        if perf_counter() >= self._next_write:
            self.write_gathered()

    def write_gathered(self) -> None:
        text, self._gathered = "".join(self._gathered), []
        if text:
            self.uncapped.write(text)
            self._next_write = perf_counter() + GATHER_FOR

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "uncapped"), name)


@contextmanager
def capped_output() -> Iterator[None]:
    global _blocks
    token = _printed.set(_printed.get([0]))
    with _lock:
        _blocks += 1
        for name in ("stdout", "stderr"):
            if (stream := getattr(sys, name)) and _blocks == 1:
                setattr(sys, name, _Capped(getattr(stream, "uncapped", stream)))
    try:
        yield
    finally:
        _printed.reset(token)
        with _lock:
            _blocks -= 1
            for name in ("stdout", "stderr"):
                if isinstance(stream := getattr(sys, name), _Capped):
                    stream.write_gathered()
                    if not _blocks:
                        setattr(sys, name, stream.uncapped)
