"""An offline search, drawn on the maze that it has the map of."""

from ....player.drawing import theme
from ....player.drawing.board import Overlay, board_for
from ....player.drawing.canvas import Box, Canvas
from ....player.drawing.cells import CellBoard
from .. import Escape
from .floor import KEY, Floor

SEARCH_KEY = [
    (theme.CIRCLE, theme.FRONTIER, "frontier"),
    (theme.SQUARE, theme.EXPLORED, "explored"),
]


@board_for.register(Escape)
class EscapeBoard(CellBoard):
    def draw(self, canvas: Canvas, box: Box, overlay: Overlay) -> None:
        path = overlay.states
        if not overlay.brief:
            key = KEY + SEARCH_KEY if overlay.frontier or overlay.explored else KEY
            box = canvas.titled(box, "The map", f"g = {overlay.path[-1].g}")
            box = canvas.above_legend(box, key)
        floor = Floor(canvas, box, self.problem.maze)
        floor.mark(overlay.explored, theme.SQUARE, 1, theme.EXPLORED)
        floor.walls()
        floor.grid()
        floor.mark(overlay.frontier, theme.CIRCLE, 0.7, theme.FRONTIER)
        floor.trail(path)
        floor.things()
        floor.agent(path[-1])
