"""FF: enforced hill-climbing, and a best-first search for when that gets stuck."""

from math import inf
from typing import Any

from .frontiers import Plateau, PriorityQueue
from .problem import Cutoff, Found, Heuristic, Node, Problem, estimator


def climb(problem: Problem, h: Heuristic, helpful: bool, patience: float) -> Found:
    """Breadth-first until some state has a lower `h`, then on from there, and never back."""
    root = problem.root()
    frontier = Plateau(root, h)
    best, reached = h(root.state), {root.state}
    while frontier and len(reached) <= patience:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        children = problem.expand(node)
        if helpful:
            keep_helpful(problem, node, children)
        for child in children:
            s = child.state
            if h(s) < best:
                best, reached = h(s), {s}
                frontier.clear()
                frontier.push(child)
                break
            if s not in reached and h(s) < inf:
                reached.add(s)
                frontier.push(child)
    return Cutoff.STUCK


def keep_helpful(problem: Any, node: Node, children: list[Node]) -> None:
    if hasattr(problem, "helpful"):  # or it is no planning task, and every action may help
        actions = set(problem.helpful(node.state))
        children[:] = [child for child in children if child.action in actions]


def lowest_h_first(problem: Problem, h: Heuristic) -> Found:
    """Over all actions. It skips only dead ends, so it misses no plan."""
    root = problem.root()
    frontier = PriorityQueue(root, lambda g, h: h, h)
    reached = {root.state}
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        for child in problem.expand(node):
            s = child.state
            if s not in reached and h(s) < inf:
                reached.add(s)
                frontier.push(child)
    return None


def enforced_hill_climbing(
    problem: Problem, h: Heuristic | None = None, helpful: bool = True, patience: float = inf
) -> Found:
    """Climb towards a lower `h`. Quick, and may get stuck."""
    return climb(problem, estimator(problem, h), helpful, patience)


def ff(
    problem: Problem, h: Heuristic | None = None, helpful: bool = True, patience: float = 1000
) -> Found:
    """Climb, and if that gets stuck, start again best-first. The plan may not be the shortest."""
    h = estimator(problem, h)
    found = climb(problem, h, helpful, patience)
    return lowest_h_first(problem, h) if found is Cutoff.STUCK else found
