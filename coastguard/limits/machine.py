"""What this process uses of the machine."""

import sys
from functools import cache
from importlib import import_module
from time import perf_counter

IN_BROWSER = sys.platform == "emscripten"  # there Python has no threads, processes or interrupt
SLOWNESS = 3 if IN_BROWSER else 1  # a check gives a student's code this many times as long


def megabytes_in_use() -> float:
    if IN_BROWSER:
        return _heap().megabytes()
    return import_module("psutil").Process().memory_info().rss / 1e6


class _Heap:
    """A browser has no psutil, and its heap never shrinks. So we ask malloc what is in use."""

    def __init__(self) -> None:
        import ctypes

        class Counts(ctypes.Structure):
            _fields_ = tuple((f"count_{n}", ctypes.c_size_t) for n in range(10))

        self._count = ctypes.CDLL(None).mallinfo
        self._count.restype = Counts
        self._megabytes = self._next_count = 0.0

    def megabytes(self) -> float:
        """Counting visits every block, so it is given at most a tenth of the time."""
        if (before := perf_counter()) >= self._next_count:
            self._megabytes = self._count().count_7 / 1e6  # C calls it uordblks
            self._next_count = before + 10 * (perf_counter() - before)
        return self._megabytes


_heap = cache(_Heap)
