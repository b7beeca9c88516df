"""The order of states that `ties="alphabetical"` means."""

from dataclasses import astuple, is_dataclass
from numbers import Real
from typing import Any
from unicodedata import normalize


def alphabetical(state: Any) -> tuple[Any, ...]:
    """A key to sort by. 9 comes before 10, "a" before "B", and a tuple goes part by part.

    >>> sorted(["Zerind", "Évora", "arad", 10, 9], key=alphabetical)
    [9, 10, 'arad', 'Évora', 'Zerind']
    """
    if isinstance(state, Real) and state == state:
        return 0, state
    if is_dataclass(state) and not isinstance(state, type):
        state = astuple(state)
    if isinstance(state, tuple):
        return 2, [alphabetical(part) for part in state]
    if isinstance(state, frozenset):  # the order in which it prints depends on the hash seed
        return 2, sorted(alphabetical(part) for part in state)
    return 1, normalize("NFD", str(state)).casefold()
