"""The limits that keep a search from freezing a kernel or filling its memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter, process_time
from typing import TypeVar

from .._numbers import positive
from .._status import StatusLine
from . import container, machine
from .guard import LONGEST_TICK, Overran, guarded, is_guarded, safe_to_stop

MAX_NODES = 20_000_000
TIME_LIMIT = 120.0
MEMORY_LIMIT = 1200.0
SPARE_MEMORY = 50.0  # megabytes to leave free in a container
LOOK_EVERY = 0.05  # seconds between looks at the memory, which are too slow to take at every node
LONGEST_WAIT = 5.0  # seconds that a student's code may spend asleep or blocked
QUIET_FOR = 2.0  # seconds before a progress line appears

Progress = bool | Callable[[str], object]
T = TypeVar("T")

_wants_guard: ContextVar[bool] = ContextVar("_wants_guard", default=False)


@contextmanager
def guarding() -> Iterator[None]:
    """Searches in this block may hold a student's code, so each runs under guard."""
    token = _wants_guard.set(True)
    try:
        yield
    finally:
        _wants_guard.reset(token)


class LimitReached(BaseException):
    """Not an Exception, so that `except Exception` in a student's search can't swallow it."""


class Budget:
    """Counts the work, and raises LimitReached when nodes, seconds or megabytes run out.

    `progress` is True for a status line during long work, False for silence, or a function
    that is given the status many times a second, and may raise KeyboardInterrupt to stop.
    """

    def __init__(
        self,
        max_nodes: float = MAX_NODES,
        time_limit: float = TIME_LIMIT,
        memory_limit: float = MEMORY_LIMIT,
        progress: Progress = True,
    ) -> None:
        positive("max_nodes", max_nodes)
        positive("time_limit", time_limit)
        positive("memory_limit", memory_limit)
        self.max_nodes, self.time_limit, self.memory_limit = max_nodes, time_limit, memory_limit
        self.progress = progress
        self.expanded = self.generated = self.peak_frontier = 0
        self.note = ""  # what the work wants added to its status
        self.status = ""  # or what it wants in place of the count of nodes
        self._needs_guard = _wants_guard.get()
        # A student's code is judged by processor time, which a busy machine doesn't change.
        self._clock = process_time if _wants_guard.get() or is_guarded() else perf_counter
        self.started = self._last_look = self._clock()
        self._next_look = perf_counter() + min(LOOK_EVERY, time_limit)
        self._megabytes_before: float | None = None
        self._line = StatusLine(QUIET_FOR)

    @property
    def seconds(self) -> float:
        return self._clock() - self.started

    def run(self, work: Callable[[], T]) -> T:
        """`work()`. In a `guarding` block it is stopped even if it never spends a node."""
        if not self._needs_guard:
            return work()

        def inside() -> T:
            _wants_guard.set(False)  # this guard also covers any search that the work starts
            return work()

        try:
            return guarded(inside, self.time_limit, self.look, min(self.time_limit, LONGEST_WAIT))
        except Overran as stop:
            limit = f"the limit of {self.time_limit:g} s (time_limit)"
            if stop.waited:
                limit = f"a wait of {stop.seconds:g} s, in which it did no work"
            raise LimitReached(limit) from stop

    def spend_node(self) -> None:
        if self.expanded >= self.max_nodes:
            raise LimitReached(f"the limit of {self.max_nodes:,.0f} nodes (max_nodes)")
        if perf_counter() >= self._next_look:
            self.look()
        self.expanded += 1

    def look(self) -> None:
        """Check the clock and the memory, and report progress, if it is time to."""
        now = perf_counter()
        if now < self._next_look:
            return
        if self._needs_guard:  # which looks all the time, so a long gap is a pause of all threads
            self._leave_out_pause()
        if (left := self.time_limit - self.seconds) <= 0:
            raise LimitReached(f"the limit of {self.time_limit:g} s (time_limit)")
        self._next_look = now + min(LOOK_EVERY, left)
        safe_to_stop()
        self._check_memory()
        done = self.status or f"{self.expanded:,} nodes expanded"
        self._report(f"{done} in {self.seconds:.1f} s{self.note}")

    def _leave_out_pause(self) -> None:
        now, before = self._clock(), self._last_look
        self._last_look = now
        self.started += max(0, now - before - LONGEST_TICK)

    def _check_memory(self) -> None:
        megabytes = machine.megabytes_in_use()
        if self._megabytes_before is None:
            self._megabytes_before = megabytes
        grown = megabytes - self._megabytes_before
        if grown > self.memory_limit:
            raise LimitReached(f"the limit of {self.memory_limit:,.0f} MB (memory_limit)")
        if grown > 1:
            free, limit = container.memory()
            if free < SPARE_MEMORY + grown / 3:  # a full dict or set grows in one large step
                raise LimitReached(f"the memory limit of this container ({limit:,.0f} MB in all)")

    def _report(self, status: str) -> None:
        if callable(self.progress):
            self.progress(status)
        elif self.progress:
            self._line.show(status)

    def close(self) -> None:
        self._line.close()
