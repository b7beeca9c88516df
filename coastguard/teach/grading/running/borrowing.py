"""Notices when a student's code hands the work to one of our searches, by whatever name."""

import inspect
from functools import partial
from typing import Any

from .... import core
from ....limits.places import is_ours
from ....search.catalog import CATALOG, DECLARED
from ....worlds.rescue import generate, optimal
from ....worlds.rescue.generator import gen_grid

NOT_DECLARED: list[Any] = [core.informed.best_first, core.uninformed.depth_limited_pass]
NOT_DECLARED += [optimal, gen_grid, generate]
CALLED: list[str] = []


class Borrowed(BaseException):
    """Not an Exception, so that it seldom gets caught."""


def forbid(answer: Any) -> None:
    """For the rest of this process, which must be a student's."""
    runs = [each.run for each in (*CATALOG.values(), *DECLARED.values())]
    plain = [getattr(core, run.__name__) for run in runs if hasattr(core, run.__name__)]
    inner = map(inspect.unwrap, [*runs, *plain, *NOT_DECLARED])
    ours = {each for each in inner if is_ours(each.__code__.co_filename)}
    # The code inside each function is swapped, so it doesn't matter who already holds the function.
    for search in ours:
        search.__code__ = _trap.__code__
        search.__kwdefaults__ = {"_stop": partial(_stop, search.__name__)}
    answer = inspect.unwrap(answer.func if isinstance(answer, partial) else answer)
    if inspect.isfunction(answer) and answer in ours:
        CALLED.append(answer.__name__)


def _trap(*arguments: Any, _stop: Any, **options: Any) -> None:
    _stop()


def _stop(name: str) -> None:
    CALLED.append(name)
    raise Borrowed(name)
