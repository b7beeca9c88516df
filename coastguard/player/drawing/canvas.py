"""A surface for shapes, lines and text. Coordinates are pixels from the top left.

A frame is kept as plain data, in `marks`. One persistent matplotlib figure draws it.
"""

from __future__ import annotations

import io
import struct
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image
from PIL.PngImagePlugin import putchunk

from . import artists, lettering
from .marks import Label, Mark, Stamp
from .style import PlainFigure, plain_style
from .theme import INK, MUTED, PAPER, SQUARE, TRIANGLE

SHARPNESS = 1.5  # pixels of the image for each pixel of the canvas


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, across: float, down: float | None = None) -> Box:
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def cut_top(self, height: float) -> tuple[Box, Box]:
        """The top strip and the rest. A negative height is measured from the bottom."""
        height = height if height >= 0 else self.h + height
        return self._replace(h=height), self._replace(y=self.y + height, h=self.h - height)

    def columns(self, *shares: float, gap: float = 10) -> list[Box]:
        widths = [(self.w - gap * (len(shares) - 1)) * share / sum(shares) for share in shares]
        starts = accumulate((width + gap for width in widths), initial=self.x)
        return [self._replace(x=x, w=w) for x, w in zip(starts, widths, strict=False)]

    def rows(self, *shares: float, gap: float = 6) -> list[Box]:
        turned = Box(self.y, self.x, self.h, self.w).columns(*shares, gap=gap)
        return [Box(box.y, box.x, box.h, box.w) for box in turned]


def paletted(image: Image.Image) -> Image.Image:
    """Pillow's default would lose a legend's small marks. k-means keeps large pale areas true."""
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1000)


def quick_png(image: Image.Image) -> bytes:
    """Pillow's `save` tries filters on every row. That doubles the time, and saves no room here."""
    rows = np.pad(np.asarray(image).reshape(image.height, -1), ((0, 0), (1, 0)))  # 0: no filter
    file = io.BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">IIBB3x", *image.size, 8, 2))  # 8 bits each of R, G and B
    putchunk(file, b"IDAT", zlib.compress(rows.data, 1))
    putchunk(file, b"IEND")
    return file.getvalue()


@contextmanager
def text_as_text() -> Iterator[None]:
    """While this lasts, matplotlib writes text to PDF and SVG as text, and not as outlines."""
    with plain_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it shows as a box
        yield


class Canvas:
    def __init__(self) -> None:
        self.figure = PlainFigure(dpi=72 * SHARPNESS, facecolor=PAPER)
        self._agg = FigureCanvasAgg(self.figure)
        self.clear(1, 1)

    def clear(self, width: float, height: float, zoom: float = 1) -> Box:
        """Start a frame. Zooming leaves the painters a smaller box, so text comes out larger."""
        self.figure.clear()
        self.figure.set_size_inches(width / 72, height / 72)
        self.box, self._zoom = Box(0, 0, width / zoom, height / zoom), zoom
        self.marks: list[Mark] = []
        self.labels: list[tuple[str, Box]] = []
        self.hotspots: list[tuple[Box, Any]] = []
        return self.box

    @property
    def least_size(self) -> float:
        """Smaller text than this is drawn at this size, so that a class can read it."""
        return lettering.SMALLEST_TEXT / self._zoom

    def shape(
        self,
        shape: Path,
        at: Any,
        size: float | tuple[float, float],
        fill: str = "none",
        edge: str = "none",
        width: float = 1,
    ) -> None:
        """Stamp `shape` at one point, or at each of many."""
        centres = np.array(at, float).reshape(-1, 2)
        across, down = np.full(2, size, float).tolist()
        if len(centres):
            self.marks.append(Stamp(shape, centres, (across, down), fill, edge, width))

    def rect(self, box: Box, fill: str = "none", edge: str = "none", width: float = 1) -> None:
        self.shape(SQUARE, box.centre, (box.w, box.h), fill, edge, width)

    def line(self, points: Any, colour: str = INK, width: float = 1) -> None:
        if len(points) > 1:
            self.shape(Path(np.array(points)), (0, 0), 1, edge=colour, width=width)

    def segments(self, pairs: Any, colour: str = INK, width: float = 1) -> None:
        if len(pairs):
            codes = np.tile([Path.MOVETO, Path.LINETO], len(pairs))
            path = Path(np.array(pairs).reshape(-1, 2), codes)
            self.shape(path, (0, 0), 1, edge=colour, width=width)

    def arrowhead(self, start: Any, tip: Any, size: float, colour: str) -> None:
        across, down = np.subtract(tip, start)
        turn = Affine2D().translate(0, 0.55).rotate(np.arctan2(down, across) + np.pi / 2)
        self.shape(TRIANGLE.transformed(turn), tip, size, colour)

    def text(
        self,
        at: Any,
        text: str,
        size: float = 12,
        colour: str = INK,
        font: str = "plain",
        align: float = 0.5,
        room: float = 2000,
        behind: str | None = None,
    ) -> Box:
        """One line, centred on `at` in height. `align` is 0 for left, 1 for right."""
        text, size = lettering.fit(text, size, font, room, self.least_size)
        width = lettering.width(text, size, font)
        box = Box(at[0] - align * width, at[1] - size / 2, width, size)
        if behind:
            self.rect(box.inset(-2, -1), behind)
        if text.strip():
            place = (box.x, at[1] + 0.36 * size, width)
            self.marks.append(Label(lettering.printable(text), *place, align, size, colour, font))
            self.labels.append((text, box))
        return box

    def paragraph(
        self, box: Box, text: str, size: float = 13, colour: str = INK, font: str = "plain"
    ) -> None:
        size = max(size, self.least_size)
        lines = lettering.wrap(text[:2000], size, box.w, font)
        most = max(1, int(box.h // (size * 1.3)))
        if len(lines) > most:
            lines[most - 1 :] = [" ".join(lines[most - 1 :])]
        for row, line in enumerate(lines):
            at = (box.x, box.y + size * (0.65 + 1.3 * row))
            self.text(at, line, size, colour, font, align=0, room=box.w)

    def titled(self, box: Box, title: str, note: str = "") -> Box:
        """Write a panel's title, and return the room that is left in it."""
        head, body = box.cut_top(19)
        used = self.text((head.x, head.y + 8), title, 12.5, font="bold", align=0, room=head.w).w
        if head.w - used > 40:
            self.text((head.right, head.y + 8), note, 11.5, MUTED, align=1, room=head.w - used - 10)
        return body

    def above_legend(self, box: Box, entries: Sequence[Any], height: float = 18) -> Box:
        """Put a legend at the foot of `box`, and return the room that is left above it."""
        body, foot = box.cut_top(-height)
        self.legend(foot, entries)
        return body

    def legend(self, box: Box, entries: Sequence[tuple[Path, str, str]]) -> None:
        """A row of (shape, colour, meaning)."""
        size = self.least_size
        needed = sum(lettering.width(name, size) + 22 for _, _, name in entries)
        x, y = box.centre[0] - min(needed, box.w) / 2, box.centre[1]
        for shape, colour, name in entries:
            if x + 15 + lettering.width(name, size) <= box.right + 1:  # if there is room for it
                self.shape(shape, (x + 6, y), 11, colour, colour)
                x = self.text((x + 15, y), name, size, MUTED, align=0).right + 7

    def axes(self, box: Box) -> Axes:
        """Ordinary matplotlib axes, for a student's own painter."""
        _, _, width, height = self.box
        corner = (box.x / width, 1 - box.bottom / height)
        return self.figure.add_axes((*corner, box.w / width, box.h / height), zorder=2)

    def value_at(self, across: float, down: float) -> Any:
        """What was put in `hotspots` at a place given in fractions of the picture, or None.

        If that is a function, it is called with the place in fractions of its own box.
        """
        x, y = across * self.box.w, down * self.box.h
        for box, value in reversed(self.hotspots):
            if box.x <= x < box.right and box.y <= y < box.bottom:
                return value((x - box.x) / box.w, (y - box.y) / box.h) if callable(value) else value
        return None

    @contextmanager
    def _drawn(self, make: Callable[..., Iterator[Artist]]) -> Iterator[None]:
        flip = Affine2D().scale(1 / self.box.w, -1 / self.box.h).translate(0, 1)
        with plain_style():
            made = make(self.marks, flip + self.figure.transFigure, self._zoom)
            added = [self.figure.add_artist(artist) for artist in made]
        try:
            yield
        finally:
            for artist in added:
                artist.remove()

    def image(self) -> Image.Image:
        with self._drawn(artists.as_outlines):
            self._agg.draw()
        return Image.fromarray(np.asarray(self._agg.buffer_rgba())).convert("RGB")

    def png(self, small: bool = False) -> bytes:
        """With `small` it has fewer colours: slower to make, but a smaller file."""
        if not small:
            return quick_png(self.image())
        file = io.BytesIO()
        paletted(self.image()).save(file, "png")
        return file.getvalue()

    def svg(self) -> bytes:
        with self._drawn(artists.with_real_text):
            return self._svg(PAPER)

    def axes_svg(self) -> bytes:
        """Only what was drawn on `axes`, with nothing behind it."""
        return self._svg("none")

    def _svg(self, paper: str) -> bytes:
        file = io.BytesIO()
        with text_as_text():
            self.figure.savefig(file, format="svg", facecolor=paper, metadata={"Date": None})
        # Otherwise a browser drops the spaces that indent a line of code.
        return file.getvalue().replace(b"<text ", b'<text xml:space="preserve" ')

    def add_page_to(self, pdf: Any) -> None:
        """`pdf` is matplotlib's PdfPages, opened within `text_as_text`."""
        with self._drawn(artists.with_real_text):
            pdf.savefig(self.figure, facecolor=PAPER)
