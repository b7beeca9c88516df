"""Games, and the searches that choose a move in them. Knows no world and draws nothing."""

from .algorithms import alpha_beta, max_n, minimax
from .game import Game
from .runner import Decision

__all__ = ["Decision", "Game", "alpha_beta", "max_n", "minimax"]
