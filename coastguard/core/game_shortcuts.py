"""Move ordering, transposition tables and bounds. They save work, and change no value.

Each `with_` function takes a search and gives a quicker one. Put that in the search's own name, as
in `minimax = with_table(minimax, {})`, so that its calls to itself go there too.
An entry is for one depth only: one from a deeper search would change values.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from operator import add, sub
from typing import Any

from .game import Game

Search = Callable[..., Any]


def likeliest_first(game: Game, state: Any) -> list[Any]:
    """The children, best first. The sooner the best is tried, the more can be pruned."""
    children = list(game.children(state))
    promise = partial(game.promise, state)
    return sorted(children, key=promise, reverse=True)


def with_table(search: Search, table: dict[Any, Any]) -> Search:
    """For minimax and expectimax: each position is searched once."""

    def look_up(game: Game, state: Any, depth: float) -> Any:
        position, won = game.position(state, depth)
        if (position, depth) in table:
            return shifted(table[position, depth], add, won)
        value = search(game, state, depth)
        table[position, depth] = shifted(value, sub, won)
        return value

    return look_up


def with_ranges(search: Search, table: dict[Any, Any]) -> Search:
    """The table for alpha-beta. A value outside the window is only a bound, so it holds ranges."""

    def look_up(game: Game, state: Any, depth: float, alpha: float, beta: float) -> Any:
        position, won = game.position(state, depth)
        key, won = (position, depth), won or 0
        low, high = table.get(key, (-inf, inf))
        low, high = low + won, high + won
        if high <= alpha:
            return high
        if low >= beta or low == high:
            return low
        alpha, beta = max(alpha, low), min(beta, high)
        value = search(game, state, depth, alpha, beta)
        low = value if value > alpha else low
        high = value if value < beta else high
        table[key] = low - won, high - won
        return value

    return look_up


def with_rivals(search: Search, table: dict[Any, Any]) -> Search:
    """The table for max^n. Scores from a pruned search serve only one that would be pruned too."""

    def look_up(game: Game, state: Any, depth: float, rival: Any) -> Any:
        position, won = game.position(state, depth)
        is_settled = partial(game.is_settled, state, depth)
        if entry := table.get((position, depth)):
            scores, was_cut = entry
            scores = shifted(scores, add, won)
            if not was_cut or is_settled(scores, rival):
                return scores
        scores = search(game, state, depth, rival)
        was_cut = rival and is_settled(scores, rival)
        was_cut = was_cut and not is_settled(scores, None)
        entry = shifted(scores, sub, won), was_cut
        table[position, depth] = entry
        return scores

    return look_up


def with_bounds(search: Search) -> Search:
    """For alpha-beta: skips a state if the least and the most that it can be worth settle it."""

    def bounded(game: Game, state: Any, depth: float, alpha: float, beta: float) -> Any:
        low, high = game.limits(state, depth)
        if high <= alpha:
            return high
        if low >= beta or low == high:
            return low
        alpha, beta = max(alpha, low), min(beta, high)
        return search(game, state, depth, alpha, beta)

    return bounded


def shifted(value: Any, change: Callable[[Any, Any], Any], won: Any) -> Any:
    """A table holds only what is still to be won, so that more states can share an entry."""
    if not won:
        return value
    return tuple(map(change, value, won)) if isinstance(value, tuple) else change(value, won)
