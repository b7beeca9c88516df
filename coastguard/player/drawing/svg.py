"""A frame's marks as SVG elements, for the replay. replay.css gives the fonts."""

from functools import lru_cache
from html import escape
from urllib.parse import quote

import numpy as np

from .canvas import Canvas
from .marks import Label, Stamp
from .shapes import CLOSE, CURVE, LINE, MOVE, Shape

_COMMANDS = {MOVE: "m", LINE: "l", CURVE: "c"}


def elements(canvas: Canvas) -> list[str]:
    made = [_text(mark) if isinstance(mark, Label) else _path(mark) for mark in canvas.marks]
    if canvas.has_axes:  # as an image, so that its ids and styles don't touch the page
        address = "data:image/svg+xml," + quote(canvas.axes_svg(), safe=" /=:;,()")
        made.append(f'<image width="100%" height="100%" href="{address}"/>')
    return made


@lru_cache(maxsize=1024)
def _text(label: Label) -> str:
    """With `textLength`, it takes the same room in whatever font the browser has."""
    return (
        f'<text class="{label.font}" fill="{label.colour}" font-size="{label.size:.3g}" '
        f'lengthAdjust="spacingAndGlyphs" textLength="{label.width:.1f}" '
        f'x="{label.left:.1f}" y="{label.baseline:.1f}">{escape(label.text)}</text>'
    )


def _path(stamp: Stamp) -> str:
    outline = _outline(stamp.shape, stamp.size)
    steps = "".join(f"M{x:.1f} {y:.1f}{outline}" for x, y in stamp.centres.tolist())
    return (
        f'<path fill="{stamp.fill}" stroke="{stamp.edge}" '
        f'stroke-width="{stamp.width:.3g}" d="{steps}"/>'
    )


@lru_cache(maxsize=256)
def _outline(shape: Shape, size: tuple[float, float]) -> str:
    """Each step is measured from the one before, so the same text serves at every centre."""
    points = np.multiply(shape.points, size).round(2).tolist()
    steps, offsets = [], []
    pen = start = (0, 0)
    for (x, y), code in zip(points, shape.codes.tolist(), strict=True):
        if code == CLOSE:
            steps.append("z")
            pen = start
            continue
        offsets.append(f"{x - pen[0]:g} {y - pen[1]:g}")
        if code != CURVE or len(offsets) == 3:
            steps.append(_COMMANDS[code] + " ".join(offsets))
            pen, offsets = (x, y), []
        if code == MOVE:
            start = pen
    return "".join(steps)
