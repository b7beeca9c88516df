"""The picture of an order in which to visit the ships."""

from itertools import pairwise
from typing import Any

import numpy as np

from ....player.drawing import theme
from ....player.drawing.board import Board, board_for
from ....player.drawing.canvas import Box, Canvas
from ....player.drawing.cells import Cells
from .. import Tour
from ..grid import station_between

KEY = [
    (theme.HULL, theme.RED, "visited"),
    (theme.HULL, theme.MUTED, "too late"),
    (theme.HOUSE, theme.GREEN, "station"),
    (theme.CIRCLE, theme.CURRENT, "start"),
]
MOST_NUMBERED = 30  # more ships' numbers would cover the route


@board_for.register(Tour)
class TourBoard(Board):
    """Each leg is a straight arrow, and each ship has its number."""

    def draw_state(self, canvas: Canvas, body: Box, state: Any) -> None:
        grid = self.problem.grid
        pickups, route = list(self.problem._pickups(state)), [grid.boat]
        for pickup in pickups:
            cell = grid.ships[pickup.ship].cell
            route += [station_between(grid, route[-1], cell), cell] if pickup.unload else [cell]
        if pickups:
            route.append(station_between(grid, route[-1], route[-1]))
        body, foot = canvas.above_legend(body, KEY).cut_top(-20)
        canvas.text(foot.centre, f"Order: {' '.join(map(str, state))}", 14, room=foot.w)
        cells = Cells(canvas, body.inset(6), grid.rows, grid.columns, largest=60)
        is_numbered = len(grid.ships) <= MOST_NUMBERED
        size = max(0.8 * cells.size, 1.75 * canvas.least_size if is_numbered else 6)
        canvas.rect(cells.box, theme.SEA)
        points = cells.centres(route)
        canvas.line(points, theme.CURRENT, 2)
        for start, end in pairwise(points):
            if np.hypot(*(end - start)) > 2 * size:  # else the ships would hide it
                canvas.arrowhead(start, start + 0.45 * (end - start), 10, theme.CURRENT)
        canvas.shape(theme.HOUSE, cells.centres(grid.stations), 0.8 * size, theme.GREEN)
        visited = {pickup.ship for pickup in pickups}
        for number, ship in enumerate(grid.ships):
            x, y = cells.centre(ship.cell)
            canvas.shape(theme.HULL, (x, y), size, theme.RED if number in visited else theme.MUTED)
            if is_numbered:
                canvas.text((x, y + 0.03 * size), str(number), 0.45 * size, theme.PAPER, "bold")
        is_shared = grid.boat in (*grid.stations, *(ship.cell for ship in grid.ships))
        start = points[0] - 0.4 * size * is_shared  # at the corner, so that it hides nothing
        canvas.shape(theme.CIRCLE, start, 0.6 * size, theme.CURRENT, theme.PAPER)
