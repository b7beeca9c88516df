"""Text as outlines: many times faster to draw than matplotlib's Text, and never read as maths."""

import warnings
from functools import cache, lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

from . import lettering
from .shapes import Shape

_OUTLINER = TextToPath()
_EM = _OUTLINER.FONT_SCALE
FONTS = {  # matplotlib ships these, so pictures are the same everywhere
    "plain": FontProperties(family="DejaVu Sans", size=_EM),
    "bold": FontProperties(family="DejaVu Sans", weight="bold", size=_EM),
    "mono": FontProperties(family="DejaVu Sans Mono", size=_EM),
}


@cache
def _glyph(letter: str, font: str) -> Shape:
    """A letter one unit high, with y pointing down."""
    with warnings.catch_warnings(action="ignore"):  # a letter that the font lacks shows as a box
        points, codes = _OUTLINER.get_text_path(FONTS[font], f"{letter} ", ismath=False)
    return Shape(points, codes).scaled(1 / _EM, -1 / _EM)


@lru_cache(maxsize=4096)
def outline(text: str, font: str) -> Shape:
    pen, points, codes = 0.0, [], []
    for letter in text:
        glyph = _glyph(letter, font)
        points.append(np.add(glyph.points, (pen, 0)))
        codes.append(glyph.codes)
        pen += lettering.width(letter, 1, font)
    return Shape(np.concatenate(points), np.concatenate(codes))
