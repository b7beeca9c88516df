"""Minimax, alpha-beta, max^n and expectimax. Each calls itself for a value."""

from functools import partial
from math import inf
from typing import Any

from .game import Game


def minimax(game: Game, state: Any, depth: float) -> Any:
    """The value of a state, if both players play their best for the next `depth` plies."""
    if game.is_over(state):
        return game.utility(state)
    if depth == 0:
        return game.estimate(state)
    values = []
    for child in game.children(state):
        values.append(minimax(game, child, depth - 1))
    choose = max if game.maximises(state) else min
    return choose(values)


def alpha_beta(game: Game, state: Any, depth: float, alpha: float, beta: float) -> Any:
    """Minimax that skips what can't matter: MAX can already get `alpha`, and MIN `beta`."""
    if game.is_over(state):
        return game.utility(state)
    if depth == 0:
        return game.estimate(state)
    maximises = game.maximises(state)
    best = -inf if maximises else inf
    for child in game.children(state):
        v = alpha_beta(game, child, depth - 1, alpha, beta)
        if maximises:
            best, alpha = max(best, v), max(alpha, v)
        else:
            best, beta = min(best, v), min(beta, v)
        if alpha >= beta:
            break
    return best


def max_n(game: Game, state: Any, depth: float, rival: Any) -> Any:
    """The scores of all players, if each takes what it prefers. `rival` is the parent's best."""
    if game.is_over(state):
        return game.utility(state)
    if depth == 0:
        return game.estimate(state)
    best, rank = None, partial(game.preference, state)
    for child in game.children(state):
        scores = max_n(game, child, depth - 1, best)
        if best is None or rank(scores) > rank(best):
            best = scores
            if game.is_settled(state, depth, best, rival):
                break
    return best


def expectimax(game: Game, state: Any, depth: float) -> Any:
    """Minimax with chance: where nobody chooses, a state is worth the mean of its outcomes."""
    if game.is_over(state):
        return game.utility(state)
    if depth == 0:
        return game.estimate(state)
    if chances := game.chances(state):
        mean = 0
        for outcome, p in chances.items():
            child = game.result(state, outcome)
            mean += p * expectimax(game, child, depth - 1)
        return mean
    values = []
    for child in game.children(state):
        values.append(expectimax(game, child, depth - 1))
    choose = max if game.maximises(state) else min
    return choose(values)
