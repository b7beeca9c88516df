"""Notices when a student's code hands the work to one of our searches, by whatever name."""

import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any

from ... import core
from ...limits.places import is_ours
from ...search import games, local, planning  # noqa: F401 (so that theirs are declared)
from ...search.catalog import CATALOG, DECLARED
from ...worlds.rescue import optimal

NOT_DECLARED: list[Any] = [core.informed.best_first, core.uninformed.depth_limited_pass, optimal]


class Borrowed(BaseException):
    """Its argument is the name of the search."""


def our_searches() -> set[Any]:
    runs = [each.run for each in (*CATALOG.values(), *DECLARED.values())]
    plain = [getattr(core, run.__name__) for run in runs if hasattr(core, run.__name__)]
    inner = map(inspect.unwrap, [*runs, *plain, *NOT_DECLARED])
    return {each for each in inner if is_ours(each.__code__.co_filename)}


def refuse_ours(answer: Any) -> None:
    inner = inspect.unwrap(answer.func if isinstance(answer, partial) else answer)
    if inspect.isfunction(inner) and inner in our_searches():
        raise Borrowed(inner.__name__)


@contextmanager
def no_borrowing(by: Path | None = None) -> Iterator[None]:
    """Raises Borrowed if one is called, even if the student's code catches that.

    With `by`, only calls from the files in that folder count, since a lecturer's check may search.
    """
    called: list[str] = []

    def call(original: FunctionType, *arguments: Any, **options: Any) -> Any:
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(None))
        if by is None or any(file.startswith(str(by)) for file in files):
            called.append(original.__name__)
            raise Borrowed(original.__name__)
        return original(*arguments, **options)

    # The code inside each function is swapped, so it doesn't matter who already holds the function.
    originals = {search: _copy(search) for search in our_searches()}
    for search, original in originals.items():
        trap = _generator_trap if inspect.isgeneratorfunction(search) else _trap
        search.__code__, search.__kwdefaults__ = trap.__code__, {"_call": partial(call, original)}
    try:
        yield
    finally:
        for search, original in originals.items():
            search.__code__, search.__kwdefaults__ = original.__code__, original.__kwdefaults__
        if called:
            raise Borrowed(called[0])


def _trap(*arguments: Any, _call: Any, **options: Any) -> Any:
    return _call(*arguments, **options)


def _generator_trap(*arguments: Any, _call: Any, **options: Any) -> Any:
    return (yield from _call(*arguments, **options))


def _copy(function: Any) -> FunctionType:
    copy = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy
