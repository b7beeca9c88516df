"""Runs a student's code so that we always come back, whether it loops, blocks or catches all.

The code runs in a thread of its own, and is judged by processor time, so a busy machine can't make
it late. Only one long call of C code, such as `10**10**10`, can't be stopped from inside a process.
"""

import ctypes
import gc
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import wraps
from math import inf
from types import FrameType
from typing import Any, TypeVar

import psutil

TICK = 0.05  # seconds between looks
IDLE_SHARE = 0.1  # a tick with less processor time than this share was spent waiting
TIME_TO_STOP = 0.2
TICKS_TO_COLLECT = 60  # a collection that lasts longer is stuck in a finalizer
LONGEST_TICK = 0.25  # collecting a large kernel's garbage can take seconds, and is nobody's fault

T = TypeVar("T")
Place = tuple[Any, int]  # a function's code, and a line

is_guarded: ContextVar[bool] = ContextVar("is_guarded", default=False)


class Overran(Exception):
    """The code was stopped, and `places_of` says where."""

    def __init__(self, seconds: float, waited: bool) -> None:
        how = "waiting" if waited else "processor time"
        super().__init__(f"stopped after {seconds:g} s of {how}")
        self.seconds, self.waited = seconds, waited


class Exited(Exception):
    """Stands in for SystemExit and its like, which must not end the kernel or the caller."""


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` can't swallow it."""


class _Freeze(BaseException):
    """For code that swallows everything. Python makes this in that thread, which stays here."""

    def __init__(self) -> None:
        threading.Event().wait()


@dataclass
class _Allowance:
    seconds: float
    wait: float
    used: float = 0
    waited: float = 0

    def spend_tick(self, used: float, is_idle: bool) -> None:
        self.used += min(used, LONGEST_TICK)
        # We count ticks, and don't read the clock, so that a computer's sleep is not counted.
        self.waited += TICK if is_idle else 0
        if self.used > self.seconds:
            raise Overran(self.seconds, waited=False)
        if self.waited > self.wait:
            raise Overran(self.wait, waited=True)


# One for the whole work, and one for each `timed` call that is running. A stop empties the list.
_allowances: ContextVar[list[_Allowance]] = ContextVar("_allowances")


def guarded(
    work: Callable[[], T],
    seconds: float,
    look: Callable[[], object] = lambda: None,
    wait: float | None = None,
) -> T:
    """What `work()` returns or raises, or else Overran.

    It may use `seconds` of processor time, and spend `wait` seconds (by default as many) asleep or
    blocked. `look` is called many times a second, and may raise to stop the work.
    """
    answers: list[T] = []
    errors: list[BaseException] = []
    done = threading.Event()
    allowances = [_Allowance(seconds, seconds if wait is None else wait)]

    def run() -> None:
        try:
            is_guarded.set(True)
            _allowances.set(allowances)
            answers.append(work())
        except BaseException as error:
            errors.append(error)
        finally:
            done.set()

    thread = threading.Thread(target=copy_context().run, args=[run], daemon=True)
    try:
        thread.start()
        _wait_for(thread, done, allowances, look)
    except BaseException as stop:
        frame: FrameType | None = sys._current_frames().get(thread.ident or 0)
        stack = list(traceback.walk_stack(frame)) if frame else []
        vars(stop)["places"] = [(each.f_code, line) for each, line in reversed(stack)]
        allowances.clear()
        _stop(thread, done)
        raise
    if answers:
        return answers[0]
    error = errors.pop()
    if isinstance(error, SystemExit | GeneratorExit):
        what = "sys.exit was called" if isinstance(error, SystemExit) else "GeneratorExit"
        raise Exited(what).with_traceback(error.__traceback__) from None
    raise error


def under_guard(work: Callable[[], T], look: Callable[[], object]) -> T:
    """For work whose only limits are `look` and its `timed` calls. One guard is enough."""
    return work() if is_guarded.get() else guarded(work, inf, look)


def timed(function: Callable[..., T], seconds: float) -> Callable[..., T]:
    """The function, with `seconds` for each call. Past that, the guard stops all of its work."""

    @wraps(function, updated=())
    def timed_call(*arguments: Any, **options: Any) -> T:
        if (allowances := _allowances.get(None)) is None:
            return function(*arguments, **options)
        allowances.append(_Allowance(seconds, seconds))
        try:
            return function(*arguments, **options)
        finally:
            if not allowances:  # the function may have swallowed the guard's own _Stop
                raise _Stop
            del allowances[-1:]

    return timed_call


def places_of(error: BaseException) -> list[Place]:
    """Where the guarded code was when it raised `error`, or was stopped by it. Newest last."""
    for each in (error, error.__cause__):
        if hasattr(each, "places"):
            return vars(each)["places"]
    return [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]


def _wait_for(
    thread: threading.Thread,
    done: threading.Event,
    allowances: list[_Allowance],
    look: Callable[[], object],
) -> None:
    before, running = _others_time(), allowances[:1]
    while not done.wait(TICK):
        now, still_running = _others_time(), allowances[:]
        is_idle = now - before < IDLE_SHARE * TICK and not wants_a_core(thread.native_id)
        for earlier, allowance in zip(running, still_running, strict=False):
            if earlier is allowance:  # a call pays only for the ticks that it lasted through
                allowance.spend_tick(now - before, is_idle)
        before, running = now, still_running
        look()


def wants_a_core(thread_id: int | None) -> bool:
    """Whether it is only held up by a busy machine. Only Linux tells us this about a thread."""
    with suppress(psutil.Error):
        return sys.platform == "linux" and psutil.Process(thread_id).status() == "running"
    return False


def _others_time() -> float:
    """The processor time of every thread but this one. Python has no portable clock for one."""
    return time.process_time() - time.thread_time()


def _stop(thread: threading.Thread, done: threading.Event) -> None:
    for error in (_Stop, _Stop, _Freeze):  # a stop that lands in a finalizer is lost
        _wait_for_the_collector(done)
        if thread.ident and not done.is_set():
            arguments: Any = ctypes.c_ulong(thread.ident), ctypes.py_object(error)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(*arguments)
            done.wait(TIME_TO_STOP if error is _Stop else 0)


def _wait_for_the_collector(done: threading.Event) -> None:
    """A stop is lost in a garbage collection, and a freeze there ends all later collections."""
    for _ in range(TICKS_TO_COLLECT):
        before = gc.get_stats()
        gc.collect(0)  # CPython skips this while another collection is going on
        if gc.get_stats() != before or done.wait(TICK):
            return
