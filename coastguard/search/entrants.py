"""Gives teams, policies and strategies names that differ."""

from collections.abc import Callable, Container, Iterable, Mapping
from itertools import islice
from typing import Any


def by_name(
    entrants: Iterable[Any], name_of: Callable[[Any], str], most: int | None = None
) -> dict[str, Any]:
    """The first `most` of a list, a dict, or names in one string. A repeated name gains a mark.

    >>> by_name("swarm, swarm checkout", str, 2)
    {'swarm': 'swarm', "swarm'": 'swarm'}
    """
    if isinstance(entrants, str):
        entrants = entrants.replace(",", " ").split()
    pairs = (
        entrants.items() if isinstance(entrants, Mapping) else ((name_of(e), e) for e in entrants)
    )
    named: dict[str, Any] = {}
    for name, entrant in islice(pairs, most):
        named[unused(str(name), named)] = entrant
    return named


def unused(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "'"
    return name
