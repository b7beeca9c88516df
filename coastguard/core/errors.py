"""Errors that name the usual slips in a problem."""

from collections.abc import Iterable
from typing import Any

from .costs import addable, is_nan, widened


def missing(owner: object, method: str) -> NotImplementedError:
    return NotImplementedError(f"{type(owner).__name__} needs a method {method}")


def no_result(state: Any, action: Any) -> TypeError:
    return TypeError(
        f"result gave None for {action!r:.40} in {state!r:.80}. It must return the new state"
    )


def checked_actions(actions: Iterable[Any] | None, state: Any) -> Iterable[Any]:
    if actions is None:
        raise TypeError(
            f"actions gave None in {state!r:.80}. It must return a list, which may be empty"
        )
    return actions


def checked_cost(cost: Any, zero: Any, state: Any, action: Any) -> Any:
    if isinstance(cost, tuple) and not isinstance(zero, tuple):
        why = f"for costs that are tuples, set zero_cost = {(0,) * len(cost)}"
    elif cost is None or isinstance(cost, str | list) or is_nan(cost):
        why = "a cost must be a number, or a tuple of numbers"
    elif cost < addable(zero):
        why = "costs can't be negative"
    else:
        return widened(cost)
    raise ValueError(f"{action!r:.40} in {state!r:.80} costs {cost!r:.40}; {why}")
