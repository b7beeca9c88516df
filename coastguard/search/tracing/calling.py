"""What a call of any kind of search has in common: its limits, and the checks on its arguments."""

import functools
import inspect
from collections.abc import Callable, Iterable
from inspect import BoundArguments, Parameter
from typing import Any

from ..._numbers import is_whole
from ...limits.budget import Budget
from ..catalog import algorithm_of, enter

LIMITS = inspect.signature(Budget).parameters
SHARED = [
    *(limit.replace(kind=Parameter.KEYWORD_ONLY) for limit in LIMITS.values()),
    Parameter("trace", Parameter.KEYWORD_ONLY, default=False, annotation=bool),
]
SEED = Parameter("seed", Parameter.KEYWORD_ONLY, default=0, annotation=int)


def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    return list(inspect.signature(function).parameters.values())


def offer(
    run: Callable[..., Any],
    slide: Callable[..., Any],
    solves: type,
    parameters: Iterable[Parameter],
    returns: type,
) -> None:
    """Make `run` a search with the name of `slide`. It takes `parameters`, and the shared ones."""
    in_order = sorted([*parameters, *SHARED], key=lambda parameter: parameter.kind)
    functools.update_wrapper(run, slide)
    vars(run)["__signature__"] = inspect.Signature(in_order, return_annotation=returns)
    enter(run, solves)


def read_call(
    run: Callable[..., Any], checked: Callable[[Any], Any], args: Any, options: dict[str, Any]
) -> tuple[BoundArguments, Budget, bool]:
    """The search's own arguments, its budget, and whether to keep a trace.

    `checked` is given the first argument, and returns it as a problem or a game, or raises.
    """
    signature = inspect.signature(run)
    try:
        call = signature.bind(*args, **options)
    except TypeError as error:
        names = ", ".join(signature.parameters)
        raise TypeError(f"{error}: {run.__name__} takes {names}") from None
    call.apply_defaults()
    given, first = call.arguments, next(iter(call.arguments))
    given[first] = checked(given[first])
    if declared := algorithm_of(run):
        declared.refuse_bad(given[first], given)
    budget, trace = Budget(*map(given.pop, LIMITS)), given.pop("trace")
    for name, value in given.items():
        if _is_count(signature.parameters[name]) and is_whole(value):
            given[name] = int(value)  # a count may come as 1e4, which `range` refuses
    return call, budget, trace


def _is_count(parameter: Parameter) -> bool:
    if parameter.annotation is Parameter.empty:
        return type(parameter.default) is int
    return parameter.annotation in (int, "int")
