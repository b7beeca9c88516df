"""What the player plays."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from .canvas import Box, Canvas

WIDTH = 900
CAPTION_HEIGHT = 40
LARGE_TEXT_ZOOM = 1.3
HEADING_HEIGHT = 19
FULL_HEIGHT = 575  # with only the stepping controls, this fills JupyterLab at 1280x720
SETTINGS_HEIGHT = 35  # the height of each extra row of controls


class Heading(NamedTuple):
    """A hotspot on a panel's title. A click there shows that panel alone, or all of them again."""

    panel: str


def is_large_text(canvas: Canvas) -> bool:
    return canvas.box.w < WIDTH


class Scene:
    """A numbered series of pictures, each with a sentence."""

    height = 480  # with the controls, this fits JupyterLab on a 1280x720 projector
    unit = "step"
    milliseconds = 500  # between frames, when playing
    stride = 1  # frames to move on by, when playing
    error = ""  # an error in a student's code, which ended the scene at its last frame
    panels: tuple[str, ...] = ()  # the parts of the picture that a lecturer can switch off
    hidden: frozenset[str] = frozenset()  # those that are off

    def __len__(self) -> int:
        return 1

    def caption(self, frame: int) -> str:
        return ""

    def counter(self, frame: int) -> str:
        return f"{self.unit} {frame:,} / {len(self) - 1:,}"

    def left_out(self, large_text: bool) -> set[str]:
        """The panels that are off for lack of room, unless the user asks for them."""
        return set()

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        raise NotImplementedError

    def arrange(
        self, canvas: Canvas, box: Box, *columns: tuple[float, Mapping[str, float]]
    ) -> dict[str, Box]:
        """The box of each panel that is shown. A click on its top line shows that panel alone.

        A column is its share of the width, and each of its panels' share of the height, as in
        `(2, {"board": 1}), (3, {"tree": 1, "code": 2})`. A hidden panel takes no room.
        """
        widths, stacks = [], []
        for width, heights in columns:
            if shown := {name: h for name, h in heights.items() if name not in self.hidden}:
                widths.append(width)
                stacks.append(shown)
        boxes: dict[str, Box] = {}
        for column, stack in zip(box.columns(*widths, gap=14), stacks, strict=True):
            boxes.update(zip(stack, column.rows(*stack.values()), strict=True))
        for name, panel in boxes.items():
            canvas.hotspots.append((panel._replace(h=HEADING_HEIGHT), Heading(name)))
        return boxes

    def paint(self, canvas: Canvas, frame: int, large_text: bool = False) -> None:
        """The whole picture: the sentence above, and the drawing below."""
        page = canvas.clear(WIDTH, self.height, LARGE_TEXT_ZOOM if large_text else 1)
        top, rest = page.inset(8, 4).cut_top(CAPTION_HEIGHT)
        canvas.paragraph(top, self.caption(frame), 14)
        self.draw(canvas, rest, frame)


class Still(Scene):
    """One frame: a sentence, and a picture if there is a `painter` to draw it."""

    def __init__(
        self, text: str, painter: Callable[[Canvas, Box], object] | None = None, height: int = 380
    ) -> None:
        self.text, self.painter, self.height = text, painter, height

    def caption(self, frame: int) -> str:
        return self.text

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        if self.painter:
            self.painter(canvas, box)
