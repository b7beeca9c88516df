"""Uniform-cost, greedy and A*: one loop, and three ways to say which node is best."""

from collections.abc import Callable
from math import inf
from typing import Any

from .frontiers import PriorityQueue, memory
from .problem import Found, Heuristic, Problem, estimator


def best_first(
    problem: Problem, f: Callable[..., Any], h: Callable[..., Any], graph: bool, ties: str
) -> Found:
    """Lowest f(g, h) first. A cheaper way to a state is always taken up, even after expansion."""
    root = problem.root()
    frontier = PriorityQueue(root, f, h, graph, ties)
    reached = memory({root.state: root.g}, graph)
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        for action, s, g in problem.moves_from(node):
            if g < reached.get(s, inf):
                reached[s] = g
                child = node.child(action, s, g)
                frontier.push(child)
    return None


def uniform_cost(problem: Problem, graph: bool = True, ties: str = "shallowest") -> Found:
    """Cheapest so far first. Finds a cheapest plan."""
    zero = problem.zero_cost
    return best_first(problem, lambda g, h: g, lambda state: zero, graph, ties)


def greedy(
    problem: Problem, h: Heuristic | None = None, graph: bool = True, ties: str = "nearest"
) -> Found:
    """Nearest to a goal first, going by `h`. Often quick, and promises nothing about cost."""
    h = estimator(problem, h)
    return best_first(problem, lambda g, h: h, h, graph, ties)


def astar(
    problem: Problem,
    h: Heuristic | None = None,
    weight: float = 1,
    graph: bool = True,
    ties: str = "nearest",
) -> Found:
    """Lowest g + weight * h first. With weight 1 and an admissible `h`, finds a cheapest plan."""
    h = estimator(problem, h)
    return best_first(problem, lambda g, h: g + weight * h, h, graph, ties)
