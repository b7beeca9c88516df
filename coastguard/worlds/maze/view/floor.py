"""The picture of a maze's cells."""

from collections.abc import Collection, Sequence
from itertools import product
from math import ceil

from ....player.drawing import theme
from ....player.drawing.canvas import Box, Canvas
from ....player.drawing.cells import Cells
from .. import Maze
from ..compass import Cell

WALL, FOG, GRID = "#3d4754", "#e2e0f3", "#8792a066"
LARGEST_CELL = 64
# For each thing that the agent can find: its shape and its colour.
LOOKS = {
    "entrance": (theme.SQUARE, theme.BLUE),
    "exit": (theme.HOUSE, theme.GREEN),
    "monster": (theme.DIAMOND, theme.RED),
}
KEY = [*((*look, found) for found, look in LOOKS.items()), (theme.SQUARE, WALL, "wall")]


class Floor(Cells):
    def __init__(self, canvas: Canvas, box: Box, maze: Maze) -> None:
        across, down = 1.8 * canvas.least_size, 1.3 * canvas.least_size  # for the coordinates
        box = Box(box.x + across, box.y + down, box.w - across - 2, box.h - down - 2)
        super().__init__(canvas, box, *maze.shape, LARGEST_CELL)
        self.lettered = self.size >= 1.8 * canvas.least_size
        self.maze, self.cells = maze, list(product(range(self.rows), range(self.columns)))

    def walls(self, among: Collection[Cell] | None = None) -> None:
        walls = [cell for cell in self.maze.cells("#") if among is None or cell in among]
        self.mark(walls, theme.SQUARE, 1, WALL)

    def grid(self) -> None:
        """Lines between the cells, and as many numbers of rows and columns as have room."""
        canvas, box, small = self.canvas, self.box, self.canvas.least_size
        xs = [box.x + n * self.size for n in range(self.columns)]
        ys = [box.y + n * self.size for n in range(self.rows)]
        if self.size > 5:
            canvas.segments([((x, box.y), (x, box.bottom)) for x in xs], GRID, 0.7)
            canvas.segments([((box.x, y), (box.right, y)) for y in ys], GRID, 0.7)
        canvas.rect(box, "none", WALL, 1.5)
        every, half = ceil(1.7 * small / self.size), self.size / 2
        for n, x in list(enumerate(xs))[::every]:
            canvas.text((x + half, box.y - 0.7 * small), str(n), small, theme.MUTED)
        for n, y in list(enumerate(ys))[::every]:
            canvas.text((box.x - 4, y + half), str(n), small, theme.MUTED, align=1)

    def things(self, among: Collection[Cell] | None = None) -> None:
        """The entrance, the exit, the monsters and the names, in all cells or just in some."""
        maze = self.maze
        shown = set(self.cells if among is None else among)
        for symbol, found in (("S", "entrance"), ("E", "exit"), ("M", "monster")):
            shape, colour = LOOKS[found]
            self.mark(shown.intersection(maze.cells(symbol)), shape, 0.8, colour)
        if self.lettered:
            for cell in sorted(shown & {*maze.cells("SEM"), *maze.names}):
                ink = theme.INK if maze[cell] == "." else theme.PAPER
                text, at = maze.names.get(cell, maze[cell]), self.centre(cell)
                self.canvas.text(at, text, 0.38 * self.size, ink, "bold", room=0.85 * self.size)

    def fog(self, seen: Collection[Cell]) -> None:
        self.mark([cell for cell in self.cells if cell not in seen], theme.SQUARE, 1, FOG)

    def trail(self, cells: Sequence[Cell]) -> None:
        self.canvas.line(self.centres(cells), "#d7a9ca", max(1.5, self.size / 8))

    def agent(self, cell: Cell) -> None:
        size = max(0.95 * self.size, 12)
        self.canvas.shape(theme.CIRCLE, self.centre(cell), size, "none", theme.CURRENT, 3)
