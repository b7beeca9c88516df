"""Has Python call us whenever one thread starts a function or goes round a loop.

All endless work does one or the other. A hook that raises there ends even a loop that catches
everything, since the jump back to its top is outside its `try`.
"""

import dis
import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import CodeType, FrameType
from typing import Any

Hook = Callable[[FrameType, bool], object]  # is given the frame, and whether it is at a loop

monitoring: Any = getattr(sys, "monitoring", None)  # new in Python 3.12
SPARE_TOOLS = 3, 4  # the numbers that debuggers and profilers don't use
JUMPS_BACK = {code for name, code in dis.opmap.items() if "JUMP_BACKWARD" in name}


@contextmanager
def monitored(**callbacks: Callable[..., object]) -> Iterator[None]:
    """In this block, `sys.monitoring` calls each callback at the event of that name."""
    tool = next((each for each in SPARE_TOOLS if not monitoring.get_tool(each)), SPARE_TOOLS[0])
    monitoring.use_tool_id(tool, "coastguard")
    events = {getattr(monitoring.events, name): each for name, each in callbacks.items()}
    try:
        for event, callback in events.items():
            monitoring.register_callback(tool, event, callback)
        monitoring.set_events(tool, sum(events))
        yield
    finally:
        monitoring.set_events(tool, 0)
        for event in events:
            monitoring.register_callback(tool, event, None)
        monitoring.free_tool_id(tool)


class Monitor:
    """A hook on the thread that makes this. It costs nothing until another thread calls `start`."""

    _hooks: dict[int, Hook] = {}  # noqa: RUF012 (by thread; sys.monitoring is one for all threads)
    _lock = threading.Lock()
    _monitored: Any = None

    def __init__(self, hook: Hook) -> None:
        self._hook, self._thread, self._is_closed = hook, threading.get_ident(), False

    def start(self) -> None:
        with self._lock:
            if not self._is_closed:
                if not self._hooks:
                    Monitor._monitored = monitored(PY_START=self._event, JUMP=self._event)
                    Monitor._monitored.__enter__()
                self._hooks[self._thread] = self._hook

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._hooks.pop(self._thread, None) and not self._hooks:
                Monitor._monitored.__exit__(None, None, None)

    @classmethod
    def _event(cls, code: CodeType, here: int, to: int | None = None) -> None:
        if (hook := cls._hooks.get(threading.get_ident())) and (to is None or to <= here):
            hook(sys._getframe(1), to is not None)


class Tracer:
    """The same for Python 3.11, with `sys.settrace`.

    Only a thread itself can set its trace function, and that slows all its work. So it is set but
    paused, and `start` ends the pause.
    """

    def __init__(self, hook: Hook) -> None:
        import ctypes

        self._hook, self._thread, self._is_closed = hook, threading.get_ident(), False
        self._lock, self._api = threading.Lock(), ctypes.pythonapi
        get_state = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", self._api))
        self._state = ctypes.c_void_p(get_state())
        self._api.PyThreadState_EnterTracing(self._state)
        sys.settrace(self._event)

    def start(self) -> None:
        with self._lock:
            if not self._is_closed:
                self._api.PyThreadState_LeaveTracing(self._state)
                frame: FrameType | None = sys._current_frames()[self._thread]
                while frame:
                    self._follow(frame)
                    frame = frame.f_back

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            sys.settrace(None)

    def _event(self, frame: FrameType, event: str, _: object) -> None:
        if frame.f_globals is globals():  # following `__del__` would make another to delete
            return
        if event == "call":
            self._follow(frame)
            if not frame.f_code.co_flags & inspect.CO_GENERATOR:  # which may only be closing
                self._hook(frame, False)
        elif event == "opcode" and frame.f_code.co_code[frame.f_lasti] in JUMPS_BACK:
            self._hook(frame, True)

    def _follow(self, frame: FrameType) -> None:
        frame.f_trace_opcodes, frame.f_trace = True, _FrameTrace(self._event)

    def renew(self, frame: FrameType) -> None:
        if threading.get_ident() == self._thread and not (self._is_closed or sys.gettrace()):
            sys.settrace(self._event)
            self._follow(frame)


class _FrameTrace(partial[None]):
    """When a trace function raises, Python turns tracing off and drops it. So turn it on again."""

    def __del__(self) -> None:
        event: Any = self.func
        if frame := sys._getframe().f_back:
            event.__self__.renew(frame)


ThreadHook = Monitor if monitoring else Tracer
