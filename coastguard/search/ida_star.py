"""A*'s cheapest plan, in little memory."""

from math import inf
from typing import Any

from .._numbers import whole
from .catalog import on_romania
from .parts import Found, Heuristic, Stack, declare, estimator, is_less, search
from .problem import Problem
from .uninformed import TAKE_NEWEST


def bounded_pass(problem: Problem, h: Any, bound: Any, remember: int) -> tuple[Found, Any]:
    """One depth-first pass. Gives a goal if it finds one, and the lowest f that it dropped."""
    frontier = Stack(problem.root(), False, h, bound=bound)
    lowest, path = inf, [problem.initial]
    best_g: dict[Any, Any] = {}
    while frontier:
        node = frontier.pop()
        if is_less(bound, f := node.g + h(node.state)):
            lowest = min(lowest, f)
            continue
        if problem.is_goal(node.state):
            return node, lowest
        path[node.depth :] = [node.state]
        for child in reversed(problem.expand(node)):
            known = best_g.get(child.state, inf)
            if is_less(child.g, known) and child.state not in path:
                if len(best_g) < remember:
                    best_g[child.state] = child.g
                frontier.push(child)
    return None, lowest


@search
def ida_star(problem: Problem, h: Heuristic | None = None, remember: int = 10_000) -> Found:
    """Depth-first within a rising bound on g + h. With an admissible `h`, finds a cheapest plan."""
    h = estimator(problem, h)
    goal, bound = None, problem.root().g + h(problem.initial)
    while not goal and bound < inf:
        goal, bound = bounded_pass(problem, h, bound, remember)
    return goal


declare(
    ida_star,
    code="IDA",
    title="IDA*",
    complete="Yes",
    optimal="If h is admissible",
    time="A pass like A* for each value of f",
    memory="b × d, if all costs are equal",
    heading="IDA*: f = g + h, within a bound",
    rules=[
        "The first bound is the start's f = g + h. Each later pass starts afresh, with the lowest "
        "f that was dropped in the pass before.",
        TAKE_NEWEST,
        "Add a successor only if it is new in this pass, or its g is lower than before.",
        "When you take a node, drop it if its f is above the bound. If not, test it for the goal.",
    ],
    columns=["g", "h", "f"],
    narration={"drop": "Its f = {f} is above the bound, {bound}, so it is dropped."},
    finds="cheapest",
    arguments={"remember": "the most states whose g it keeps in a pass. The textbook keeps 0."},
    check=lambda remember: whole("remember", remember, least=0),
    example=on_romania("ida_star(romania()).cost", "418"),
)
