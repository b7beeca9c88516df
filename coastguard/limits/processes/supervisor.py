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

TICK = 0.1  # seconds between looks
LEAST_SHARE = 0.02  # of a core. A process that uses less, and asks for no more, is waiting
SECONDS_TO_END = 2
MOST_KEPT = 1_000_000  # bytes of a command's output
MOST_PROCESSES = 100


class Limits(NamedTuple):
    """Each is for a process together with all that it starts."""

    seconds: float  # of processor time
    megabytes: float  # memory that processes share counts once, and so do the files they write
    printed: float = 50  # megabytes
    wait: float = 10  # seconds in a row with next to no work


class NoAnswer(Exception):
    """Why the work gave no answer. `reason` is a few words, and the message a sentence."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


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
        supervisor = Supervisor(process, limits, output)
        try:
            supervisor.watch(look)
        finally:
            supervisor.end()
        with output.open("rb") as printed:
            return Finished(process.wait(), printed.read(MOST_KEPT).decode(errors="replace"))


class Supervisor:
    """Watches a process that prints to `output`, and all that it has been seen to start."""

    def __init__(self, process: subprocess.Popen, limits: Limits, output: Path) -> None:
        self.process, self.limits, self.output = process, limits, output
        self.family: list[psutil.Process] = []
        with suppress(psutil.Error):
            self.family.append(psutil.Process(process.pid))
        self.free_seconds = self.free_megabytes = 0.0  # used before the work began
        self.waits_for_us = False
        # Ticks are counted, not timed: a laptop that was shut was not waiting for anything.
        self.idle: deque[float] = deque(maxlen=int(min(limits.wait, 1e6) / TICK) + 1)
        self.megabytes_written: Callable[[], float] = lambda: 0

    def watch(self, look: Callable[[], object] = lambda: None) -> None:
        """Until the process ends. Raises NoAnswer if it passes a limit."""
        limits = self.limits
        while True:
            has_ended = self._ends_within(TICK)
            self.check_output()
            if has_ended:
                return
            seconds, megabytes, is_working = self.usage()
            if not (is_working or self.waits_for_us):
                self.idle.append(seconds)
            if len(self.family) > MOST_PROCESSES:
                raise NoAnswer("too many processes", f"It ran over {MOST_PROCESSES} processes.")
            if seconds - self.free_seconds > limits.seconds:
                why = f"It used over {limits.seconds:g} s of processor time."
                raise NoAnswer("out of time", why)
            if megabytes - self.free_megabytes > limits.megabytes:
                why = f"It used over {limits.megabytes:,g} MB of memory and files."
                raise NoAnswer("out of memory", why)
            idle = list(self.idle)  # the seconds used so far, at each tick that found it idle
            work = max(idle) - min(idle) if len(idle) == self.idle.maxlen else inf
            if work < LEAST_SHARE * limits.wait:
                raise NoAnswer("waits for ever", f"It slept or waited for {limits.wait:g} s.")
            look()

    def check_output(self) -> None:
        if self.output.stat().st_size > self.limits.printed * 1e6:
            raise NoAnswer("prints too much", f"It printed over {self.limits.printed:g} MB.")

    def usage(self) -> tuple[float, float, bool]:
        """Seconds of processor time, megabytes, and whether any of them wants a core."""
        seconds, private, shared, is_working = 0, 0, 0, False
        for each in self.find_family():
            with suppress(psutil.Error):
                seconds += sum(each.cpu_times()[:4])  # its own, and that of its ended children
                held = own = each.memory_info().rss
                if len(self.family) > 1:
                    with suppress(psutil.AccessDenied):  # as on macOS
                        own = each.memory_full_info().uss
                private, shared = private + own, max(shared, held - own)
                is_working |= any(wants_a_core(thread.id) for thread in each.threads())
        return seconds, (private + shared) / 1e6 + self.megabytes_written(), is_working

    def end(self, asked_first: int = 0) -> None:
        """The member with this number may first write where it was."""
        if self.process.poll() is None:
            with suppress(psutil.Error, IndexError):
                self.find_family()[asked_first].terminate()
            self._ends_within(SECONDS_TO_END)
        for each in self.family:
            with suppress(psutil.Error):
                each.kill()
        self._ends_within(SECONDS_TO_END)

    def find_family(self) -> list[psutil.Process]:
        """The eldest first. One whose parent has ended still belongs."""
        family = self.family
        with suppress(psutil.Error, IndexError):
            family = family + family[0].children(recursive=True)
        self.family = [each for each in dict.fromkeys(family) if each.is_running()]
        return self.family

    def _ends_within(self, seconds: float) -> bool:
        for _ in range(round(10 * seconds / TICK)):
            if self.process.poll() is not None:
                return True
            time.sleep(TICK / 10)
        return self.process.poll() is not None
