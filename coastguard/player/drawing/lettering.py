"""How much room text takes. The widths are in a table, so they are the same everywhere."""

import json
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

SMALLEST_TEXT = 13.1  # 12 pixels, once JupyterLab has fitted a picture on a 1280x720 projector


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@cache
def _widths(font: str) -> tuple[dict[str, float], float]:
    """Of each letter at size 1, and of any other. tests/player/test_lettering.py makes the file."""
    table = json.loads(Path(__file__).with_name("letter_widths.json").read_bytes())[font]
    em, rows = table["em"], table["letters"].items()
    return {letter: int(units) / em for units, row in rows for letter in row}, table["other"] / em


@lru_cache(maxsize=4096)
def width(text: str, size: float, font: str = "plain") -> float:
    known, other = _widths(font)
    return size * sum(known.get(letter, other) for letter in printable(text))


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
