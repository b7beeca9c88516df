"""A frame's marks as matplotlib artists, and the figure that draws them."""

import io
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform
from PIL import Image
from PIL.PngImagePlugin import putchunk

from .marks import Label, Mark, Stamp
from .outlines import FONTS, outline
from .style import PlainFigure, plain_style, text_as_text
from .theme import PAPER

SHARPNESS = 1.5  # pixels of the image for each pixel of the canvas

_rgba = cache(to_rgba)
_Outline = tuple[Path, Any, Any, float]  # with its fill, its edge, and the edge's width


class Easel:
    """One figure, which is kept from frame to frame."""

    def __init__(self) -> None:
        self.figure = PlainFigure(dpi=72 * SHARPNESS, facecolor=PAPER)
        self._agg = FigureCanvasAgg(self.figure)

    @plain_style()
    def clear(self, width: float, height: float, zoom: float) -> None:
        self.figure.clear()
        self.figure.set_size_inches(width / 72, height / 72)
        self._zoom = zoom
        self._flip = Affine2D().scale(zoom / width, -zoom / height).translate(0, 1)

    @contextmanager
    def axes(self, fractions: tuple[float, float, float, float]) -> Iterator[Axes]:
        with plain_style():
            yield self.figure.add_axes(fractions, zorder=2)

    @contextmanager
    def _drawn(self, make: Callable[..., Iterator[Artist]], marks: list[Mark]) -> Iterator[None]:
        with plain_style():
            made = make(marks, self._flip + self.figure.transFigure, self._zoom)
            added = [self.figure.add_artist(artist) for artist in made]
        try:
            yield
        finally:
            for artist in added:
                artist.remove()

    def image(self, marks: list[Mark]) -> Image.Image:
        with self._drawn(as_outlines, marks):
            self._agg.draw()
        return Image.fromarray(np.asarray(self._agg.buffer_rgba())).convert("RGB")

    def png(self, marks: list[Mark], small: bool) -> bytes:
        if not small:
            return quick_png(self.image(marks))
        file = io.BytesIO()
        paletted(self.image(marks)).save(file, "png")
        return file.getvalue()

    def svg(self, marks: list[Mark], paper: str) -> bytes:
        file = io.BytesIO()
        with self._drawn(with_real_text, marks), text_as_text():
            self.figure.savefig(file, format="svg", facecolor=paper, metadata={"Date": None})
        # Otherwise a browser drops the spaces that indent a line of code.
        return file.getvalue().replace(b"<text ", b'<text xml:space="preserve" ')

    def add_page_to(self, pdf: Any, marks: list[Mark]) -> None:
        with self._drawn(with_real_text, marks):
            pdf.savefig(self.figure, facecolor=PAPER)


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


def as_outlines(marks: Iterable[Mark], place: Transform, zoom: float) -> Iterator[Artist]:
    """A single collection, text included, which is quick enough to follow a key press."""
    outlines = [_lettered(mark) if isinstance(mark, Label) else _stamped(mark) for mark in marks]
    if outlines:
        paths, fills, edges, widths = zip(*outlines, strict=True)
        yield PathCollection(
            paths,
            facecolors=np.array(fills),
            edgecolors=np.array(edges),
            linewidths=[width * zoom for width in widths],
            joinstyle="round",
            transform=place,
            snap=False,
            zorder=0,
        )


def with_real_text(marks: Iterable[Mark], place: Transform, zoom: float) -> Iterator[Artist]:
    """Slower, but the text can be searched and copied."""
    for _, run in groupby(marks, type):
        alike = list(run)
        if isinstance(alike[0], Stamp):
            yield from as_outlines(alike, place, zoom)
        yield from (_text(mark, place, zoom) for mark in alike if isinstance(mark, Label))


def _stamped(stamp: Stamp) -> _Outline:
    points = stamp.centres[:, np.newaxis] + np.multiply(stamp.shape.points, stamp.size)
    codes = np.tile(stamp.shape.codes, len(stamp.centres))
    return Path(points.reshape(-1, 2), codes), _rgba(stamp.fill), _rgba(stamp.edge), stamp.width


@lru_cache(maxsize=1024)
def _lettered(label: Label) -> _Outline:
    shape = outline(label.text, label.font)
    points = np.multiply(shape.points, label.size) + np.array([label.left, label.baseline])
    return Path(points, shape.codes), _rgba(label.colour), _rgba("none"), 0


def _text(label: Label, place: Transform, zoom: float) -> Text:
    font = FONTS[label.font].copy()
    font.set_family([*font.get_family(), "monospace" if label.font == "mono" else "sans-serif"])
    font.set_size(label.size * zoom)
    halves = round(2 * label.align)
    return Text(
        label.left + label.width * halves / 2,
        label.baseline,
        label.text,
        color=label.colour,
        horizontalalignment=("left", "center", "right")[halves],
        fontproperties=font,
        transform=place,
        parse_math=False,
        usetex=False,
        zorder=0,  # the same for all, so that the marks keep their order
    )
