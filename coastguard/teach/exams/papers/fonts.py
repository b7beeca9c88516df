"""Finds a font on this machine for a word that the usual font lacks, or refuses the word."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any
from unicodedata import bidirectional, east_asian_width

import matplotlib
import numpy as np
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, get_font
from matplotlib.textpath import TextToPath

from ....player.drawing import lettering, theme
from ....player.drawing.canvas import Box
from ....player.drawing.outlines import FONTS
from ....player.drawing.shapes import Shape
from .pictures import Paper

UNKNOWN = 2000  # as the room for a line
OR_HTML = "or save as .html, and print that from a browser that shows it"


class Printed(Paper):
    """A word in another font is drawn as outlines, since not every font can go into a PDF."""

    def text(
        self,
        at: Any,
        text: str,
        size: float = 12,
        colour: str = theme.INK,
        font: str = "plain",
        align: float = 0.5,
        room: float = UNKNOWN,
        behind: str | None = None,
    ) -> Box:
        if not any(other_fonts(text)):
            return super().text(at, text, size, colour, font, align, room, behind)
        text, size = lettering.fit(text, size, font, room, self.least_size)
        width = lettering.width(text, size, font)
        box = Box(at[0] - align * width, at[1] - size / 2, width, size)
        if behind:
            self.rect(box.inset(-2, -1), behind)
        left, stretch = box.x, 1 if room == UNKNOWN else room / width
        for word in words(text):
            width = lettering.width(word, size, font)
            if file := _other_font(word):
                shape, wide = _outline(word, file)
                scale = min(size, stretch * width / wide)  # it stays within its room
                self.shape(shape, (left, at[1] + 0.36 * size), scale, colour)
                width = scale * wide
            else:
                super().text((left, at[1]), word, size, colour, font, align=0)
            left += width + lettering.width(" ", size, font)
        return box


def words(text: str) -> Iterator[str]:
    """Words that read from the right stay together, or they would be set in the wrong order."""
    for together, run in groupby(text.split(" "), _reads_from_right):
        if together:
            yield " ".join(run)
        else:
            yield from run


def other_fonts(text: str) -> list[str | None]:
    """For each word, a font's file, or None if the usual font will do."""
    return [] if text.isascii() else [_other_font(word) for word in words(text)]


def width_of(word: str, size: float) -> float:
    file = _other_font(word)
    return size * _outline(word, file)[1] if file else lettering.width(word, size)


def _reads_from_right(text: str) -> bool:
    return any(bidirectional(letter) in ("R", "AL") for letter in text)


@cache
def _other_font(word: str) -> str | None:
    usual = findfont(FONTS["plain"])
    lacking = [letter for letter in lettering.printable(word) if not _has(usual, letter)]
    # Chinese, Japanese and Korean letters stand alone. Others may join, or change places.
    may_join = _reads_from_right(word) or any(east_asian_width(c) not in "WFH" for c in lacking)
    if may_join and matplotlib.__version_info__ < (3, 11):
        raise ValueError(f"to print {word!r:.40} rightly, install matplotlib 3.11; {OR_HTML}")
    if not lacking:
        return None
    for file in sorted(findSystemFonts(), key=_plain_ones_first):
        if "lastresort" not in file.lower() and _has(file, word):  # that font has only boxes
            return file
    raise ValueError(
        f"no font on this machine has {word!r:.40}. Install the Noto font for its script (on "
        f"Debian, fonts-noto-cjk or fonts-noto-core) and restart Python; {OR_HTML}"
    )


def _plain_ones_first(file: str) -> tuple[bool, bool, int, str]:
    name = Path(file).stem.lower()
    return "bold" in name or "italic" in name, "regular" not in name, len(name), file


def _has(file: str, letters: str) -> bool:
    try:
        font = get_font(file)
    except (OSError, RuntimeError):  # it is damaged, or holds only bitmaps
        return False
    return all(font.get_char_index(ord(letter)) for letter in letters)


@cache
def _outline(word: str, file: str) -> tuple[Shape, float]:
    """The word one unit high, with y pointing down; and its width."""
    outliner = TextToPath()
    points, codes = outliner.get_text_path(FontProperties(fname=file), word, ismath=False)
    shape = Shape(points, codes).scaled(1 / outliner.FONT_SCALE, -1 / outliner.FONT_SCALE)
    return shape, float(np.max(shape.points, axis=0)[0])
