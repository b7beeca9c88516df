"""Searches for problems too large for A*: one bounds the frontier's width, the other the cost."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import inf
from numbers import Number
from operator import attrgetter
from typing import Any

from .._numbers import positive
from .catalog import on_romania
from .costs import is_nan
from .parts import Cutoff, Found, Heuristic, Levels, Stack, declare, estimator, is_less, search
from .problem import Node, Problem


@search
def beam(
    problem: Problem,
    h: Heuristic | None = None,
    width: int = 10,
    level: Callable[[Node], Any] = attrgetter("depth"),
) -> Found:
    """Level by level, keeping only the `width` nodes of lowest g + h. Quick, and may miss."""
    frontier = Levels(problem.root(), estimator(problem, h), level)
    best_g, taken = {problem.initial: problem.zero_cost}, Counter[Any]()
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
                if is_less(child.g, best_g.get(child.state, inf)):
                    best_g[child.state] = child.g
                    frontier.push(child)
    return best


def cheaper(best: Found, goal: Node) -> Node:
    return best if isinstance(best, Node) and best.g <= goal.g else goal


declare(
    beam,
    title="Beam search",
    complete="No",
    optimal="No",
    time="width × b × m",
    memory="width × b × m",
    heading="Beam search, width {width}",
    columns=["g", "h", "f"],
    narration={"drop": "The beam is already full at this level, so it is dropped."},
    arguments={
        "width": "how many nodes to keep at each level.",
        "level": "a function of a node. The default is its depth.",
    },
    check=lambda width: positive("width", width),
    example=on_romania("beam(romania(), width=2).cost", "418"),
)


@search
def branch_and_bound(
    problem: Problem, h: Heuristic | None = None, bound: Any = inf
) -> Iterator[Found]:
    """Depth-first, dropping whatever can't cost less than `bound`, the best plan so far.

    Stopped early, it gives that plan. Left to finish with an admissible `h`, a cheapest one.
    """
    h = estimator(problem, h)
    frontier = Stack(problem.root(), h=h)
    best_g = {problem.initial: problem.zero_cost}
    while frontier:
        node = frontier.pop()
        if node.g + h(node.state) >= bound:
            continue
        if problem.is_goal(node.state):
            bound = node.g
            yield node
            continue
        for child in sorted(problem.expand(node), key=lambda n: n.g + h(n.state))[::-1]:
            if is_less(child.g, best_g.get(child.state, inf)):
                best_g[child.state] = child.g
                frontier.push(child)


def _check_bound(problem: Problem, bound: Any) -> None:
    if not isinstance(bound, Number | tuple | type(problem.zero_cost)) or is_nan(bound):
        raise ValueError(f"bound must be a cost, such as {problem.zero_cost}, not {bound!r:.40}")


def _why_dropped(facts: Any) -> str:
    bound = facts.last_cost or facts.arguments["bound"]
    return f"With f = {facts.f} it can't beat the bound of {bound}, so it is dropped."


declare(
    branch_and_bound,
    title="Branch and bound",
    complete="On finite states",
    optimal="If h is admissible",
    time="b^m",
    memory="b × m",
    columns=["g", "h", "f"],
    narration={"drop": _why_dropped},
    finds="cheapest",
    arguments={"bound": "look only for plans that cost less than this."},
    check=_check_bound,
    example=on_romania("branch_and_bound(romania()).cost", "418"),
)
