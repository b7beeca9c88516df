"""What this process uses of the machine."""

import sys
from importlib import import_module


def megabytes_in_use() -> float:
    if sys.platform == "emscripten":  # a browser has no psutil, and its heap never shrinks
        return import_module("pyodide_js")._module.HEAP8.length / 1e6
    return import_module("psutil").Process().memory_info().rss / 1e6
