"""Runs an algorithm under a budget, and reports how it ended."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ...core.problem import Cutoff, Found, Node, Problem
from ...limits.budget import Budget
from .. import slips
from ..result import Ending, Outcome, Result
from .calling import offer, parameters_of, read_call
from .endings import fewer_collections, run_to_end
from .recorder import Recorder
from .watcher import Watcher, current_watcher

Search = Callable[..., Result]

NO_SOLUTION = Ending(
    Outcome.NO_SOLUTION,
    "No solution: no goal can be reached.",
    "Check the goal test, the actions and any bound.",
)


def search(algorithm: Callable[..., Found | Iterator[Found]]) -> Search:
    """Give an algorithm its limits, counts and trace, and make it return a `Result`.

    algorithm: a function of a problem. It returns a goal node or None, or yields ever better ones.

    >>> from coastguard.worlds.graph import romania
    >>> @search
    ... def downhill(problem):
    ...     node = problem.root()
    ...     while not problem.is_goal(node.state):
    ...         node = min(problem.expand(node), key=lambda child: problem.h(child.state))
    ...     return node
    >>> downhill(romania()).cost
    450
    """

    def run(*args: Any, **options: Any) -> Result:
        call, budget, trace = read_call(run, require_problem, args, options)
        problem, *rest = call.args
        kind = Recorder if trace else Watcher
        watcher = kind(problem, budget, call.arguments.get("graph", True))
        return watch(watcher, lambda: algorithm(watcher, *rest, **call.kwargs))

    offer(run, algorithm, Problem, parameters_of(algorithm), Result)
    return run


def watch(watcher: Watcher, work: Callable[[], Found | Iterator[Found]]) -> Result:
    found: Found = None

    def follow() -> Ending:
        nonlocal found
        answers = work()
        for found in _each(answers):
            if isinstance(found, Node):
                watcher.found(found, getattr(answers, "gi_frame", None))
        if found is None or found is Cutoff.STUCK:
            problem = watcher.__wrapped__
            explain = getattr(problem, "_why_no_plan_from", None)  # a planning task may know
            if explain and (why := explain(problem.initial)):
                return Ending(Outcome.NO_SOLUTION, f"No solution. {why}")
        return _ending(found)

    with running(watcher):
        try:
            ending = run_to_end(follow, watcher.budget, lambda limit: _advice(watcher))
        except TypeError:
            for state in watcher.last_states:
                slips.check_hashable(state)
            raise
    if isinstance(found, Node):
        watcher.ended(found)
    return result_of(watcher, ending, found if isinstance(found, Node) else None)


def _advice(watcher: Watcher) -> str:
    advice = "Raise it, or try a smaller problem."
    if watcher.makes_unequal_twins:
        advice += (
            " The same action from the same state gives states that are not equal, so the "
            "search may be repeating itself. Give their class, and all that they hold, __eq__."
        )
    return advice


def result_of(watcher: Watcher, ending: Ending, goal: Node | None) -> Result:
    path = goal.path() if goal else None
    if path and ending.outcome is not Outcome.SOLVED:
        ending = ending._replace(advice=f"{ending.advice} This is the best plan so far.")
    return Result(
        outcome=ending.outcome,
        reason=ending.reason,
        message=ending.message,
        plan=[node.action for node in path[1:]] if path else None,
        states=[node.state for node in path] if path else None,
        cost=path[-1].g if path else None,
        expanded=watcher.budget.expanded,
        generated=watcher.budget.generated,
        peak_frontier=watcher.budget.peak_frontier,
        seconds=watcher.budget.seconds,
        trace=watcher.trace if isinstance(watcher, Recorder) else None,
    )


def _ending(found: Found) -> Ending:
    if isinstance(found, Node):
        return Ending(Outcome.SOLVED, "Solved.")
    if isinstance(found, Cutoff):
        return Ending(Outcome.LIMIT, *found.value)
    if found is None:
        return NO_SOLUTION
    raise TypeError(f"a function marked with @search returns a node or None, not {found!r:.60}")


def uninterrupted(result: Result) -> Result:
    """For a search that is part of a larger job, which an interrupt should stop too."""
    if result.outcome is Outcome.INTERRUPTED:
        raise KeyboardInterrupt(result.message)
    return result


def _each(answers: Found | Iterator[Found]) -> Iterator[Found]:
    return answers if isinstance(answers, Iterator) else iter([answers])


def goals_of(search: Search, problem: Problem, budget: Budget, **options: Any) -> Iterator[Node]:
    """Run a search as one part of a larger job, which handles limits and interrupts itself."""
    watcher = Watcher(problem, budget, graph=False)
    with running(watcher):
        for found in _each(inspect.unwrap(search)(watcher, **options)):
            if isinstance(found, Node):
                yield found


@contextmanager
def running(watcher: Watcher) -> Iterator[None]:
    token = current_watcher.set(watcher)
    try:
        with fewer_collections():
            yield
    finally:
        current_watcher.reset(token)


def require_problem(problem: object) -> Problem:
    if not isinstance(problem, Problem):
        slips.check_not_foreign(problem)
        raise TypeError(
            f"expected a Problem, such as Rescue(grid) or MyProblem(), not {problem!r:.60}"
        )
    if not hasattr(problem, "initial"):
        raise TypeError(f"{type(problem).__name__} needs `initial`, the state to start from")
    slips.check_hashable(problem.initial)
    slips.check_cost_method(problem)
    return problem
