"""A search from both ends, for problems that give `predecessors` and `goals`."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from .catalog import on_romania
from .parts import BackwardNode, PriorityQueue, declare, is_less, search
from .problem import Node, Problem
from .slips import replaces


@search
def bidirectional(problem: Any) -> Iterator[Node]:
    """Uniform-cost search from the start and from the goals at once. Finds a cheapest plan."""
    root, best = problem.root(), None
    frontier = PriorityQueue(root, lambda g, h: g)
    reached = {(root.state, False): root}  # by (state, backward)
    for goal in problem.goals:
        reached[goal, True] = BackwardNode(goal, g=root.g)
        frontier.push(reached[goal, True])
    if (root.state, True) in reached:
        yield (best := root)
    while frontier:
        node = frontier.pop()
        if best and node.g + node.g >= best.g:
            return
        for child in problem.expand(node):
            known = reached.get((child.state, child.backward))
            if not known or is_less(child.g, known.g):
                reached[child.state, child.backward] = child
                frontier.push(child)
                other = reached.get((child.state, not child.backward))
                if other and (not best or child.g + other.g < best.g):
                    yield (best := joined(problem, child, other))


def joined(problem: Any, one: Node, other: Node) -> Node:
    """The whole plan through a state that both sides have reached."""
    node, back = (other, one) if one.backward else (one, other)
    while back.parent:
        cost = problem.action_cost(back.state, back.action, back.parent.state)
        node = Node(back.parent.state, node, back.action, node.g + cost, node.depth + 1)
        back = back.parent
    return node


def _check_goals(problem: Any) -> None:
    """It never asks `is_goal`, so `goals` must say the same, also in a subclass."""
    if not replaces(problem, Problem.is_goal):
        return
    goals = dict.fromkeys(problem.goals)
    for state in chain(goals, getattr(problem, "_other_possible_goals", tuple)()):
        if bool(problem.is_goal(state)) != (state in goals):
            raise ValueError(
                f"is_goal and goals disagree about {state!r:.80}. Bidirectional search starts "
                "from `goals`, so that must list every goal, and nothing else"
            )


declare(
    bidirectional,
    code="BI",
    title="Bidirectional search",
    complete="Yes",
    optimal="Yes",
    time="b^(d/2), if all costs are equal",
    memory="The same as its time",
    rules=[
        "Start with a node for the start, and a backward node for each goal.",
        "Take the node with the lowest f = g. A backward node's g is its cost to a goal.",
        "Add a successor, or a backward node's predecessor, only if its state is new from that "
        "side, or its g is lower than before. It then replaces that side's waiting node.",
        "A state that both sides have reached gives a plan. Keep the cheapest.",
        "Stop when the node taken has a g of half that plan's cost, or more.",
    ],
    columns=["g"],
    narration={
        "found": "The two sides meet, in a plan that costs {g}.",
        "drop": "Two halves that each cost {g} or more can't make a cheaper plan, so it stops.",
    },
    finds="cheapest",
    needs=["predecessors", "goals"],
    check=_check_goals,
    example=on_romania("bidirectional(romania()).cost", "418"),
)
