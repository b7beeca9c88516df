"""The picture of a maze. A team has a shape as well as a colour: Red is round, and Blue square."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np

from ....player.drawing import theme
from ....player.drawing.canvas import Box, Canvas
from ....player.drawing.cells import Cells
from ..layout import Cell, Layout
from ..rules import Agent, State

NAMES = "Red", "Blue"
COLOURS = theme.RED, theme.BLUE
SHAPES = theme.CIRCLE, theme.SQUARE
GROUNDS = "#fdf3ea", "#edf5fc"
WALL = "#566170"
LARGEST_CELL = 48
KEY = [(theme.CIRCLE, theme.INK, "food"), (theme.STAR, theme.GREEN, "capsule")]


class Arena(Cells):
    """Paints a layout. Its cells are named (x, y), from the bottom left.

    The usual order is `ground`, `shade`, `walls`, `path`, `food`, `ring`, `agents`.
    """

    def __init__(self, canvas: Canvas, box: Box, layout: Layout) -> None:
        super().__init__(canvas, box, layout.height, layout.width, LARGEST_CELL)
        self.layout = layout

    def centres(self, cells: Iterable[Cell]) -> Any:
        steps = np.reshape(list(cells), (-1, 2)) + 0.5
        return steps * (self.size, -self.size) + (self.box.x, self.box.bottom)

    def draw(self, state: State) -> None:
        """Everything that a state holds."""
        self.ground()
        self.walls()
        self.food(state.food, state.capsules)
        self.agents(state.agents)

    def ground(self) -> None:
        half = self.layout.width // 2
        halves = self.box.columns(half, self.layout.width - half, gap=0)
        for box, colour in zip(halves, GROUNDS, strict=True):
            self.canvas.rect(box, colour)
        border = halves[1].x
        self.canvas.line([(border, self.box.y), (border, self.box.bottom)], theme.MUTED, 0.8)

    def walls(self) -> None:
        self.shade(self.layout.walls, WALL)

    def shade(self, cells: Iterable[Cell], colour: str) -> None:
        self.mark(cells, theme.SQUARE, 1, colour)

    def food(self, food: Collection[Cell], capsules: Collection[Cell]) -> None:
        self.mark(food, theme.CIRCLE, 0.34, theme.INK, edge=theme.PAPER, width=0.7)
        self.mark(capsules, theme.STAR, 0.8, theme.GREEN)

    def path(self, cells: Sequence[Cell], colour: str, aside: float = 0) -> None:
        """An arrow. `aside` is the share of a cell by which it keeps clear of other paths."""
        points = self.centres(cells) + aside * self.size
        self.canvas.line(points, colour, max(1.2, self.size / 10))
        if len(points) > 1:
            tip = points[-1] + 0.1 * (points[-1] - points[-2])
            self.canvas.arrowhead(points[-2], tip, 0.4 * self.size, colour)

    def ring(self, cells: Iterable[Cell], colour: str, shape: Any = theme.CIRCLE) -> None:
        """How a goal is marked."""
        self.mark(cells, shape, 0.85, "none", edge=colour, width=max(1, self.size / 13))

    def agents(self, agents: Sequence[Agent | None]) -> None:
        """Those that are seen, each with a tag for the food that it carries."""
        seen = {index: agent for index, agent in enumerate(agents) if agent}
        size = max(self.size, 1.25 * self.canvas.least_size)  # room for its number
        for index, agent in seen.items():
            sharing = [other for other in seen if seen[other].cell == agent.cell]
            aside = 0.75 * (sharing.index(index) - (len(sharing) - 1) / 2)
            x, y = np.add(self.centre(agent.cell), (aside * size, 0))
            draw_piece(self.canvas, (x, y), size, index, bool(agent.scared))
            if agent.carrying and self.size > self.canvas.least_size:
                at, text = (x, y - size / 2 - 8), f"+{agent.carrying}"
                self.canvas.text(at, text, 11, font="bold", behind=theme.YELLOW)


def draw_piece(canvas: Canvas, at: Any, size: float, index: int, scared: bool = False) -> None:
    """An agent with its number. A scared one is hollow."""
    team = index % 2
    fill, ink = (theme.PAPER, COLOURS[team]) if scared else (COLOURS[team], theme.PAPER)
    canvas.shape(SHAPES[team], at, size * (0.88 if team else 1), fill, ink, 1.6 if scared else 0.8)
    canvas.text(at, str(index), 0.64 * size, ink, "bold")
