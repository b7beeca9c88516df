"""The forms in which a heuristic may be given."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from ..core.costs import addable, is_nan, widened
from ..core.problem import Cost, Problem

Heuristic = Callable[..., Cost] | Mapping[Any, Cost]


def estimator(problem: Problem, h: Heuristic | None) -> Callable[[Any], Cost]:
    """A function from a state to a cost, whose answers are checked.

    problem: the problem that the states belong to.
    h: `h(state)`, `h(state, problem)`, a dict (0 where it has no entry), or None for `problem.h`.

    >>> estimator(Problem(), {"A": 3})("A")
    3
    """
    problem = getattr(problem, "__wrapped__", problem)  # a heuristic's own work is not watched
    zero = addable(problem.zero_cost)
    if h is None and not (callable(problem.h) or hasattr(problem.h, "keys")):
        raise TypeError(
            f"{type(problem).__name__} sets self.h = {problem.h!r:.40}, which hides the heuristic, "
            "the method h(state). Give that value another name"
        )
    function = of_a_state(problem.h if h is None else h, problem, zero)

    def estimate(state: Any) -> Cost:
        value = function(state)
        if type(value) is int or (type(value) is float and value == value):
            return value
        value = widened(value)
        try:
            as_cost = zero + value
            if not is_nan(value):  # NaN would silently scramble the frontier
                return as_cost if isinstance(value, tuple) else value
        except (TypeError, ValueError):
            pass
        raise TypeError(f"the heuristic gave {value!r} for {state}; return a cost, like {zero}")

    return estimate


def of_a_state(h: Any, problem: Any, zero: Cost = 0) -> Callable[[Any], Any]:
    if callable(h):
        if hasattr(problem, "_heuristic_from") and h != problem.h:  # the problem was adapted
            return problem._heuristic_from(h, wants_problem(h))
        return (lambda state: h(state, problem)) if wants_problem(h) else h
    if hasattr(h, "keys"):
        return lambda state: h.get(state, zero)
    raise TypeError(f"h must be a function of a state, or a dict of estimates, not {h!r:.40}")


def wants_problem(h: Callable[..., Any]) -> bool:
    """Whether it needs a second argument, or offers to take the problem as its second."""
    try:
        signature = inspect.signature(h)
        signature.bind("state")
    except TypeError:
        return True
    except ValueError:  # some built-ins, such as a dict's __getitem__, have no signature
        return False
    second = list(signature.parameters.values())[1:2]
    return any(
        each.name in ("problem", "game")
        and each.kind is not each.KEYWORD_ONLY
        and each.default is None
        for each in second
    )
