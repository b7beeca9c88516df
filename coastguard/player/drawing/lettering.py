"""Text as outlines: many times faster to draw than matplotlib's Text, and never read as maths."""

import warnings
from functools import cache, lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextToPath

SMALLEST_TEXT = 13.1  # 12 pixels, once JupyterLab has fitted a picture on a 1280x720 projector

_OUTLINER = TextToPath()
_EM = _OUTLINER.FONT_SCALE
FONTS = {  # matplotlib ships these, so pictures are the same everywhere
    "plain": FontProperties(family="DejaVu Sans", size=_EM),
    "bold": FontProperties(family="DejaVu Sans", weight="bold", size=_EM),
    "mono": FontProperties(family="DejaVu Sans Mono", size=_EM),
}


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@cache
def _glyph(letter: str, font: str) -> tuple[Path, float]:
    """A letter one unit high with y pointing down, and how far it moves the pen."""

    def span(text: str) -> float:
        return float(_OUTLINER.get_text_width_height_descent(text, FONTS[font], ismath=False)[0])

    letter = printable(letter)
    with warnings.catch_warnings(action="ignore"):  # a letter that the font lacks shows as a box
        points, codes = _OUTLINER.get_text_path(FONTS[font], f"{letter} ", ismath=False)
        advance = span(f"|{letter}|") - span("||")
    points = np.reshape(points, (-1, 2)) * (1 / _EM, -1 / _EM)
    return Path(points, np.asarray(codes, dtype=Path.code_type)), advance / _EM


@lru_cache(maxsize=4096)
def outline(text: str, font: str) -> Path:
    pen, points, codes = 0.0, [], []
    for letter in text or " ":
        path, advance = _glyph(letter, font)
        points.append(np.add(path.vertices, (pen, 0)))
        codes.append(np.asarray(path.codes, dtype=Path.code_type))
        pen += advance
    return Path(np.concatenate(points), np.concatenate(codes))


@lru_cache(maxsize=4096)
def width(text: str, size: float, font: str = "plain") -> float:
    return size * sum(_glyph(letter, font)[1] for letter in text)


def fit(text: str, size: float, font: str, room: float, least: float) -> tuple[str, float]:
    """Shrink as far as the size `least`, and then cut short, until `text` fits in `room`."""
    text, size = text[:400], max(size, least)
    if (needed := width(text, size, font)) <= room:
        return text, size
    if size * room / needed >= least:
        return text, size * room / needed
    pens = np.cumsum([width(letter, least, font) for letter in text])
    return text[: np.searchsorted(pens, room - least)] + "…", least


def wrap(text: str, size: float, room: float, font: str = "plain") -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if width(f"{line} {word}", size, font) > room:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}"
        lines.append(line)
    return lines
