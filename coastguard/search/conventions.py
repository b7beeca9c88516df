"""Runs a search as a course teaches it: with its rule for ties, and its place for the goal test."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from types import FunctionType
from typing import Any

from ..core.alphabet import alphabetical
from ..core.frontiers import TIE_RULES
from ..core.problem import Node, Problem
from . import other_goal_tests
from .catalog import Algorithm, algorithm_of
from .tracing.runner import Search, search
from .tracing.testing_frontier import with_moved_test
from .tracing.trace import Event, Order, Trace

GOAL_TESTS = "taken", "added"
# For each of our searches that has another form: its own goal test, and the function that holds it.
FORMS = {
    "breadth_first": ("added", "breadth_first"),
    "depth_first": ("taken", "depth_first"),
    "depth_limited": ("taken", "depth_limited_pass"),
    "iterative_deepening": ("taken", "depth_limited_pass"),
    "uniform_cost": ("taken", "best_first"),
    "greedy": ("taken", "best_first"),
    "astar": ("taken", "best_first"),
    "ida_star": ("taken", "bounded_pass"),
}


class AsTaught(Problem):
    """A problem as a course's conventions see it. It has no `steps_to_go`."""

    def __init__(self, problem: Problem, sort: bool, hide_goals: bool) -> None:
        self._problem, self._sort, self._hide_goals = problem, sort, hide_goals
        self.initial, self.zero_cost = problem.initial, problem.zero_cost

    def __getattr__(self, name: str) -> Any:
        return getattr(self._problem, name)

    def is_goal(self, state: Any) -> bool:
        return not self._hide_goals and self._problem.is_goal(state)

    def h(self, state: Any) -> Any:
        return self._problem.h(state)

    def action_cost(self, state: Any, action: Any, result: Any) -> Any:
        return self._problem.action_cost(state, action, result)

    def expand(self, node: Node) -> list[Node]:
        children = self._problem.expand(node)
        return sorted(children, key=lambda n: alphabetical(n.state)) if self._sort else children


def run_as_taught(
    run: Callable[..., Any], wanted: Search, problem: Problem, **options: Any
) -> tuple[Any, Search, dict[str, Any]]:
    """`run(search, problem, **options)`, where `ties` and `goal_test` mean what they do on a paper.

    It also gives the search that ran, and the options that it was given.
    """
    takes, algorithm = inspect.signature(wanted).parameters, algorithm_of(wanted)
    options = {k: v for k, v in options.items() if v is not None or k not in ("ties", "goal_test")}
    if algorithm is None:  # a plain function, which has only the options that it names
        return run(wanted, problem, **options), wanted, options
    ties = options.get("ties") if "ties" in takes else options.pop("ties", None)
    goal_test = None if "goal_test" in takes else options.pop("goal_test", None)
    for name, given, choices in ("ties", ties, TIE_RULES), ("goal_test", goal_test, GOAL_TESTS):
        if given not in [None, *choices]:
            raise ValueError(f"{name} must be one of {', '.join(choices)}, not {given!r:.40}")
    form = FORMS.get(algorithm.run.__name__) if algorithm.is_ours else None
    if goal_test and form and goal_test != form[0]:
        other = _other_form(algorithm.run)
        wanted = partial(other, **wanted.keywords) if isinstance(wanted, partial) else other
    taught = AsTaught(problem, ties == "alphabetical", hide_goals=False) if ties else problem
    result = run(wanted, taught, **options)
    if goal_test and not form and (own_test := when_tested(result.trace)) != goal_test:
        if own_test is None:
            raise ValueError(f"goal_test: {algorithm.title} has its own rule for when to stop")
        keywords = wanted.keywords if isinstance(wanted, partial) else {}
        moved = partial(with_moved_test, algorithm.run, goal_test, **keywords)
        result = run(moved, taught, **options)
    if ties and "ties" not in takes and result.trace:
        own = {Order.PRIORITY: "fifo", Order.LEVELS: "nearest"}.get(result.trace.passes[0].order)
        if own not in (None, ties):
            raise ValueError(f"ties: {algorithm.title} has its own rule for ties")
    return result, wanted, options


@cache
def _other_form(ours: Search) -> Search:
    """The same search, with the function that tests the goal taken from `other_goal_tests`."""
    slide, name = inspect.unwrap(ours), FORMS[ours.__name__][1]
    moved = getattr(other_goal_tests, name)
    if name != ours.__name__:
        moved = FunctionType(
            slide.__code__, slide.__globals__ | {name: moved}, None, slide.__defaults__
        )
        moved.__annotations__ = slide.__annotations__
    other = search(moved)
    declared: Algorithm = vars(ours)["algorithm"]
    finds = declared.finds if declared.finds == "shortest" else ""  # no longer the cheapest
    vars(other)["algorithm"] = replace(declared, run=other, finds=finds)
    return other


def when_tested(trace: Trace) -> str | None:
    """Whether it tests nodes when they are "taken" or when they are "added"; or None."""
    moments = [
        "taken" if trace.visits[step.visit].left < time else "added"
        for time, step in enumerate(trace.steps)
        if step.event in (Event.GOAL, Event.NOT_GOAL)
    ]
    usual = set(moments[1:] or moments)  # the start may have a test of its own
    return usual.pop() if len(usual) == 1 else None
