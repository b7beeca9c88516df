"""Errors that name the usual slips in a student's problem for local search."""

import inspect
from functools import singledispatch
from math import inf
from numbers import Integral
from typing import Any

from ..._numbers import is_number
from ...core.local_problem import LocalProblem
from ...core.problem import Problem
from ..slips import replaces

METHODS = {
    "random_state": ["rng"],
    "neighbours": ["state"],
    "value": ["state"],
    "is_goal": ["state"],
    "random_neighbour": ["state", "rng"],
    "crossover": ["mother", "father", "rng"],
}
# These two are optional, so under another book's name they would be ignored with no error.
OTHER_NAMES: dict[str, Any] = {
    "goal_test": LocalProblem.is_goal,
    "random_neighbor": LocalProblem.random_neighbour,
}


@singledispatch
def as_local_problem(given: Any) -> LocalProblem:
    """A problem, from whatever may stand for one. A world may register its maps."""
    name = type(given).__name__
    if isinstance(given, Problem):
        raise TypeError(
            f"{name} is a Problem, whose answer is a path. Local search looks only for a good "
            "state: call it, or cg.stepper, with a grid string, or with a LocalProblem that has "
            "random_state, neighbours and value"
        )
    if isinstance(given, type):
        raise TypeError(f"{given.__name__} is a class. Make a problem from it: {given.__name__}()")
    if not isinstance(given, LocalProblem):
        raise TypeError(f"expected a grid string, or a subclass of LocalProblem, not {given!r:.60}")
    for method, arguments in METHODS.items():
        try:
            inspect.signature(getattr(given, method)).bind(*arguments)
        except TypeError:
            wanted = f"{method}(self, {', '.join(arguments)})"
            raise TypeError(f"in {name}, {method} must be a method {wanted}") from None
    for other, ours in OTHER_NAMES.items():
        if hasattr(given, other) and not replaces(given, ours):
            raise TypeError(f"{name} has {other}, which is never called. Name it {ours.__name__}")
    return given


def checked_value(problem: LocalProblem, state: Any, maker: str) -> Any:
    try:
        value = problem.value(state)
    except Exception as error:  # the slip may be in the method that made the state
        error.add_note(f"value was given {state!r:.80}, which came from {maker}.")
        raise
    if not is_number(value) or abs(value) == inf:
        hint = ". For a state that breaks a rule, subtract a penalty" if is_number(value) else ""
        raise ValueError(
            f"value gave {value!r:.40} for {state!r:.80}. It must return a finite number{hint}"
        )
    # With NumPy's unsigned numbers, 3 - 5 would be a large gain.
    return int(value) if isinstance(value, Integral) else value
