"""Runs a student's code so that we always come back, whether it loops, blocks or catches all.

The code is judged by processor time, so a busy machine can't make it late. It is stopped by an
exception in its own lines, so that `print` and `logging` always finish, and free their locks.
"""

import sys
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import wraps
from itertools import dropwhile
from math import inf
from types import CodeType, FrameType
from typing import Any, TypeVar

from .hooks import ThreadHook, monitored, monitoring
from .machine import IN_BROWSER
from .output import capped_output
from .places import is_ours, is_their_code, stack_of
from .waits import CONDITION_WAIT, seconds_of_wait, wake, wants_a_core

HAS_THREADS = not IN_BROWSER
TICK = 0.05  # seconds between looks
IDLE_SHARE = 0.1  # a tick with less processor time than this share was spent waiting
LONGEST_TICK = 0.25  # collecting a large kernel's garbage can take seconds, and is nobody's fault
LIBRARY_GRACE = 0.1  # seconds of work in which a library may come back to the student's lines
IDLE_TICKS_TO_STOP = 4  # a stopped thread that stays idle for these is in a wait that we can't end
SECONDS_TO_STOP = 5
SPARE_DEPTH = 50  # calls, so that a hook can run at the bottom of an endless recursion
BROWSER_DEPTH = 600  # calls. Recursion through `@cache` crashes Chromium's Python short of 1,000

T = TypeVar("T")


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


def guarded(
    work: Callable[[], T],
    seconds: float = inf,
    look: Callable[[], object] = lambda: None,
    wait: float | None = None,
) -> T:
    """What `work()` returns or raises, or else Overran.

    It may use `seconds` of processor time, and spend `wait` seconds (by default as many) asleep or
    blocked. `look` is called many times a second, and may raise to stop the work.
    """
    allowance = _Allowance(seconds, seconds if wait is None else wait)
    if is_guarded() and allowance.seconds == allowance.wait == inf:
        return work()  # one guard is enough
    guard = (_GuardInThread if HAS_THREADS else _GuardInPlace)(allowance, look)
    try:
        with capped_output():
            return guard.run(work)
    except (SystemExit, GeneratorExit) as error:
        what = "sys.exit was called" if isinstance(error, SystemExit) else "GeneratorExit"
        raise Exited(what).with_traceback(error.__traceback__) from None


def timed(function: Callable[..., T], seconds: float) -> Callable[..., T]:
    """The function, with `seconds` for each call. Past that, the guard stops all of its work."""

    @wraps(function, updated=())
    def timed_call(*arguments: Any, **options: Any) -> T:
        if not (guards := _guards.get()):
            return function(*arguments, **options)
        guard = guards[-1]
        guard.allowances.append(_Allowance(seconds, seconds))
        try:
            return function(*arguments, **options)
        finally:
            guard.allowances.pop()
            if guard.is_stopping:  # the function may have swallowed the stop
                raise _Stop

    return timed_call


def is_guarded() -> bool:
    return bool(_guards.get())


def safe_to_stop() -> None:
    """Our own long work calls this, and a guard that is stopping it raises here."""


@dataclass
class _Allowance:
    seconds: float
    wait: float
    used: float = 0
    waited: float = 0

    def spend(self, used: float, waited: float) -> None:
        self.used += min(used, LONGEST_TICK)
        self.waited += waited
        if self.used > self.seconds:
            raise Overran(self.seconds, waited=False)
        if self.waited > self.wait:
            raise Overran(self.wait, waited=True)


class _Guard:
    def __init__(self, allowance: _Allowance, look: Callable[[], object]) -> None:
        self.allowances = [allowance]  # and one for each `timed` call that is running
        self.is_stopping = False
        self._look, self._running = look, [allowance]
        self._grace_ends = inf

    def tick(self, used: float, waited: float) -> None:
        before, self._running = self._running, self.allowances[:]
        for earlier, allowance in zip(before, self._running, strict=False):
            if earlier is allowance:  # a call pays only for the ticks that it lasted through
                allowance.spend(used, waited)
        self._look()

    def stop_if_safe(self, frame: FrameType, is_loop: bool) -> None:
        """A library's loop is broken only if it doesn't come back, as an interrupt breaks it."""
        code, now = frame.f_code, time.process_time()
        self._grace_ends = min(self._grace_ends, now + LIBRARY_GRACE)
        is_safe = is_their_code(code) or code is safe_to_stop.__code__
        if is_safe or (is_loop and now > self._grace_ends):
            self._grace_ends = inf
            raise _Stop

    def perform(self, work: Callable[[], T]) -> T:
        token = _guards.set((*_guards.get(), self))
        try:
            return work()
        finally:
            _guards.reset(token)


_guards: ContextVar[tuple[_Guard, ...]] = ContextVar("_guards", default=())  # the outermost first


class _GuardInThread(_Guard):
    """The work has a thread of its own, so it runs at full speed and can't block the caller."""

    def run(self, work: Callable[[], T]) -> T:
        answers: list[T] = []
        errors: list[BaseException] = []
        self._hook: Any = None
        self._is_blocked, self._done = False, threading.Event()

        def run() -> None:
            hook = self._hook = ThreadHook(self._stop_here)
            try:
                if not self.is_stopping:
                    answers.append(self.perform(work))
            except BaseException as error:
                if not self.is_stopping:
                    errors.append(error)
            finally:
                hook.close()
                self._hook = None
                self._done.set()

        self._thread = threading.Thread(target=copy_context().run, args=[run], daemon=True)
        try:
            self._thread.start()
            while not self._done.is_set():
                safe_to_stop()
                # We count ticks, and don't read the clock, so a computer's sleep is not counted.
                used, self._is_blocked = self._wait_a_tick()
                if not self._done.is_set():
                    self.tick(used, TICK if self._is_blocked else 0)
        except BaseException as stop:
            vars(stop)["places"] = stack_of(self._frame())
            self._stop()
            raise
        self._thread.join()
        if answers:
            return answers[0]
        raise errors.pop()

    def _wait_a_tick(self) -> tuple[float, bool]:
        """The processor time of all other threads, and whether the work was idle."""
        before = time.process_time() - time.thread_time()
        if self._done.wait(TICK):
            return 0, False
        used = time.process_time() - time.thread_time() - before
        return used, used < IDLE_SHARE * TICK and not wants_a_core(self._thread.native_id)

    def _frame(self) -> FrameType | None:
        return sys._current_frames().get(self._thread.ident or 0)

    def _stop(self) -> None:
        """The hook stays until the thread ends, so one that is asleep ends when it wakes."""
        self.is_stopping = True
        sys.setrecursionlimit(sys.getrecursionlimit() + SPARE_DEPTH)
        try:
            if hook := self._hook:
                hook.start()
            idle_ticks, give_up = 0, time.perf_counter() + SECONDS_TO_STOP
            while idle_ticks < IDLE_TICKS_TO_STOP and time.perf_counter() < give_up:
                if self._is_blocked:
                    idle_ticks += 1
                    wake(self._frame())
                self._is_blocked = self._wait_a_tick()[1]
                if self._done.is_set():
                    return self._thread.join()
        finally:
            sys.setrecursionlimit(sys.getrecursionlimit() - SPARE_DEPTH)

    def _stop_here(self, frame: FrameType, is_loop: bool) -> None:
        if self._is_blocked and frame.f_code is CONDITION_WAIT:  # a queue that we woke waits again
            raise _Stop
        self.stop_if_safe(frame, is_loop)


class _GuardInPlace(_Guard):
    """With no second thread to watch it, the work's own calls and loops look at the clock."""

    def run(self, work: Callable[[], T]) -> T:
        self._last_tick = time.perf_counter()
        self._reason: BaseException | None = None
        depth = sys.getrecursionlimit()
        try:
            sys.setrecursionlimit(min(depth, BROWSER_DEPTH))
            if is_guarded():
                answer = self.perform(work)
            else:
                with monitored(PY_START=_at_step, JUMP=_at_step, CALL=_at_call):
                    answer = self.perform(work)
        except BaseException as error:
            if not self.is_stopping:
                raise
            _unchain(error)
        finally:
            sys.setrecursionlimit(depth)
        try:
            if self._reason:
                raise self._reason
            return answer
        finally:
            self._reason = None

    def step(self, frame: FrameType, is_loop: bool) -> None:
        if not self.is_stopping and (used := time.perf_counter() - self._last_tick) > TICK:
            try:
                self.tick(used, 0)
            except RecursionError:  # no room to look from here
                return
            except BaseException as reason:
                self._stop(reason, frame)
            self._last_tick = time.perf_counter()
        if self.is_stopping:
            self.stop_if_safe(frame, is_loop)

    def patience(self) -> float:
        return 0 if self.is_stopping else min(each.wait - each.waited for each in self.allowances)

    def will_wait(self, seconds: float, frame: FrameType) -> None:
        self._last_tick += seconds
        try:
            for allowance in self.allowances:
                allowance.spend(0, seconds)
        except Overran as reason:
            self._stop(reason, frame)

    def _stop(self, reason: BaseException, frame: FrameType) -> None:
        inside = dropwhile(lambda place: place[0] is not _Guard.perform.__code__, stack_of(frame))
        vars(reason)["places"] = list(inside)
        reason.__context__ = reason.__traceback__ = None  # which hold all of the work's memory
        self._reason, self.is_stopping = self._reason or reason, True


def _unchain(error: BaseException | None) -> None:
    """Freeing the thousands of linked errors of a deep recursion at once overflows a browser."""
    while error:
        error.__traceback__ = None
        error.__context__, error = None, error.__context__


def _at_step(code: CodeType, here: int, to: int | None = None) -> object:
    if to is None:
        is_wanted = is_their_code(code) or code is safe_to_stop.__code__
    else:
        is_wanted = to <= here and not is_ours(code.co_filename)
    if not is_wanted:
        return monitoring.DISABLE  # Python won't call us from this place again
    guard: Any
    for guard in _guards.get():
        guard.step(sys._getframe(1), to is not None)
    return None


def _at_call(code: CodeType, here: int, function: Any, first: Any) -> object:
    """Nothing could end a wait once it has begun, so one that is too long is refused."""
    if (seconds := seconds_of_wait(code, here, function, first)) is None:
        return monitoring.DISABLE
    guards: Any = _guards.get()
    patience = min((guard.patience() for guard in guards), default=inf)
    for guard in guards:
        guard.will_wait(min(seconds, patience + 1e-6), sys._getframe(1))
    if seconds > patience:
        time.sleep(max(0, patience))
        raise _Stop
    return None
