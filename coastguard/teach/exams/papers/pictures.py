"""The picture of a question. It shows nothing of the answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ....player.drawing import lettering, theme
from ....player.drawing.board import Overlay, board_for
from ....player.drawing.canvas import Box, Canvas
from ....worlds.game_tree import TreeGame
from ....worlds.graph.view.board import GraphBoard
from ..game_trees import mover, node_names
from ..question import Question, written

WIDTH, LEVEL_HEIGHT, LETTERS = 670, 58, 12
SHAPES = {"MAX": theme.TRIANGLE, "MIN": theme.TRIANGLE, "chance": theme.CIRCLE}


class Paper(Canvas):
    """Text on paper may be smaller than text on a projector."""

    least_size = LETTERS

    def titled(self, box: Box, title: str, note: str = "") -> Box:
        """A sheet has its own title."""
        return box

    def above_legend(self, box: Box, entries: Sequence[Any], height: float = 18) -> Box:
        """No search is drawn, so its colours need no legend."""
        kept = [each for each in entries if each[-1] not in ("current", "frontier", "explored")]
        return super().above_legend(box, kept, height) if kept else box


class Picture(NamedTuple):
    draw: Callable[[Canvas, Box], object]
    height: float
    width: float = WIDTH

    def alone(self, kind: type[Paper] = Paper) -> Canvas:
        canvas = kind()
        self.draw(canvas, canvas.clear(self.width, self.height))
        return canvas


def picture_of(question: Question) -> Picture:
    problem = question.problem
    if isinstance(problem, TreeGame):
        levels = max(map(len, node_names(problem)))
        return Picture(partial(_draw_tree, problem), LEVEL_HEIGHT * levels + 56)
    board = board_for(problem)
    if not question.uses_h:
        board.show_estimates(lambda state: None)
    draw = partial(board.draw, overlay=Overlay([problem.root()]))
    if isinstance(board, GraphBoard) and board.short_names and len(problem.graph) <= 12:
        return Picture(draw, 280) if question.uses_h else Picture(draw, 215, 540)
    return Picture(draw, 300)


def _draw_tree(game: TreeGame, canvas: Canvas, box: Box) -> None:
    names = node_names(game)
    leaves = sorted(filter(game.is_over, names))  # a state is its actions, so this is left to right
    slot = min(box.w / len(leaves), 80)
    if max(lettering.width(written(game.utility(leaf)), LETTERS) for leaf in leaves) > slot - 3:
        raise ValueError("this tree is too wide for a page; use fewer leaves, or shorter values")
    left = box.centre[0] - slot * (len(leaves) - 1) / 2
    across = {leaf: left + slot * place for place, leaf in enumerate(leaves)}
    inner = [state for state in names if state not in across]
    for state in reversed(inner):
        below = [across[child] for child in game.children(state)]
        across[state] = (below[0] + below[-1]) / 2
    at = {s: np.array([across[s], box.y + 22 + LEVEL_HEIGHT * len(s)]) for s in names}
    canvas.segments([(at[s], at[child]) for s in inner for child in game.children(s)], theme.MUTED)
    for state in inner:
        for action, chance in (game.chances(state) or {}).items():
            place = 0.4 * at[state] + 0.6 * at[state + action]
            canvas.text(place, f"{chance:.3g}", behind=theme.PAPER)
        player = mover(game, state)
        size, down = ((32, -32), -3) if player == "MIN" else ((32, 32), 4 if player == "MAX" else 0)
        canvas.shape(SHAPES.get(player, theme.SQUARE), at[state], size, theme.PAPER, theme.INK)
        canvas.text(at[state] + (0, down), names[state], font="bold")
    for leaf in leaves:
        value = written(game.utility(leaf))
        width = min(slot - 2, max(24, lettering.width(value, LETTERS) + 8))
        canvas.shape(theme.SQUARE, at[leaf], (width, 22), theme.PAPER, theme.INK)
        canvas.text(at[leaf], value)
        canvas.text(at[leaf] + (0, 21), names[leaf], colour=theme.MUTED)
    signs = {"MAX": "△ MAX", "MIN": "▽ MIN", "chance": "○ chance"}
    movers = dict.fromkeys(mover(game, state) for state in inner)
    key = "   ".join(signs[each] for each in movers if each in signs)
    canvas.text((box.x + 2, box.y + 8), key, align=0)
