"""How a problem's states are drawn. Each world registers a board; any other gets the default."""

from . import chase, escape, game_tree, graph, maze_task, planning, route, sea, town  # noqa: F401
from .base import Board, Overlay, amount, board_for, plural, shorten

__all__ = ["Board", "Overlay", "amount", "board_for", "plural", "shorten"]
