"""A table with a name in each row, and then numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from . import lettering, theme
from .canvas import Box, Canvas

GAP = 10  # between columns


class Row(NamedTuple):
    cells: Sequence[str]
    marked: bool = False
    colour: str = theme.INK
    hotspot: Any = None


def _row_height(box: Box) -> float:
    """A table that is alone in the picture has larger text."""
    return 24 if box.w > 600 else 17


def rows_that_fit(box: Box) -> int:
    return int(box.h // _row_height(box))


def draw_table(canvas: Canvas, box: Box, rows: Sequence[Row], names: int = 0) -> None:
    """The column numbered `names` has the room that the others leave."""
    height = min(_row_height(box), box.h / len(rows))
    size = max(0.77 * height, canvas.least_size)
    columns = zip(*(row.cells for row in rows), strict=True)
    widths = [max(lettering.width(cell[:40], size) for cell in column) + 1 for column in columns]
    widths = [max(width, 2 * size) for width in widths]
    room = box.w - 6 - GAP * (len(widths) - 1)
    numbers = sum(widths) - widths[names]
    widths[names] = max(room - numbers, min(widths[names], numbers * 0.3))
    for number, row in enumerate(rows):
        strip = Box(box.x, box.y + number * height, box.w, height)
        shade = theme.PANEL if number % 2 else theme.PAPER
        canvas.rect(strip, theme.YELLOW if row.marked else shade)
        if row.hotspot:
            canvas.hotspots.append((strip, row.hotspot))
        for index, cell in enumerate(strip.inset(3, 0).columns(*widths, gap=GAP)):
            align = 0 if index == names else 1
            at = (cell.x + align * cell.w, cell.centre[1])
            canvas.text(at, row.cells[index], size, row.colour, align=align, room=cell.w)
