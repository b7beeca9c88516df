"""FF: enforced hill-climbing, and a best-first search for when that gets stuck."""

from collections.abc import Callable
from math import inf
from typing import Any

from ..._numbers import positive
from ..catalog import on_romania
from ..parts import Cutoff, Found, Heuristic, Plateau, PriorityQueue, declare, estimator, search
from ..problem import Node, Problem


def climb(problem: Problem, h: Callable[[Any], Any], helpful: bool, patience: float) -> Found:
    """Breadth-first until some state has a lower `h`, then on from there, and never back."""
    frontier = Plateau(problem.root(), h)
    best, reached = h(problem.initial), {problem.initial}
    while frontier and len(reached) <= patience:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        children = problem.expand(node)
        for child in only_helpful(problem, node, children) if helpful else children:
            if h(child.state) < best:
                best, reached = h(child.state), {child.state}
                frontier.clear()
                frontier.push(child)
                break
            if child.state not in reached and h(child.state) < inf:
                reached.add(child.state)
                frontier.push(child)
    return Cutoff.STUCK


def only_helpful(problem: Any, node: Node, children: list[Node]) -> list[Node]:
    if not hasattr(problem, "helpful"):  # it is no planning task, so every action may help
        return children
    actions = set(problem.helpful(node.state))
    return [child for child in children if child.action in actions]


def best_first(problem: Problem, h: Callable[[Any], Any]) -> Found:
    """Lowest h first, over all actions. It skips only dead ends, so it misses no plan."""
    root = problem.root()
    frontier = PriorityQueue(root, lambda g, h: h, h)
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
def enforced_hill_climbing(
    problem: Problem, h: Heuristic | None = None, helpful: bool = True, patience: float = inf
) -> Found:
    """Climb towards a lower `h`. Quick, and may get stuck."""
    return climb(problem, estimator(problem, h), helpful, patience)


@search
def ff(
    problem: Problem, h: Heuristic | None = None, helpful: bool = True, patience: float = 1000
) -> Found:
    """Climb, and if that gets stuck, start again best-first. The plan may not be the shortest."""
    h = estimator(problem, h)
    found = climb(problem, h, helpful, patience)
    return best_first(problem, h) if found is Cutoff.STUCK else found


def _tell_expansion(facts: Any) -> str:
    if facts.pass_number > 1 or not (
        facts.arguments["helpful"] and hasattr(facts.problem, "helpful")
    ):
        return ""
    count = len(facts.problem.helpful(facts.node.state))
    return f"Expand “{facts.name}”: {facts.children}, {count} of them by a helpful action."


def _tell_waiting(facts: Any) -> str:
    if facts.pass_number > 1:
        return ""
    return f"“{facts.name}” has h = {facts.h}, which is not below {facts.best_h}, so it waits."


_SHARED: dict[str, Any] = {
    "columns": ["h"],
    "narration": {
        "start": "The climb starts with h = {h}.",
        "restart": "The climb is stuck. Start again, best-first, and with every action.",
        "commit": "“{name}” brings h down from {best_h} to {h}: commit to it, and forget the rest.",
        "expand": _tell_expansion,
        "add": _tell_waiting,
    },
    "arguments": {
        "helpful": "False to let the climb try every action, not only the helpful ones.",
        "patience": "the climb is stuck after this many states with no fall in h.",
    },
    "check": lambda patience: positive("patience", patience),
}
declare(
    enforced_hill_climbing,
    title="Enforced hill-climbing",
    complete="No",
    optimal="No",
    time="2^facts",
    memory="2^facts",
    example=on_romania("len(enforced_hill_climbing(romania()).plan)", "3"),
    **_SHARED,
)
declare(
    ff,
    title="FF: hill-climbing, and then best-first",
    complete="Yes",
    optimal="No",
    time="2^facts",
    memory="2^facts",
    example=on_romania("len(ff(romania()).plan)", "3"),
    **_SHARED,
)
