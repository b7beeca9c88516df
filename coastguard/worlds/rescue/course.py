"""The call that the course's assignment asks for."""

import sys
import warnings
from typing import Any

from ...search import Outcome
from ...search.catalog import search_named
from ...search.result import SearchStopped
from . import Grid, Rescue
from .answers import follow, format_answer
from .strategies import STRATEGIES


def solve(grid: str | Grid, strategy: str = "OPT", visualize: bool = False, **limits: Any) -> str:
    """Solve a grid string, and return the course's answer: `plan;deaths;retrieved;nodes`.

    At a limit or an interrupt OPT gives its best plan so far, and warns that it is unproven.

    grid: the course's grid string, or a `Grid`.
    strategy: BF, DF, ID, UC, GR1, GR2, AS1, AS2, IDA or OPT.
    visualize: True to play the plan out.
    limits: those of any search, such as `time_limit` in seconds and `max_nodes`.

    >>> solve("5,5;50;0,0;0,2;0,1,10;", "AS2")
    'right,pickup,retrieve,right,drop;1;1;5'
    """
    problem = Rescue(grid)
    result = search_named(strategy, problem, STRATEGIES)(problem, **limits)
    if result.plan is None:
        if result.outcome is Outcome.INTERRUPTED:
            raise KeyboardInterrupt(result.message)
        stopped = SearchStopped(result.message)
        stopped.result = result
        raise stopped
    if result.outcome is not Outcome.SOLVED:
        warnings.warn(result.message, stacklevel=2)
    if visualize:
        _play_out(problem, result.plan)
    return format_answer(result)


def _play_out(problem: Rescue, plan: list[str]) -> None:
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        from ...player.verbs import show

        ipython.display.display(show(problem, plan))
    else:
        from .logbook import voyage_text

        print(voyage_text(problem, follow(problem, plan)))
