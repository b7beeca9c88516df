"""One call in a process of its own, with limits on processor time, memory and output.

Only a worker may use this. A worker is safe to fork, and a fork need import nothing again.
"""

import faulthandler
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from ..waits import wants_a_core
from .failures import Call, Failure
from .packing import pack, unpack
from .worker import dumped_calls

FORKS = sys.platform == "linux"  # Windows has no fork, and macOS's libraries don't survive one
TICK = 0.1  # seconds between looks
LEAST_SHARE = 0.02  # of a core. A process that uses less, and asks for no more, is waiting

_clock: Path | None = None  # in the process, where it notes when its time began


class Limits(NamedTuple):
    seconds: float  # of processor time, with that of any process that it starts
    megabytes: float  # more than it starts with, which for a fork is all that its worker has
    printed: float = 50  # megabytes
    wait: float = 10  # seconds in a row with next to no work


class NoAnswer(Exception):
    """Why the work gave no answer. `reason` is a few words, and the message a sentence."""

    def __init__(self, reason: str, message: str, calls: list[Call] | None = None) -> None:
        super().__init__(message)
        self.reason, self.calls = reason, calls or []


def limited(limits: Limits, function: Callable[..., Any], *arguments: Any) -> Any:
    """`function(*arguments)`, or else NoAnswer."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, job = Path(name), (function, arguments)
        (folder / "output").touch()
        inherited = psutil.Process().memory_info().rss / 1e6
        context: Any = multiprocessing.get_context("fork" if FORKS else "spawn")
        process = context.Process(target=_perform, args=(job if FORKS else pack(job), folder))
        process.start()
        try:
            _watch(process, limits, folder, inherited)
            return _result(folder, process.exitcode)
        except NoAnswer as stop:
            _end(process)
            with suppress(OSError):
                stop.calls = stop.calls or dumped_calls((folder / "calls").read_text("ascii"))
            raise


def restart_clock() -> None:
    """In the process: the time used so far no longer counts."""
    if _clock:
        _write(_clock, str(time.process_time()).encode())


def _watch(process: Any, limits: Limits, folder: Path, inherited: float) -> None:
    # Ticks are counted, not timed: a laptop that was shut was not waiting for anything.
    recent: deque[float] = deque(maxlen=int(limits.wait / TICK) + 1)
    while True:
        for _ in range(10):
            time.sleep(TICK / 10 if process.is_alive() else 0)
        has_ended = not process.is_alive()
        if (folder / "output").stat().st_size > limits.printed * 1e6:
            raise NoAnswer("prints too much", f"It printed over {limits.printed:g} MB.")
        if has_ended:
            return
        seconds, megabytes, is_working = _usage(process.pid)
        if not is_working:
            recent.append(seconds)
        with suppress(OSError):  # until there is a clock, it is only importing our own code
            if seconds - float((folder / "clock").read_bytes()) > limits.seconds:
                raise NoAnswer(
                    "out of time", f"It used over {limits.seconds:g} s of processor time."
                )
        if megabytes - inherited > limits.megabytes:
            raise NoAnswer("out of memory", f"It used over {limits.megabytes:,g} MB of memory.")
        if len(recent) == recent.maxlen and max(recent) - min(recent) < LEAST_SHARE * limits.wait:
            raise NoAnswer("waits for ever", f"It slept or waited for {limits.wait:g} s.")


def _family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        head = psutil.Process(pid)
        return [head, *head.children(recursive=True)]
    return []


def _usage(pid: int) -> tuple[float, float, bool]:
    seconds, megabytes, is_working = 0, 0, False
    for each in _family(pid):
        with suppress(psutil.Error):
            seconds += sum(each.cpu_times()[:4])  # its own, and that of its ended children
            megabytes += each.memory_info().rss / 1e6
            is_working |= any(wants_a_core(thread.id) for thread in each.threads())
    return seconds, megabytes, is_working


def _end(process: Any) -> None:
    family = _family(process.pid) if process.is_alive() else []
    process.terminate()  # at which it writes where it was
    process.join(2)
    for each in family:
        with suppress(psutil.Error):
            each.kill()


def _result(folder: Path, code: int) -> Any:
    if not (folder / "result").exists():
        how = f"with exit code {code}" if code >= 0 else f"({signal.strsignal(-code)})"
        raise NoAnswer("ends its process", f"Its process ended {how} before it gave an answer.")
    result = unpack((folder / "result").read_bytes())
    if isinstance(result, Failure):
        raise NoAnswer("raises", f"It raised {result.why:.1000}", result.calls)
    return result


def _perform(job: Any, folder: Path) -> None:
    global _clock
    _clock = folder / "clock"
    gc.freeze()  # or the collector would make a fork copy all of its worker's memory
    function, arguments = job if isinstance(job, tuple) else unpack(job)
    output, calls = (
        os.open(folder / name, os.O_WRONLY | os.O_CREAT) for name in ("output", "calls")
    )
    for stream in (1, 2):
        os.dup2(output, stream)
    sys.stdout = sys.stderr = open(output, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    faulthandler.enable(calls)
    if hasattr(faulthandler, "register"):
        faulthandler.register(signal.SIGTERM, calls, chain=True)
    else:  # Windows, where a worker's guard ends only the worker
        threading.Thread(target=_end_with_parent, daemon=True).start()
    restart_clock()
    try:
        result = pack(function(*arguments))
    except BaseException as error:
        result = pack(Failure.of(error))
    _write(folder / "result", result)
    os._exit(0)  # without waiting for any thread that it left


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        psutil.Process().kill()


def _write(path: Path, data: bytes) -> None:
    """The worker never sees half of it."""
    (part := path.with_suffix(".part")).write_bytes(data)
    part.replace(path)
