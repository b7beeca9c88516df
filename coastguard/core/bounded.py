"""Searches for problems too large for A*. Each bounds the cost, or the frontier's width."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import inf
from operator import attrgetter
from typing import Any

from .costs import is_less
from .frontiers import Levels, Stack
from .problem import Cutoff, Found, Heuristic, Node, Problem, estimator


def is_cheaper(child: Node, reached: dict[Any, Any]) -> bool:
    """Whether its state is new, or it costs less than before by more than a rounding error."""
    return is_less(child.g, reached.get(child.state, inf))


def bounded_pass(problem: Problem, h: Any, bound: Any, remember: int) -> tuple[Found, Any]:
    """One depth-first pass. Gives a goal if it finds one, and the lowest f that it dropped."""
    root = problem.root()
    frontier = Stack(root, False, h=h, bound=bound)
    lowest, path = inf, [root.state]
    reached: dict[Any, Any] = {}
    while frontier:
        node = frontier.pop()
        f = node.g + h(node.state)
        if is_less(bound, f):
            lowest = min(lowest, f)
            continue
        if problem.is_goal(node.state):
            return node, lowest
        path[node.depth :] = [node.state]
        for child in reversed(problem.expand(node)):
            is_new = is_cheaper(child, reached)
            if is_new and child.state not in path:
                if len(reached) < remember:
                    reached[child.state] = child.g
                frontier.push(child)
    return None, lowest


def ida_star(problem: Problem, h: Heuristic | None = None, remember: int = 10_000) -> Found:
    """Depth-first within a rising bound on g + h. With an admissible `h`, finds a cheapest plan."""
    h = estimator(problem, h)
    goal, bound = None, problem.root().g + h(problem.initial)
    while not goal and bound < inf:
        goal, bound = bounded_pass(problem, h, bound, remember)
    return goal


def beam(
    problem: Problem,
    h: Heuristic | None = None,
    width: int = 10,
    level: Callable[[Node], Any] = attrgetter("depth"),
) -> Found:
    """Level by level, keeping only the `width` nodes of lowest g + h. Quick, and may miss."""
    root, h = problem.root(), estimator(problem, h)
    frontier = Levels(root, h, level)
    reached = {root.state: root.g}
    taken: Counter[Any] = Counter()
    best: Found = None
    while frontier:
        node = frontier.pop()
        taken[level(node)] += 1
        if taken[level(node)] > width:
            best = best or Cutoff.WIDTH
        elif problem.is_goal(node.state):
            best = cheaper(best, node)
        else:
            for child in problem.expand(node):
                if is_cheaper(child, reached):
                    reached[child.state] = child.g
                    frontier.push(child)
    return best


def cheaper(best: Found, goal: Node) -> Node:
    return best if isinstance(best, Node) and best.g <= goal.g else goal


def branch_and_bound(
    problem: Problem, h: Heuristic | None = None, bound: Any = inf
) -> Iterator[Node]:
    """Depth-first, dropping whatever can't cost less than `bound`, the best plan so far.

    Stopped early, it gives that plan. Left to finish with an admissible `h`, a cheapest one.
    """
    root, h = problem.root(), estimator(problem, h)
    frontier = Stack(root, h=h)
    reached = {root.state: root.g}
    while frontier:
        node = frontier.pop()
        if node.g + h(node.state) >= bound:
            continue
        if problem.is_goal(node.state):
            bound = node.g
            yield node
            continue
        children = problem.expand(node)
        for child in reversed(by_f(children, h)):
            if is_cheaper(child, reached):
                reached[child.state] = child.g
                frontier.push(child)


def by_f(nodes: list[Node], h: Heuristic) -> list[Node]:
    return sorted(nodes, key=lambda node: node.g + h(node.state))
