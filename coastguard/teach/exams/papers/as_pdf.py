"""Pages as a PDF. It is drawn by matplotlib, so it needs no LaTeX."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ....player.drawing import theme
from ....player.drawing.canvas import Box
from ....player.drawing.style import text_as_text
from .fonts import Printed
from .layout import Blanks, Block, Rules, Sheet, Table
from .paging import BLANKS, GAP, HEIGHT, INDENT, LINE, SIZES, TITLE, cells, lines, title_lines
from .pictures import WIDTH, Picture

POINTS_TO_A_PIXEL = 0.75


def document(pages: Iterable[Sheet], size: str) -> bytes:
    file, pen = io.BytesIO(), Pen(size)
    with pdf_pages(file) as pdf:
        for page in pages:
            pen.write_page(page)
            pen.canvas.add_page_to(pdf)
    return file.getvalue()


@contextmanager
def pdf_pages(file: io.BytesIO) -> Iterator[Any]:
    from matplotlib.backends.backend_pdf import PdfPages  # slow to load, and rarely needed

    with text_as_text(), PdfPages(file, metadata={"CreationDate": None}) as pdf:
        yield pdf


class Pen:
    """Goes down a page."""

    def __init__(self, size: str) -> None:
        self.size, self.canvas = SIZES[size], Printed()
        self.left = self.y = 0.0

    def write_page(self, page: Sheet) -> None:
        paper = self.canvas.clear(*self.size, zoom=POINTS_TO_A_PIXEL)
        self.left, self.y = (paper.w - WIDTH) / 2, (paper.h - HEIGHT) / 2
        self._paragraph(page.header)
        y = self._take(2 * GAP) + 3
        self.canvas.line([(self.left, y), (self.left + WIDTH, y)], theme.MUTED, 0.7)
        for line in title_lines(page.title):
            self.canvas.text((self.left, self._take(TITLE) + 11), line, 17, font="bold", align=0)
        for block in page.blocks:
            self._write(block)
            self.y += GAP

    def _take(self, height: float) -> float:
        """Use up this height of the page, and return where it starts."""
        self.y += height
        return self.y - height

    def _write(self, block: Block) -> None:
        match block:
            case Picture():
                left, top = self.left + (WIDTH - block.width) / 2, self._take(block.height)
                block.draw(self.canvas, Box(left, top, block.width, block.height))
            case Rules():
                for rule in block.items:
                    self._paragraph(rule, bullet="•")
            case Table():
                self._row(block, block.columns, "bold")
                for row in block.rows or [[""] * len(block.columns)]:
                    self._row(block, row, "plain")
            case Blanks():
                y, width = self._take(BLANKS) + 20, WIDTH / len(block.labels)
                for place, label in enumerate(block.labels):
                    word = self.canvas.text((self.left + place * width, y), f"{label}:", align=0)
                    self.canvas.line([(word.right + 6, y + 6), (word.x + width - 12, y + 6)])
            case _:
                self._paragraph(block)

    def _paragraph(self, text: str, bullet: str = "") -> None:
        indent = INDENT if bullet else 0
        for number, line in enumerate(lines(text, WIDTH - indent)):
            y = self._take(LINE) + LINE / 2
            self.canvas.text((self.left, y), "" if number else bullet, align=0)
            self.canvas.text((self.left + indent, y), line, align=0, room=WIDTH - indent)

    def _row(self, table: Table, row: Sequence[str], font: str) -> None:
        texts, height = cells(table, row, font)
        top = self._take(height)
        columns = Box(self.left, top, WIDTH, height).columns(*table.shares, gap=0)
        for text, column in zip(texts, columns, strict=True):
            self.canvas.rect(column, edge=theme.MUTED, width=0.7)
            for number, line in enumerate(text):
                y = top + height / 2 + LINE * (number - (len(text) - 1) / 2)
                self.canvas.text((column.x + GAP, y), line, font=font, align=0)
