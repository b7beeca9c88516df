"""Runs a player's long work while its controls go on answering.

An installed Python gives the work a thread. A browser's Python has none, so there the work pauses
many times a second. The work is given a `breathe` function, and must call it often.
That returns False if the work has been too long without a pause, and should stop.
"""

import asyncio
import threading
from collections.abc import Callable
from importlib import import_module
from time import perf_counter

Work = Callable[[Callable[[], bool]], None]
SECONDS_BETWEEN_PAUSES = 0.04
PAUSE = 0.005  # seconds, in which the page can send its next message
LONGEST_WITH_NO_PAUSE = 2  # seconds


def in_thread(work: Work, previous: threading.Thread | None) -> threading.Thread:
    def run() -> None:
        if previous:
            previous.join(1)  # it has been told to stop; don't pile up searches behind it
        work(lambda: True)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


# Guards on a student's code must end in the reverse of the order in which they began.
_one_at_a_time = asyncio.Lock()
_tasks: set[asyncio.Task[None]] = set()  # asyncio itself doesn't keep them from being collected


def with_pauses(work: Work, is_patient: bool) -> None:
    """Start `work` once this message has been handled. If it `is_patient`, it is never stopped."""

    async def run() -> None:
        async with _one_at_a_time:
            await asyncio.sleep(PAUSE)  # a newer request may be on its way
            work(_breathing(is_patient))

    _tasks.add(task := asyncio.ensure_future(run()))
    task.add_done_callback(_tasks.discard)


def _breathing(is_patient: bool) -> Callable[[], bool]:
    """Only a browser that has JavaScript Promise Integration can pause in the middle of a call."""
    browser, last_pause = import_module("pyodide.ffi"), perf_counter()

    def breathe() -> bool:
        nonlocal last_pause
        busy_for = perf_counter() - last_pause
        if busy_for > SECONDS_BETWEEN_PAUSES and browser.can_run_sync():
            browser.run_sync(asyncio.sleep(PAUSE))
            last_pause = perf_counter()
            return True
        return is_patient or busy_for < LONGEST_WITH_NO_PAUSE

    return breathe
