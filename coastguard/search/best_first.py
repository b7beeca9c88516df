"""Uniform-cost, greedy and A*: one loop, and three ways to say which node is best."""

from collections.abc import Callable
from typing import Any

from .._numbers import number
from .catalog import RepeatRule, on_romania
from .parts import Found, Heuristic, PriorityQueue, declare, estimator, is_less, search
from .problem import Problem
from .uninformed import TEST_WHEN_TAKEN

ADD_IF_CHEAPER = RepeatRule(
    "Add a successor only if its state is new, or its g is lower than ever before. "
    "It then replaces any waiting node for that state, and is added even if the state was expanded."
)


def best_first(
    problem: Problem, f: Callable[..., Any], h: Callable[..., Any], graph: bool, ties: str
) -> Found:
    """Lowest f(g, h) first. A cheaper way to a state is always taken up, even after expansion."""
    root = problem.root()
    frontier = PriorityQueue(root, f, h, graph, ties)
    best_g = {root.state: root.g} if graph else {}
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        for child in problem.expand(node):
            known = best_g.get(child.state)
            if known is None or is_less(child.g, known):
                if graph:
                    best_g[child.state] = child.g
                frontier.push(child)
    return None


@search
def uniform_cost(problem: Problem, graph: bool = True, ties: str = "shallowest") -> Found:
    """Cheapest so far first. Finds a cheapest plan."""
    zero = problem.zero_cost
    return best_first(problem, lambda g, h: g, lambda state: zero, graph, ties)


declare(
    uniform_cost,
    code="UC",
    title="Uniform-cost search",
    complete="Yes",
    optimal="Yes",
    time="b^(1 + C*/ε)",
    memory="b^(1 + C*/ε)",
    heading="Uniform-cost search: f = g",
    rules=["Take the node with the lowest f = g.", ADD_IF_CHEAPER, TEST_WHEN_TAKEN],
    columns=["g"],
    order="g",
    finds="cheapest",
    example=on_romania("uniform_cost(romania()).cost", "418"),
)


@search
def greedy(
    problem: Problem, h: Heuristic | None = None, graph: bool = True, ties: str = "nearest"
) -> Found:
    """Nearest to a goal first, going by `h`. Often quick, and promises nothing about cost."""
    h = estimator(problem, h)
    return best_first(problem, lambda g, h: h, h, graph, ties)


declare(
    greedy,
    code="GR",
    title="Greedy search",
    complete="As a graph search, on finite states",
    optimal="No",
    time="b^m",
    memory="b^m",
    heading="Greedy search: f = h",
    rules=["Take the node with the lowest f = h.", ADD_IF_CHEAPER, TEST_WHEN_TAKEN],
    columns=["g", "h"],
    order="h",
    example=on_romania("greedy(romania()).cost", "450"),
)


@search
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


def _astar_heading(given: Any) -> str:
    if given.weight == 1:
        return "A*: f = g + h"
    return f"Weighted A*: f = g + {float(given.weight):g} × h"


declare(
    astar,
    code="AS",
    title="A* search",
    complete="Yes",
    optimal="If h is admissible",
    time="As uniform-cost, which is b^d if all costs are equal; far less with a good h",
    memory="The same as its time",
    heading=_astar_heading,
    rules=["Take the node with the lowest f = g + h.", ADD_IF_CHEAPER, TEST_WHEN_TAKEN],
    columns=["g", "h", "f"],
    order="g + h",
    finds="cheapest",
    arguments={"weight": "how much h counts. A plan costs at most this many times the cheapest."},
    check=lambda weight: number("weight", weight, least=0),
    example=on_romania("astar(romania()).cost", "418"),
)
