"""What this process uses of the machine."""

import sys
from importlib import import_module

IN_BROWSER = sys.platform == "emscripten"  # there Python has no threads, processes or interrupt
SLOWNESS = 3 if IN_BROWSER else 1  # a check gives a student's code this many times as long


def megabytes_in_use() -> float:
    if IN_BROWSER:  # which has no psutil, and its heap never shrinks
        return import_module("pyodide_js")._module.HEAP8.length / 1e6
    return import_module("psutil").Process().memory_info().rss / 1e6
