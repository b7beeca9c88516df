"""Runs a program with limits on its processor time, memory, output and waiting."""

import subprocess
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from ..waits import wants_a_core
from .failures import Call

TICK = 0.1  # seconds between looks
LEAST_SHARE = 0.02  # of a core. A process that uses less, and asks for no more, is waiting
SECONDS_TO_END = 2
MOST_KEPT = 1_000_000  # bytes of a command's output


class Limits(NamedTuple):
    """Each is for a process together with all that it starts."""

    seconds: float  # of processor time
    megabytes: float  # memory that processes share counts once
    printed: float = 50  # megabytes
    wait: float = 10  # seconds in a row with next to no work


class NoAnswer(Exception):
    """Why the work gave no answer. `reason` is a few words, and the message a sentence."""

    def __init__(self, reason: str, message: str, calls: list[Call] | None = None) -> None:
        super().__init__(message)
        self.reason, self.calls = reason, calls or []


class Finished(NamedTuple):
    code: int
    output: str  # the start of what it printed, errors included


def run_command(
    command: Sequence[str], folder: Path, limits: Limits, look: Callable[[], object] = lambda: None
) -> Finished:
    """Run `command` in `folder`, or raise NoAnswer. `look` is called often, and may raise."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        with (output := Path(name, "output")).open("wb") as file:
            process = subprocess.Popen(
                command, cwd=folder, stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )
        supervise(process.pid, lambda: process.poll() is None, limits, output, look=look)
        with output.open("rb") as printed:
            return Finished(process.wait(), printed.read(MOST_KEPT).decode(errors="replace"))


def supervise(
    pid: int,
    is_alive: Callable[[], bool],
    limits: Limits,
    output: Path,
    *,
    look: Callable[[], object] = lambda: None,
    free_seconds: Callable[[], float] = lambda: 0,
    free_megabytes: float = 0,
) -> None:
    """Wait for a process that prints to `output`. However this ends, its family ends too.

    What it used before the work began is free.
    """
    family = _Family(pid)
    # Ticks are counted, not timed: a laptop that was shut was not waiting for anything.
    recent: deque[float] = deque(maxlen=int(min(limits.wait, 1e6) / TICK) + 1)
    try:
        while True:
            has_ended = _ends_within(TICK, is_alive)
            if output.stat().st_size > limits.printed * 1e6:
                raise NoAnswer("prints too much", f"It printed over {limits.printed:g} MB.")
            if has_ended:
                return
            seconds, megabytes, is_working = family.usage()
            if not is_working:
                recent.append(seconds)
            if seconds - free_seconds() > limits.seconds:
                why = f"It used over {limits.seconds:g} s of processor time."
                raise NoAnswer("out of time", why)
            if megabytes - free_megabytes > limits.megabytes:
                why = f"It used over {limits.megabytes:,g} MB of memory."
                raise NoAnswer("out of memory", why)
            work = max(recent) - min(recent) if len(recent) == recent.maxlen else inf
            if work < LEAST_SHARE * limits.wait:
                raise NoAnswer("waits for ever", f"It slept or waited for {limits.wait:g} s.")
            look()
    finally:
        family.end(is_alive)


def _ends_within(seconds: float, is_alive: Callable[[], bool]) -> bool:
    for _ in range(round(10 * seconds / TICK)):
        if not is_alive():
            return True
        time.sleep(TICK / 10)
    return not is_alive()


class _Family:
    """A process and all that it has been seen to start, even those whose parent has ended."""

    def __init__(self, pid: int) -> None:
        self._members: list[psutil.Process] = []
        with suppress(psutil.Error):
            self._members.append(psutil.Process(pid))

    def _find_members(self) -> None:
        with suppress(psutil.Error, IndexError):
            self._members += self._members[0].children(recursive=True)
        self._members = [each for each in dict.fromkeys(self._members) if each.is_running()]

    def usage(self) -> tuple[float, float, bool]:
        """Seconds of processor time, megabytes, and whether any of them wants a core."""
        self._find_members()
        seconds, private, shared, is_working = 0, 0, 0, False
        for each in self._members:
            with suppress(psutil.Error):
                seconds += sum(each.cpu_times()[:4])  # its own, and that of its ended children
                held = own = each.memory_info().rss
                if len(self._members) > 1:
                    with suppress(psutil.AccessDenied):  # as on macOS
                        own = each.memory_full_info().uss
                private, shared = private + own, max(shared, held - own)
                is_working |= any(wants_a_core(thread.id) for thread in each.threads())
        return seconds, (private + shared) / 1e6, is_working

    def end(self, is_alive: Callable[[], bool]) -> None:
        if is_alive():
            self._find_members()
            with suppress(psutil.Error, IndexError):
                self._members[0].terminate()  # at which it may write where it was
            _ends_within(SECONDS_TO_END, is_alive)
        for each in self._members:
            with suppress(psutil.Error):
                each.kill()
        _ends_within(SECONDS_TO_END, is_alive)
