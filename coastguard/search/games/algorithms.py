"""Minimax, alpha-beta and max^n. Each call of itself goes by way of a watcher (see runner.py)."""

from functools import partial
from math import inf
from typing import Any

from .game import Game
from .runner import game_search
from .watchers import ExactWatcher, RivalWatcher, WindowWatcher


@game_search(ExactWatcher)
def minimax(game: Game, state: Any, depth: float) -> Any:
    """The value of a state, if both players play their best for the next `depth` plies."""
    if game.is_over(state):
        return game.utility(state)
    if depth == 0:
        return game.estimate(state)
    values = []
    for child in game.children(state):
        values.append(minimax(game, child, depth - 1))
    return max(values) if game.maximises(state) else min(values)


@game_search(WindowWatcher)
def alpha_beta(game: Game, state: Any, depth: float, alpha: float, beta: float) -> Any:
    """Minimax that skips what can't matter: MAX can already get `alpha`, and MIN `beta`."""
    if game.is_over(state):
        return game.utility(state)
    if depth == 0:
        return game.estimate(state)
    maximises = game.maximises(state)
    best = -inf if maximises else inf
    for child in game.children(state):
        value = alpha_beta(game, child, depth - 1, alpha, beta)
        if maximises:
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        if alpha >= beta:
            break
    return best


@game_search(RivalWatcher)
def max_n(game: Game, state: Any, depth: float, rival: Any) -> Any:
    """The scores of all players, if each takes what it prefers. `rival` is the parent's best."""
    if game.is_over(state):
        return game.utility(state)
    if depth == 0:
        return game.estimate(state)
    best, liking = None, partial(game.preference, state)
    for child in game.children(state):
        scores = max_n(game, child, depth - 1, best)
        if best is None or liking(scores) > liking(best):
            best = scores
            if game.is_settled(state, depth, best, rival):
                break
    return best
