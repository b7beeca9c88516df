"""Turns work into bytes for another process, even if it was defined in a notebook's cell."""

import io
import linecache
import marshal
import pickle
import sys
from functools import _lru_cache_wrapper, cached_property, lru_cache
from pkgutil import resolve_name
from types import CodeType
from typing import Any

import cloudpickle

# `from random import choice` gives a method of one of these. No game could seed a copy of it.
GLOBAL_GENERATORS = {"random": "_inst", "numpy.random.mtrand": "_rand"}


class _Pickler(cloudpickle.Pickler):
    """Adds what cloudpickle lacks: the cell that a function came from, and functools' caches."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.cells: set[str] = set()

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            self.cells.add(thing.co_filename)
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, _lru_cache_wrapper) and not _can_be_imported(thing):
            return _with_empty_cache, (thing.__wrapped__, thing.cache_parameters()), vars(thing)
        if isinstance(thing, cached_property):
            return cached_property, (thing.func,), {"attrname": thing.attrname}
        module = type(thing).__module__
        if (name := GLOBAL_GENERATORS.get(module)) and thing is resolve_name(f"{module}:{name}"):
            return resolve_name, (f"{module}:{name}",), thing.__getstate__()
        return super().reducer_override(thing)


def _can_be_imported(function: Any) -> bool:
    found = sys.modules.get(function.__module__)
    for name in getattr(function, "__qualname__", "").split("."):
        found = getattr(found, name, None)
    return found is function and function.__module__ != "__main__"


def _with_empty_cache(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def pack(thing: Any) -> bytes:
    pickler = _Pickler(file := io.BytesIO())
    pickler.dump(thing)
    cells = {name: linecache.getlines(name) for name in pickler.cells}
    return pickle.dumps((file.getvalue(), cells))


def unpack(packed: bytes) -> Any:
    pickled, cells = pickle.loads(packed)
    for name, lines in cells.items():
        linecache.cache.setdefault(name, (0, None, lines, name))  # tracebacks look here
    return pickle.loads(pickled)
