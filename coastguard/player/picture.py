"""The widget that shows a canvas: drawn by matplotlib, or as SVG where Python is in a browser."""

import sys
from pathlib import Path

import ipywidgets as widgets

from .drawing import svg
from .drawing.canvas import Canvas
from .drawing.scene import WIDTH

IS_IN_BROWSER = sys.platform == "emscripten"
_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


class Picture(widgets.Image):
    def __init__(self) -> None:
        kind = "svg+xml" if IS_IN_BROWSER else "png"
        super().__init__(format=kind, layout={"width": "100%", "margin": "0"})
        self.add_class("coastguard-picture")

    def show(self, canvas: Canvas) -> None:
        self.value = canvas.png() if self.format == "png" else _as_svg(canvas)

    def still(self, canvas: Canvas) -> tuple[str, bytes]:
        """The type and the bytes of a picture that is small enough to save in a notebook."""
        data = canvas.png(small=True) if self.format == "png" else _as_svg(canvas)
        return f"image/{self.format}", data


def _as_svg(canvas: Canvas) -> bytes:
    _, _, w, h = canvas.box
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {w:g} {h:g}" width="{WIDTH}" '
        f'height="{WIDTH * h / w:.0f}"><style>{_STYLE}</style>{"".join(svg.elements(canvas))}</svg>'
    ).encode(errors="replace")
