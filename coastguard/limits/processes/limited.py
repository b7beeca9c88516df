"""One call of a Python function in a process of its own, under the supervisor.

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
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from .failures import Failure
from .packing import pack, unpack
from .supervisor import Limits, NoAnswer, supervise
from .worker import dumped_calls

FORKS = sys.platform == "linux"  # Windows has no fork, and macOS's libraries don't survive one

_clock: Path | None = None  # in the process, where it notes when its time began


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
            supervise(
                process.pid,
                process.is_alive,
                limits,
                folder / "output",
                free_seconds=lambda: _clock_started(folder),
                free_megabytes=inherited,
            )
            return _result(folder, process.exitcode)
        except NoAnswer as stop:
            with suppress(OSError):
                stop.calls = stop.calls or dumped_calls((folder / "calls").read_text("ascii"))
            raise


def restart_clock() -> None:
    """In the process: the time used so far no longer counts."""
    if _clock:
        _write(_clock, str(time.process_time()).encode())


def _clock_started(folder: Path) -> float:
    with suppress(OSError):
        return float((folder / "clock").read_bytes())
    return inf  # until there is a clock, it is only importing our own code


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
