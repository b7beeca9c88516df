"""Jobs in a browser, which has no other processes: one after another, each under the guard."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import partial
from math import inf
from typing import Any

from ..._status import StatusLine, progress_bar
from ..budget import Budget, LimitReached
from ..guard import Overran, guarded
from .failures import Failure
from .packing import pack, unpack


def in_turn(
    function: Callable[..., Any], jobs: Sequence[tuple[Any, ...]], seconds: float, unit: str
) -> Iterator[Any]:
    """The result of each job, or its Failure."""
    with closing(StatusLine(quiet_for=0)) as line:
        for done, job in enumerate(jobs):
            show = partial(line.show, progress_bar(done, len(jobs), unit))
            show()
            yield _perform(function, job, seconds, show)


def _perform(
    function: Callable[..., Any], job: tuple[Any, ...], seconds: float, show: Callable[[], None]
) -> Any:
    memory = Budget(time_limit=inf, progress=lambda status: show())
    try:
        function, job = unpack(pack((function, job)))  # a copy, so one job can't affect the next
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # as in a worker
            if seconds == inf:  # a contest has its own guard, which knows whom to blame
                return function(*job)
            return guarded(partial(function, *job), seconds, memory.look)
    except (Overran, LimitReached) as stop:
        return Failure.of(stop)._replace(stuck=True)
    except (Exception, SystemExit) as error:
        return Failure.of(error)
