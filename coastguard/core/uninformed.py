"""Searches that know nothing of costs: breadth-first, depth-first and iterative deepening."""

from itertools import count
from math import inf

from .frontiers import Queue, Stack, memory
from .problem import Cutoff, Found, Problem


def breadth_first(problem: Problem, graph: bool = True) -> Found:
    """Shallowest first. Finds a plan with the fewest actions."""
    root = problem.root()
    frontier = Queue(root)
    reached = memory({root.state}, graph)
    if problem.is_goal(root.state):
        return root
    while frontier:
        node = frontier.pop()
        for child in problem.expand(node):
            if child.state not in reached:
                reached.add(child.state)
                frontier.push(child)
                if problem.is_goal(child.state):
                    return child
    return None


def depth_first(problem: Problem, graph: bool = True) -> Found:
    """Deepest first. Promises nothing about the plan, and may never end as a tree search."""
    frontier = Stack(problem.root(), graph)
    explored = memory(set(), graph)
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        explored.add(node.state)
        # Reversed, so the first ends up on top.
        for child in reversed(problem.expand(node)):
            if child.state not in explored:
                frontier.push(child)
    return None


def depth_limited_pass(problem: Problem, limit: int, graph: bool) -> Found:
    """It remembers depths: a state met again nearer the root has more of the limit left."""
    root, failure = problem.root(), None
    frontier = Stack(root, graph, limit=limit)
    depths = memory({root.state: 0}, graph)
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        if node.depth >= limit:
            failure = Cutoff.DEPTH
            continue
        for child in reversed(problem.expand(node)):
            s = child.state
            if child.depth < depths.get(s, inf):
                depths[s] = child.depth
                frontier.push(child)
    return failure


def depth_limited(problem: Problem, limit: int, graph: bool = True) -> Found:
    """Depth-first, among plans of at most `limit` actions."""
    return depth_limited_pass(problem, limit, graph)


def iterative_deepening(problem: Problem, graph: bool = True) -> Found:
    """Depth-limited with limits 0, 1, 2 and so on. Finds a plan with the fewest actions."""
    for limit in count():
        found = depth_limited_pass(problem, limit, graph)
        if found is not Cutoff.DEPTH:
            break
    return found
