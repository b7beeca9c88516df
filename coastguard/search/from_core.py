"""Turns a function of the core into a search with limits, counts and a trace."""

import inspect
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from . import parts


def from_core(function: Any, decorator: Callable[..., Any], **style: Any) -> Callable[..., Any]:
    """What pasting `function` into a cell gives, under `decorator` and with imports from `parts`.

    The code is the core's own, and the core is left as it is. Only the names differ: its frontiers
    report to the running search, and a call to itself goes through the decorator.
    """
    names = function.__globals__ | {name: getattr(parts, name) for name in parts.__all__}
    for name, original in function.__globals__.items():
        if inspect.isfunction(original) and original.__globals__ is function.__globals__:
            names[name] = copy = FunctionType(original.__code__, names, name, original.__defaults__)
            copy.__annotations__ = original.__annotations__
    search = names[function.__name__] = decorator(names[function.__name__], **style)
    search.__module__ = sys._getframe(1).f_globals["__name__"]  # where pickle finds it
    search.marked_with = decorator, style  # for `source` to show
    return search
