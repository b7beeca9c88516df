"""Sheets as a PDF of A4 pages. It is drawn by matplotlib, so it needs no LaTeX."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from unicodedata import bidirectional

import matplotlib
from matplotlib.font_manager import findfont, get_font

from ....player.drawing import lettering, theme
from ....player.drawing.canvas import Box
from ....player.drawing.outlines import FONTS
from ....player.drawing.style import text_as_text
from .layout import Blanks, Block, Rules, Sheet, Table
from .pictures import LETTERS, WIDTH, Paper, Picture

A4, POINTS_TO_A_PIXEL = (595.28, 841.89), 0.75
LEFT, TOP, BOTTOM = 62, 48, 1075
LINE, GAP, LINE_TO_WRITE_ON = 15.5, 5, 24.5


def document(sheets: Iterable[Sheet]) -> bytes:
    file = io.BytesIO()
    with pdf_pages(file) as pdf:
        pen = Pen(pdf)
        for sheet in sheets:
            pen.write_sheet(sheet)
    return file.getvalue()


@contextmanager
def pdf_pages(file: io.BytesIO) -> Iterator[Any]:
    from matplotlib.backends.backend_pdf import PdfPages  # slow to load, and rarely needed

    with text_as_text(), PdfPages(file, metadata={"CreationDate": None}) as pdf:
        yield pdf


def reads_from_right(text: str) -> bool:
    return any(bidirectional(letter) in ("R", "AL") for letter in text)


def can_show(letter: str) -> bool:
    if reads_from_right(letter) and matplotlib.__version_info__ < (3, 11):
        return False  # it would set the letters backwards
    return bool(get_font(findfont(FONTS["plain"])).get_char_index(ord(letter)))


class Pen:
    """Goes down the page, and starts another when the next thing would not fit."""

    def __init__(self, pdf: Any) -> None:
        self.pdf, self.canvas = pdf, Paper()
        self.header, self.y = "", 0.0

    def write_sheet(self, sheet: Sheet) -> None:
        self.header = sheet.header
        self._start_page()
        self.canvas.text((LEFT, self._take(28) + 11), sheet.title, 17, font="bold", align=0)
        for block in sheet.blocks:
            self._write(block)
            self.y += GAP
        self.canvas.add_page_to(self.pdf)

    def _start_page(self) -> None:
        self.canvas.clear(*A4, zoom=POINTS_TO_A_PIXEL)
        self.y = TOP
        self._paragraph(self.header)
        self.canvas.line([(LEFT, self.y + 3), (LEFT + WIDTH, self.y + 3)], theme.MUTED, 0.7)
        self.y += 2 * GAP

    def _turn_page(self) -> None:
        self.canvas.add_page_to(self.pdf)
        self._start_page()

    def _take(self, height: float) -> float:
        """Use up this height of the page, and return where it starts."""
        if self.y + height > BOTTOM:
            self._turn_page()
        self.y += height
        return self.y - height

    def _write(self, block: Block) -> None:
        match block:
            case Picture():
                left = LEFT + (WIDTH - block.width) / 2
                block.draw(
                    self.canvas, Box(left, self._take(block.height), block.width, block.height)
                )
            case Rules():
                for rule in block.items:
                    self._paragraph(rule, bullet="•")
            case Table():
                self._table(block)
            case Blanks():
                y, width = self._take(28) + 20, WIDTH / len(block.labels)
                for place, label in enumerate(block.labels):
                    word = self.canvas.text((LEFT + place * width, y), f"{label}:", align=0)
                    self.canvas.line([(word.right + 6, y + 6), (word.x + width - 12, y + 6)])
            case _:
                self._paragraph(block)

    def _paragraph(self, text: str, bullet: str = "") -> None:
        indent = 14 if bullet else 0
        for number, line in enumerate(_lines(text, WIDTH - indent, "plain")):
            y = self._take(LINE) + LINE / 2
            self.canvas.text((LEFT, y), "" if number else bullet, align=0)
            self.canvas.text((LEFT + indent, y), line, align=0)

    def _table(self, table: Table) -> None:
        columns = Box(LEFT, 0, WIDTH, 0).columns(*table.shares, gap=0)
        least = LINE_TO_WRITE_ON * table.lines
        has_heading = False
        for row in table.rows or [[""] * len(columns)]:
            cells, height = _cells(row, columns, "plain", least)
            if self.y + height + (0 if has_heading else 3 * LINE) > BOTTOM:
                self._turn_page()
                has_heading = False
            if not has_heading:
                self._row(*_cells(table.columns, columns, "bold", 0), columns, "bold")
                has_heading = True
            self._row(cells, height, columns, "plain")

    def _row(self, cells: list[list[str]], height: float, columns: list[Box], font: str) -> None:
        top = self._take(height)
        for lines, column in zip(cells, columns, strict=True):
            self.canvas.rect(column._replace(y=top, h=height), edge=theme.MUTED, width=0.7)
            for number, line in enumerate(lines):
                y = top + height / 2 + LINE * (number - (len(lines) - 1) / 2)
                self.canvas.text((column.x + GAP, y), line, font=font, align=0)


def _cells(
    row: Sequence[str], columns: list[Box], font: str, least: float
) -> tuple[list[list[str]], float]:
    """The lines in each cell, and the height of the row."""
    cells = [_lines(cell, box.w - 2 * GAP, font) for cell, box in zip(row, columns, strict=True)]
    return cells, max(least, LINE * max(map(len, cells)) + GAP)


def _lines(text: str, room: float, font: str) -> list[str]:
    """A word that is too long for a line is broken, since nothing on a paper may be cut short."""
    lines = []
    for line in lettering.wrap(text, LETTERS, room, font):
        lines.append("")
        for letter in line:
            if lettering.width(lines[-1] + letter, LETTERS, font) > room:
                lines.append("")
            lines[-1] += letter
    return lines
