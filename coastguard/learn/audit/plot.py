"""A plot of each estimate against the true cost."""

from typing import Any

import numpy as np

from ...player.drawing import theme
from ...player.drawing.board import amount, plural
from ...player.drawing.canvas import Box, Canvas
from ...player.drawing.scene import Still
from ...player.drawing.ticks import ticks
from ...search.profiles import profile_of
from .verdict import Examination

DOT = theme.BLUE + "b3"


class Closeness(Still):
    def __init__(self, exam: Examination) -> None:
        sample, exact = exam.sample(), exam.space.exhaustive
        pairs = np.column_stack([exam.space.to_go[sample, 0], exam.estimates[sample, 0]])
        self.dots, self.counts = np.unique(
            pairs[np.isfinite(pairs).all(axis=1)], axis=0, return_counts=True
        )
        self.unit = " (deaths)" if profile_of(exam.problem).counts_deaths() else ""
        self.line = "a perfect heuristic" if exact else "h equal to the plan's cost"
        self.known = "true cost to a goal" if exact else "cheapest plan found"
        key = "a larger dot holds more. Near the line is good, and above it is wrong."
        super().__init__(f"{plural(len(pairs), 'state')}; {key}")

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        panel = box.inset(max(60, (box.w - 450) / 2), 0).cut_top(-44)[0]
        area = panel.inset(14)
        lowest, top = self.dots.min(initial=0), self.dots.max(initial=1)

        def pixels(points: Any) -> Any:
            shares = np.subtract(points, (0, lowest)) / (top, top - lowest)
            return shares * (area.w, -area.h) + (area.x, area.bottom)

        canvas.rect(panel, theme.PANEL)
        for tick in ticks(0, top, 5):
            at = pixels((tick, 0))[0], panel.bottom + 11
            canvas.text(at, amount(tick), colour=theme.MUTED)
        for tick in ticks(lowest, top, 6):
            y = pixels((0, tick))[1]
            canvas.line([(panel.x, y), (panel.right, y)], theme.FAINT, 0.8)
            canvas.text((panel.x - 4, y), amount(tick), colour=theme.MUTED, align=1)
        canvas.line(pixels([(0, 0), (top, top)]), theme.MUTED, 1.5)
        for count in np.unique(self.counts):
            size = np.sqrt(30 + 25 * np.log2(count))
            canvas.shape(theme.CIRCLE, pixels(self.dots[self.counts == count]), size, DOT)
        canvas.text((area.centre[0], panel.bottom + 31), self.known + self.unit)
        canvas.text(area[:2], "h" + self.unit, align=0, behind=theme.PANEL)
        canvas.text(pixels((0.86 * top, 0.92 * top)), self.line, colour=theme.MUTED, align=1)
