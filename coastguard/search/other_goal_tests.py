"""The core's searches with the goal test where some courses put it. Only that line has moved."""

from math import inf
from typing import Any

from ..core.bounded import is_cheaper
from ..core.problem import Cutoff, Found, Problem
from .parts import PriorityQueue, Queue, Stack, is_less, memory


def breadth_first(problem: Problem, graph: bool = True) -> Found:
    """It tests a node when it is taken, so it may expand a whole level more."""
    root = problem.root()
    frontier = Queue(root)
    reached = memory({root.state}, graph)
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        for child in problem.expand(node):
            if child.state not in reached:
                reached.add(child.state)
                frontier.push(child)
    return None


# The others test a node when it is added.


def depth_first(problem: Problem, graph: bool = True) -> Found:
    root = problem.root()
    frontier = Stack(root, graph)
    explored = memory(set(), graph)
    if problem.is_goal(root.state):
        return root
    while frontier:
        node = frontier.pop()
        explored.add(node.state)
        for child in reversed(problem.expand(node)):
            if child.state not in explored:
                frontier.push(child)
                if problem.is_goal(child.state):
                    return child
    return None


def depth_limited_pass(problem: Problem, limit: int, graph: bool) -> Found:
    root, failure = problem.root(), None
    frontier = Stack(root, graph, limit=limit)
    depths = memory({root.state: 0}, graph)
    if problem.is_goal(root.state):
        return root
    while frontier:
        node = frontier.pop()
        if node.depth >= limit:
            failure = Cutoff.DEPTH
            continue
        for child in reversed(problem.expand(node)):
            s = child.state
            if child.depth < depths.get(s, inf):
                depths[s] = child.depth
                frontier.push(child)
                if problem.is_goal(s):
                    return child
    return failure


def best_first(problem: Problem, f: Any, h: Any, graph: bool, ties: str) -> Found:
    root = problem.root()
    frontier = PriorityQueue(root, f, h, graph, ties)
    reached = memory({root.state: root.g}, graph)
    if problem.is_goal(root.state):
        return root
    while frontier:
        node = frontier.pop()
        for action, s, g in problem.moves_from(node):
            if g < reached.get(s, inf):
                reached[s] = g
                child = node.child(action, s, g)
                frontier.push(child)
                if problem.is_goal(s):
                    return child
    return None


def bounded_pass(problem: Problem, h: Any, bound: Any, remember: int) -> tuple[Found, Any]:
    root = problem.root()
    frontier = Stack(root, False, h=h, bound=bound)
    lowest, path = inf, [root.state]
    reached: dict[Any, Any] = {}
    if problem.is_goal(root.state):
        return root, lowest
    while frontier:
        node = frontier.pop()
        f = node.g + h(node.state)
        if is_less(bound, f):
            lowest = min(lowest, f)
            continue
        path[node.depth :] = [node.state]
        for child in reversed(problem.expand(node)):
            is_new = is_cheaper(child, reached)
            if is_new and child.state not in path:
                if len(reached) < remember:
                    reached[child.state] = child.g
                frontier.push(child)
                if problem.is_goal(child.state):
                    return child, lowest
    return None, lowest
