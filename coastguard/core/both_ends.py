"""A search from both ends, for problems that give `predecessors` and `goals`."""

from collections.abc import Iterator
from math import inf
from typing import Any

from .costs import is_less
from .frontiers import PriorityQueue
from .problem import BackwardNode, Node


def bidirectional(problem: Any) -> Iterator[Node]:
    """Uniform-cost search from the start and from the goals at once. Finds a cheapest plan."""
    root, bound = problem.root(), inf
    frontier = PriorityQueue(root, lambda g, h: g)
    ahead = {root.state: root}
    behind: dict[Any, Node] = {}
    for goal in problem.goals:
        behind[goal] = BackwardNode(goal, g=root.g)
        frontier.push(behind[goal])
    if root.state in behind:
        bound = root.g
        yield root
    while frontier:
        node = frontier.pop()
        if node.g + node.g >= bound:
            return
        own = behind if node.backward else ahead
        other = ahead if node.backward else behind
        for child in problem.expand(node):
            old = own.get(child.state)
            if old and not is_less(child.g, old.g):
                continue
            own[child.state] = child
            frontier.push(child)
            rest = other.get(child.state)
            if rest and child.g + rest.g < bound:
                plan = joined(problem, child, rest)
                bound = plan.g
                yield plan


def joined(problem: Any, one: Node, other: Node) -> Node:
    """The whole plan through a state that both sides have reached."""
    node, back = (other, one) if one.backward else (one, other)
    while back.parent:
        moves = problem.predecessors(back.parent.state)
        cost = min(cost for *move, cost in moves if move == [back.action, back.state])
        node = Node(back.parent.state, node, back.action, node.g + cost, node.depth + 1)
        back = back.parent
    return node
