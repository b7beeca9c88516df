"""Runs an algorithm under a budget, and reports how it ended."""

import functools
import gc
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any

from .budget import MAX_NODES, MEMORY_LIMIT, TIME_LIMIT, Budget, LimitReached, Progress
from .problem import Node, Problem
from .recorder import Recorder
from .result import Outcome, Result
from .watcher import Watcher, current_watcher


class Cutoff(Enum):
    """No goal within the depth limit, though there may be one beyond it."""

    CUTOFF = "cutoff"


CUTOFF = Cutoff.CUTOFF
Found = Node | Cutoff | None
Search = Callable[..., Result]

NO_SOLUTION = "No solution: no goal can be reached. Check the goal test and the actions."
TOO_SHALLOW = "Stopped at the depth limit. Raise the limit, or use iterative deepening."
INTERRUPTED = "Interrupted. Run it again to finish, or try a smaller problem."


def search(algorithm: Callable[..., Found]) -> Search:
    """Give an algorithm that returns a goal node its limits, its counts and its trace."""

    def run(
        problem: Problem,
        *args: Any,
        max_nodes: float = MAX_NODES,
        time_limit: float = TIME_LIMIT,
        memory_limit: float = MEMORY_LIMIT,
        progress: Progress = True,
        trace: bool = False,
        **options: Any,
    ) -> Result:
        require_problem(problem)
        budget = Budget(max_nodes, time_limit, memory_limit, progress)
        watcher = (Recorder if trace else Watcher)(problem, budget)
        return watch(watcher, lambda: algorithm(watcher, *args, **options))

    limits = [p for p in inspect.signature(run).parameters.values() if p.kind is p.KEYWORD_ONLY]
    own = inspect.signature(algorithm).parameters.values()
    functools.update_wrapper(run, algorithm)
    vars(run)["__signature__"] = inspect.Signature([*own, *limits], return_annotation=Result)
    return run


def watch(watcher: Watcher, work: Callable[[], Found]) -> Result:
    found: Found = None
    with running(watcher):
        try:
            found = work()
            if isinstance(found, Node):
                outcome, message = Outcome.SOLVED, "Solved."
            elif found is CUTOFF:
                outcome, message = Outcome.LIMIT, TOO_SHALLOW
            else:
                outcome, message = Outcome.NO_SOLUTION, NO_SOLUTION
        except LimitReached as limit:
            outcome = Outcome.LIMIT
            message = f"Stopped at {limit}. Raise it, or try A* or a smaller problem."
        except KeyboardInterrupt:
            outcome, message = Outcome.INTERRUPTED, INTERRUPTED
        except TypeError:
            for child in watcher.last_children:
                require_hashable(child.state)
            raise
    path = found.path() if isinstance(found, Node) else None
    return Result(
        outcome=outcome,
        message=message,
        plan=[node.action for node in path[1:]] if path else None,
        states=[node.state for node in path] if path else None,
        cost=path[-1].g if path else None,
        expanded=watcher.budget.expanded,
        generated=watcher.generated,
        peak_frontier=watcher.peak_frontier,
        seconds=watcher.budget.seconds,
        trace=watcher.trace if isinstance(watcher, Recorder) else None,
    )


@contextmanager
def running(watcher: Watcher) -> Iterator[None]:
    token = current_watcher.set(watcher)
    collecting = gc.isenabled()
    gc.disable()  # nodes form no cycles, and scanning millions of them doubles the run time
    try:
        yield
    finally:
        if collecting:
            gc.enable()
        current_watcher.reset(token)
        watcher.budget.close()


def require_problem(problem: object) -> None:
    if not isinstance(problem, Problem):
        raise TypeError(
            f"expected a Problem, such as Rescue(grid) or MyProblem(), not {problem!r:.60}"
        )
    if not hasattr(problem, "initial"):
        raise TypeError(f"{type(problem).__name__} needs `initial`, the state to start from")
    require_hashable(problem.initial)


def require_hashable(state: Any) -> None:
    try:
        hash(state)
    except TypeError:
        raise TypeError(
            f"the state {state!r:.80} can't be hashed. Use a tuple in place of each list, "
            "and a frozenset in place of each set or dict"
        ) from None
