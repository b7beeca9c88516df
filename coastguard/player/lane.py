"""What the lanes of all races share."""

from typing import Any

from ..search import Outcome
from .drawing import theme
from .drawing.canvas import Box, Canvas

FRAMES_TO_PLAY = 200  # playing a long race skips frames, so that it ends within a lecture
UNSOLVED = {
    Outcome.NO_SOLUTION: "No solution",
    Outcome.LIMIT: "Stopped at a limit",
    Outcome.INTERRUPTED: "Interrupted",
    Outcome.ERROR: "Failed",
}


class AnyLane:
    """One search. Frame `finish` shows how it ended."""

    name: str
    title: str
    search: Any
    result: Any
    finish: int

    def verdict(self) -> str:
        raise NotImplementedError

    def draw_head(self, canvas: Canvas, box: Box, frame: int, narrow: bool) -> Box:
        """Draws its title and its status. Returns the room that is left."""
        fill, ink, status = theme.PANEL, theme.INK, "searching"
        if self.search.warning:
            status = "will stop at a limit"
        if frame >= self.finish:
            fill = theme.GREEN if self.result.outcome is Outcome.SOLVED else theme.RED
            ink, status = theme.PAPER, self.verdict()
        canvas.rect(box, edge=theme.FAINT)
        head, body = box.cut_top(40 if narrow else 22)
        canvas.rect(head, fill)
        left, right, room = head.x + 5, head.right - 5, head.w - 10
        if narrow:
            canvas.text((left, head.y + 30), status, 13, ink, align=0, room=room)
        else:
            room -= 8 + canvas.text((right, head.y + 11), status, 13, ink, align=1, room=room / 2).w
        canvas.text((left, head.y + 11), self.title, 14, ink, "bold", align=0, room=room)
        return body.inset(5, 2)
