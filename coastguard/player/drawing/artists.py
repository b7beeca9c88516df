"""A frame's marks as matplotlib artists."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Transform

from . import lettering
from .marks import Label, Mark, Stamp

_rgba = cache(to_rgba)
_Outline = tuple[Path, Any, Any, float]  # with its fill, its edge, and the edge's width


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
    points = stamp.centres[:, np.newaxis] + np.multiply(stamp.shape.vertices, stamp.size)
    codes = None if stamp.shape.codes is None else np.tile(stamp.shape.codes, len(stamp.centres))
    return Path(points.reshape(-1, 2), codes), _rgba(stamp.fill), _rgba(stamp.edge), stamp.width


@lru_cache(maxsize=1024)
def _lettered(label: Label) -> _Outline:
    path = lettering.outline(label.text, label.font)
    points = np.multiply(path.vertices, label.size) + np.array([label.left, label.baseline])
    return Path(points, path.codes), _rgba(label.colour), _rgba("none"), 0


def _text(label: Label, place: Transform, zoom: float) -> Text:
    font = lettering.FONTS[label.font].copy()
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
