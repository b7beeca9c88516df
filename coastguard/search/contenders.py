"""Turns the ways that users name strategies into searches."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from . import Problem, astar
from .catalog import algorithm_of
from .entrants import by_name, unused
from .estimates import Heuristic
from .own.runner import OwnSearch
from .profiles import profile_of
from .tracing.runner import Search

Strategies = str | Iterable[str | Search] | Mapping[str, str | Search] | None


def as_search(problem: Problem, strategy: str | Search) -> Search:
    if callable(strategy):
        return strategy if algorithm_of(strategy) else OwnSearch(strategy)
    return profile_of(problem).search_named(strategy)


def name_of(thing: Any) -> str:
    if isinstance(thing, str):
        return thing.strip().upper()
    if isinstance(thing, partial):
        options = (getattr(v, "__name__", f"{k}={v}") for k, v in thing.keywords.items())
        return f"{name_of(thing.func)}({', '.join(options)})"
    return str(getattr(thing, "__name__", type(thing).__name__))


def listed_heuristics(heuristics: Any) -> list[Heuristic]:
    """One heuristic, or several. A dict is one: a table of estimates."""
    several = isinstance(heuristics, Iterable) and not (_is_table(heuristics) and heuristics)
    listed = list(heuristics) if several else [heuristics]
    if not all(callable(h) or _is_table(h) for h in listed):
        raise TypeError(
            f"heuristics is a list of functions or dicts of estimates, not {heuristics!r:.40}"
        )
    return listed


def _is_table(h: Any) -> bool:
    return isinstance(h, Mapping) and not any(map(callable, h.values()))


def contenders(
    problem: Problem, strategies: Strategies, heuristics: Iterable[Heuristic] = ()
) -> dict[str, Search]:
    """The strategies by name, then A* with each heuristic. With neither, all the usual ones."""
    heuristics = listed_heuristics(heuristics)
    if strategies is None:
        strategies = [] if heuristics else profile_of(problem).compared
    named = by_name(strategies if isinstance(strategies, Iterable) else [strategies], name_of)
    for h in heuristics:
        named[unused(f"A* {name_of(h)}", named)] = partial(astar, h=h)
    if not named:
        raise ValueError("give at least one strategy or heuristic")
    return {name: as_search(problem, strategy) for name, strategy in named.items()}
