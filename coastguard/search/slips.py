"""Errors that name the usual slips in a student's problem."""

import inspect
from collections.abc import Callable
from typing import Any

AIMA_METHODS = ("path_cost", "step_cost")
STYLES = {
    "Berkeley": ("getStartState", "isGoalState", "getSuccessors"),
    "aima": ("goal_test", "path_cost", "actions", "result"),
    "game": ("terminal_test", "utility", "to_move", "actions", "result"),
}
PLAIN = {str, int, float, bool, type(None)}


def replaces(owner: object, method: Callable[..., Any]) -> bool:
    """Whether `owner` has its own in place of `method`, such as `Problem.h`."""
    return getattr(getattr(owner, method.__name__), "__func__", None) is not method


def style_of(thing: object) -> str | None:
    """Whose interface it has, if it is one that `adapt` takes."""
    return next(
        (style for style, needs in STYLES.items() if all(hasattr(thing, n) for n in needs)), None
    )


def check_not_foreign(thing: object) -> None:
    if style := style_of(thing):
        whose = "Berkeley's Pacman projects" if style == "Berkeley" else "aima-python"
        name = thing.__name__ if isinstance(thing, type) else type(thing).__name__
        raise TypeError(f"{name} is written for {whose}. Pass cg.adapt(it) in its place")


def check_cost_method(problem: object) -> None:
    """aima-python gives costs by other names, which would be ignored without a word."""
    for kind in type(problem).__mro__:
        if {"action_cost", "successors", "moves_from", "expand"} & vars(kind).keys():
            return
        for name in vars(kind).keys() & AIMA_METHODS:
            method = getattr(problem, name)
            if callable(method) and len(inspect.signature(method).parameters) > 1:
                raise TypeError(
                    f"{kind.__name__} has {name}, which coastguard never calls. Write "
                    "action_cost(self, state, action, result), for the cost of one action"
                )


def check_hashable(state: Any) -> None:
    try:
        hash(state)
    except TypeError:
        raise TypeError(
            f"the state {state!r:.80} can't be hashed. Use a tuple in place of each list, a "
            "frozenset in place of each set or dict, and @dataclass(frozen=True) for a class"
        ) from None


class Snapshot:
    """How a state is now, so that a method that changes it can be caught.

    `summary` is `hash`, or else `repr` for the states of a game, which need no hash.
    """

    def __init__(self, state: Any, summary: Callable[[Any], Any] = hash) -> None:
        self.state, self.summary, self.before = state, summary, summary(state)
        is_covered = summary is hash and self.before != object.__hash__(state)  # by its own hash
        self.members = {} if is_covered else _members(state)

    def check(self, method: str, made: Any) -> None:
        if self._has_changed(made):
            raise ValueError(
                f"{method} changed (mutated) the state that it was given, which is now "
                f"{self.state!r:.80}. Copy the state and each list in it, change the copy, and "
                "return that"
            )

    def _has_changed(self, made: Any) -> bool:
        """A state may keep a cache or a count of its own, so not every change is a slip."""
        now = _members(self.state) if self.members else {}
        changes = [
            (old, now.get(name)) for name, old in self.members.items() if old != now.get(name)
        ]
        if changes and all(old is None for old, _ in changes):  # a cache has been filled
            return False
        if self.summary(self.state) != self.before or (changes and made is self.state):
            return True
        return any(_is_overwritten(old, new) for old, new in changes)


def _is_overwritten(old: Any, new: Any) -> bool:
    """Whether a container has not only grown, as a cache does."""
    return isinstance(old, list | bytes) and type(new) is type(old) and new[: len(old)] != old


def _members(state: Any) -> dict[str, Any]:
    names = [*getattr(state, "__dict__", ()), *getattr(state, "__slots__", ())]
    return {name: _copied(getattr(state, name)) for name in names if hasattr(state, name)}


def _copied(value: Any) -> Any:
    """Containers are copied. It never looks inside another object, which may be a whole map."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return list(value) if set(map(type, value)) <= PLAIN else list(map(_copied, value))
    if isinstance(value, set):
        return set(value)
    if hasattr(value, "tobytes"):  # an array of NumPy's
        return value.tobytes()
    return value if type(value) in PLAIN else id(value)


def is_frozen(state: Any) -> bool:
    if isinstance(state, tuple | frozenset):
        return all(map(is_frozen, state))
    return isinstance(state, str | int | float | None)


def check_comparable(problem: Any, expanded: list[Any]) -> None:
    """Without `__eq__` every state looks new, so a search never stops repeating itself."""
    first_of_kind: dict[Any, Any] = {}
    for state in expanded:
        # Two objects may look alike and still be two places, if the problem reuses them.
        is_twin = first_of_kind.setdefault(_contents(state), state) != state
        if is_twin and gives_unequal_states(problem, state):
            raise TypeError(
                f"two states like {state!r:.80} hold the same values but are not equal, so the "
                "search keeps repeating itself. Give their class __eq__ and __hash__, or make "
                "it a @dataclass(frozen=True)"
            )


def gives_unequal_states(problem: Any, state: Any) -> bool:
    once, again = ([move[1] for move in problem.successors(state)] for _ in range(2))
    return once != again


def _contents(state: Any) -> Any:
    if type(state) in PLAIN:
        return state
    if isinstance(state, tuple):
        return tuple(map(_contents, state))
    if isinstance(state, frozenset):
        return frozenset(map(_contents, state))
    if inspect.getattr_static(state, "__eq__") is vars(object)["__eq__"] and not callable(state):
        return type(state), repr(state.__getstate__())
    return state
