"""Games, and the searches that choose a move in them. Knows no world and draws nothing."""

from ...core.game import Game
from .declared import alpha_beta, expectimax, max_n, mcts, minimax
from .playouts import playout_search
from .runner import Decision, game_search

__all__ = [
    "Decision",
    "Game",
    "alpha_beta",
    "expectimax",
    "game_search",
    "max_n",
    "mcts",
    "minimax",
    "playout_search",
]
