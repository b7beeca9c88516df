"""Lets a state that holds a list, a dict or a set go in a table."""

from typing import Any


class Held:
    """It is equal to another whose `value` has the same contents, and it reads as that value."""

    def __init__(self, value: Any) -> None:
        self.value, self._contents = value, _frozen(value)
        self._hash = hash(self._contents)

    def require_unchanged(self, by: str) -> None:
        if _frozen(self.value) != self._contents:
            raise ValueError(
                f"{by} changed (mutated) the state that it was given, which is now "
                f"{self.value!r:.80}. Change a copy of it"
            )

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self._contents == other._contents

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> Any:
        return type(self), (self.value,)  # another process may hash it differently

    def __getattr__(self, name: str) -> Any:
        return getattr(self.value, name)

    def __getitem__(self, place: Any) -> Any:
        return self.value[place]

    def __repr__(self) -> str:
        return repr(self.value)


def held(state: Any) -> Any:
    try:
        hash(state)
    except TypeError:
        return Held(state)
    return state


def theirs(state: Any) -> Any:
    return state.value if isinstance(state, Held) else state


def _frozen(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return frozenset((key, _frozen(each)) for key, each in value.items())
    if isinstance(value, set):
        return frozenset(value)
    if type(value).__hash__ is None:  # an array, or an object that has __eq__ alone
        return _frozen(value.tolist() if hasattr(value, "tolist") else vars(value))
    return value
