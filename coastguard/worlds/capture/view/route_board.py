"""A search for a route, drawn on the maze as its agent saw it."""

from ....player.drawing import theme
from ....player.drawing.board import Board, Overlay, board_for
from ....player.drawing.canvas import Box, Canvas
from ....player.drawing.cells import CellBoard
from .. import Route
from ..layout import manhattan
from ..teams.astar import DANGER_RADIUS
from .arena import Arena

KEY = [*theme.SEARCH_KEY, (theme.RING, theme.GREEN, "goal")]


class RouteBoard(CellBoard):
    def __init__(self, route: Route) -> None:
        super().__init__(route)
        cells = route.view.layout.moves
        self.goals = [cell for cell in cells if route.is_goal(cell)]
        self.avoided = [
            cell
            for cell in cells
            if any(manhattan(cell, ghost) <= DANGER_RADIUS for ghost in route.avoid)
        ]

    def draw(self, canvas: Canvas, box: Box, overlay: Overlay) -> None:
        view = self.problem.view
        if not overlay.brief:
            note = f"{len(overlay.explored):,} explored"
            key = [*KEY, (theme.SQUARE, theme.DANGER, "shunned")] if self.avoided else KEY
            box = canvas.titled(box, f"As agent {view.index} sees it", note)
            box = canvas.above_legend(box, key, 16)
        arena = Arena(canvas, box, view.layout)
        arena.ground()
        arena.shade(self.avoided, theme.DANGER)
        arena.mark(overlay.explored, theme.SQUARE, 0.8, theme.EXPLORED)
        arena.walls()
        arena.mark(overlay.frontier, theme.DIAMOND, 0.75, theme.FRONTIER)
        arena.food(view.state.food, view.state.capsules)
        arena.ring(self.goals, theme.GREEN)
        arena.path(overlay.states, theme.CURRENT)
        arena.agents(view.state.agents)


@board_for.register
def _(problem: Route) -> Board:
    on_cells = problem.initial in problem.view.layout.moves  # a subclass may have richer states
    return RouteBoard(problem) if on_cells else Board(problem)
