"""What the pictures of seas and mazes share."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...search import Node
from .board import Board
from .canvas import Box, Canvas

Cell = tuple[int, int]


class Cells:
    """Square cells, named (row, column), as large as fit in a box. Later marks lie on top."""

    def __init__(self, canvas: Canvas, box: Box, rows: int, columns: int, largest: float) -> None:
        self.canvas, self.rows, self.columns = canvas, rows, columns
        self.size = size = min(box.w / columns, box.h / rows, largest)
        self.box = box.inset((box.w - size * columns) / 2, (box.h - size * rows) / 2)

    def centres(self, cells: Iterable[Cell]) -> Any:
        across_and_down = np.reshape(list(cells), (-1, 2))[:, ::-1]
        return (across_and_down + 0.5) * self.size + self.box[:2]

    def centre(self, cell: Cell) -> Any:
        return self.centres([cell])[0]

    def at(self, x: float, y: float) -> Cell | None:
        row, column = int((y - self.box.y) // self.size), int((x - self.box.x) // self.size)
        return (row, column) if 0 <= row < self.rows and 0 <= column < self.columns else None

    def mark(
        self, cells: Iterable[Cell], shape: Any, share: float, fill: str, **outline: Any
    ) -> None:
        """Stamp a shape that is `share` of a cell across."""
        self.canvas.shape(shape, self.centres(cells), share * self.size, fill, **outline)

    def make_clickable(self) -> None:
        (x, y), size = self.box[:2], self.size
        self.canvas.hotspots += [
            (Box(x + size * column, y + size * row, size, size), ("cell", (row, column)))
            for row in range(self.rows)
            for column in range(self.columns)
        ]


class CellBoard(Board):
    """For a problem whose states are cells, and whose actions are directions."""

    def place(self, state: Cell) -> Cell:
        return state

    def name(self, node: Node) -> str:
        cell = self.tag(node)
        if node.backward:  # its action starts at this cell
            return f"{node.action} from {cell}" if node.parent else f"goal at {cell}"
        return f"{node.action} to {cell}" if node.parent else f"start at {cell}"

    def tag(self, node: Node) -> str:
        return "{},{}".format(*node.state)
