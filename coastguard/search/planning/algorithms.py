"""FF: enforced hill-climbing, and a best-first search for when that gets stuck."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from math import inf
from typing import Any

from ..budget import require_positive
from ..frontiers import PriorityQueue
from ..problem import Heuristic, Node, Problem, estimator
from ..recorder import Recorder
from ..result import Outcome, Result
from ..runner import Found, Search, search
from ..trace import NEVER

STUCK = (
    "Hill-climbing is stuck, though there may be a plan. Use ff, which falls back on best-first."
)


class Plateau(PriorityQueue):
    """First in, first out, with each node's h noted for the trace. It can be emptied."""

    order = "queue"

    def __init__(self, root: Node, h: Callable[[Any], Any]) -> None:
        self.since = 0  # the first node of the trace that may still be waiting
        super().__init__(root, lambda g, h: h, h, graph=True, ties="fifo")

    def rank(self, node: Node, f: Any) -> tuple[Any, ...]:
        return ()

    def clear(self) -> None:
        self.heap.clear()
        self.waiting.clear()
        if isinstance(self.watcher, Recorder):
            trace = self.watcher.trace
            for visit in trace.visits[self.since :]:
                if visit.left == NEVER:
                    visit.left = len(trace)
            self.since = len(trace.visits)


def incomplete(run: Search) -> Search:
    """For a search whose failure doesn't show that there is no plan."""

    @wraps(run)
    def modest(*args: Any, **options: Any) -> Result:
        result = run(*args, **options)
        failed = result.outcome is Outcome.NO_SOLUTION
        return replace(result, outcome=Outcome.LIMIT, message=STUCK) if failed else result

    return modest


def only_helpful(problem: Any, node: Node, children: list[Node]) -> list[Node]:
    if not hasattr(problem, "helpful"):  # it is no planning task, so every action may help
        return children
    actions = set(problem.helpful(node.state))
    return [child for child in children if child.action in actions]


@incomplete
@search
def enforced_hill_climbing(
    problem: Problem, h: Heuristic | None = None, helpful: bool = True, patience: float = inf
) -> Found:
    """Breadth-first until some state has a lower `h`, then on from there, and never back."""
    require_positive("patience", patience)
    h = estimator(problem, h)
    frontier = Plateau(problem.root(), h)
    best, reached = h(problem.initial), {problem.initial}
    while frontier and len(reached) <= patience:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        children = problem.expand(node)
        if helpful:
            children = only_helpful(problem, node, children)
        for child in children:
            if h(child.state) < best:
                best, reached = h(child.state), {child.state}
                frontier.clear()
                frontier.push(child)
                break
            if child.state not in reached and h(child.state) < inf:
                reached.add(child.state)
                frontier.push(child)
    return None


climb = inspect.unwrap(enforced_hill_climbing)  # the bare algorithm, to run within ff's budget


def best_first(problem: Problem, h: Callable[[Any], Any]) -> Found:
    """Lowest h first, over all actions. It skips only dead ends, so it misses no plan."""
    root = problem.root()
    frontier = PriorityQueue(root, lambda g, h: h, h, True, "fifo")
    reached = {root.state}
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        for child in problem.expand(node):
            if child.state not in reached and h(child.state) < inf:
                reached.add(child.state)
                frontier.push(child)
    return None


@search
def ff(
    problem: Problem, h: Heuristic | None = None, helpful: bool = True, patience: float = 1000
) -> Found:
    """Climb, and if that gets stuck, start again best-first. The plan may not be the shortest.

    Stuck is out of states to try, or past `patience` of them with no fall in h.
    """
    return climb(problem, h, helpful, patience) or best_first(problem, estimator(problem, h))
