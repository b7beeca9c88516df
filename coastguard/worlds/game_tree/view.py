"""A game tree has no board: the tree is all that there is to see."""

from ...player.drawing.board import Board, board_for
from . import TreeGame


@board_for.register(TreeGame)
class NoBoard(Board):
    shows_positions = False
