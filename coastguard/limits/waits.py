"""What the guard needs to know about code that is asleep or blocked."""

import sys
import threading
import time
from contextlib import suppress
from math import inf
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from .places import is_their_code

Lock: Any = type(threading.Lock())
CONDITION_WAIT = threading.Condition.wait.__code__  # where queues, events and semaphores wait
WAITING_FOR_WORK: set[int] = set()  # threads that wait for a program which has limits of its own


def wants_a_core(thread_id: int | None) -> bool:
    """Whether it is only held up by a busy machine. Only Linux tells us this about a thread."""
    if thread_id in WAITING_FOR_WORK:
        return True
    if sys.platform == "linux":
        with suppress(OSError):
            status = Path(f"/proc/{thread_id}/stat").read_bytes()
            return status.rpartition(b") ")[2].startswith(b"R")
    return False


def wake(frame: FrameType | None) -> None:
    """Open the lock that a blocked frame waits for, if it names just one that is shut."""
    if frame and (frame.f_code is CONDITION_WAIT or is_their_code(frame.f_code)):
        names = frame.f_code.co_names
        things: list[Any] = [*frame.f_locals.values(), *map(frame.f_globals.get, names)]
        if frame.f_code is not CONDITION_WAIT:  # `self.lock`, say
            things += [getattr(each, "__dict__", {}).get(name) for each in things for name in names]
        shut: set[Any] = {each for each in things if type(each) is Lock and each.locked()}
        if len(shut) == 1:
            with suppress(RuntimeError):  # it has just been opened
                shut.pop().release()


def seconds_of_wait(code: CodeType, here: int, function: Any, first: Any) -> float | None:
    """How long a call will wait where there are no other threads. None if it is no kind of wait."""
    if function is time.sleep:
        return first if isinstance(first, int | float) and first > 0 else 0
    if function is Lock.acquire or function is Lock.__enter__:
        has_arguments = code.co_code[here + 1] > 0  # such as a time-out
        return inf if first.locked() and not has_arguments else 0
    return None
