"""Charts of a run up to some step. They are thinned, so a long run draws as fast as a short one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..drawing import lettering, theme
from ..drawing.board import amount
from ..drawing.canvas import Box, Canvas
from ..drawing.ticks import ticks

COLUMNS, ROWS = 150, 60  # a chart tells this many places apart
STRIPS = 25  # it is drawn in strips, since a saved run stores a mark only once if it repeats

Points = Any  # an array with a row (step, height) for each point, in order of step


def as_points(pairs: Sequence[Any]) -> Points:
    return np.array(pairs, dtype=float).reshape(-1, 2)


def shorter_line(heights: Sequence[Any]) -> Points:
    """The ends, and the lowest and highest point of each column, so that no peak is lost."""
    points = as_points(list(enumerate(heights)))
    kept = {0, len(points) - 1}
    for column in np.array_split(np.arange(len(points)), min(COLUMNS, len(points))):
        kept |= {column[points[column, 1].argmin()], column[points[column, 1].argmax()]}
    return points[sorted(kept)]


def fewer_dots(pairs: Sequence[Any]) -> Points:
    """Of the dots that would cover each other, only the first."""
    points = as_points(pairs)
    if len(points):
        size = np.ptp(points, axis=0) / (COLUMNS, ROWS)
        _, first = np.unique(points // np.where(size, size, 1), axis=0, return_index=True)
        points = points[np.sort(first)]
    return points


class Chart:
    """Axes for steps 0 to `last`, and for `heights`. It shows what has happened by `now`."""

    def __init__(
        self, canvas: Canvas, box: Box, last: int, now: int, heights: Any, unit: str
    ) -> None:
        self.canvas, self.now, self.last = canvas, now, max(1, last)
        low, high = float(np.min(heights)), float(np.max(heights))
        margin = (high - low) * 0.08 or max(1, abs(high) * 0.08)
        self.low, self.high = low - margin, high + margin
        levels = ticks(self.low, self.high, max(2, box.h // 35))
        labels = ["1,000", *map(_written, levels)]  # a usual width, so that two charts line up
        left = 6 + max(lettering.width(label, canvas.least_size) for label in labels)
        self.box = area = Box(box.x + left, box.y + 4, box.w - left - 8, box.h - 22)
        canvas.rect(area, theme.PANEL)
        for tick, (_, y) in zip(levels, self.pixels([(0, tick) for tick in levels]), strict=True):
            canvas.line([(area.x, y), (area.right, y)], theme.FAINT, 0.8)
            canvas.text((area.x - 4, y), _written(tick), colour=theme.MUTED, align=1)
        end = canvas.text((area.right + 8, area.bottom + 11), unit, colour=theme.MUTED, align=1).x
        for tick in ticks(0, self.last, max(2, area.w // 70)):
            x = self.pixels([(tick, 0)])[0][0]
            if x + lettering.width(_written(tick), canvas.least_size) / 2 + 16 < end:
                canvas.text((x, area.bottom + 11), _written(tick), colour=theme.MUTED)

    def pixels(self, points: Any) -> Points:
        scale = self.box.w / self.last, -self.box.h / (self.high - self.low)
        return (as_points(points) - (0, self.low)) * scale + (self.box.x, self.box.bottom)

    def line(
        self, points: Points, height_now: Any, colour: str, width: float, gaps: Any = ()
    ) -> None:
        """The line is broken just before each of the steps in `gaps`."""
        earlier = points[points[:, 0] < self.now]
        shown = np.vstack([earlier, as_points([(self.now, height_now)])])
        breaks = {0, *np.flatnonzero(np.isin(shown[:, 0], gaps))}
        for start, end in self._strips(shown, breaks):
            first = start if start in breaks else start - 1  # to join the strip before
            self.canvas.line(self.pixels(shown[first:end]), colour, width)

    def dots(self, points: Points, shape: Any, size: float, colour: str) -> None:
        shown = points[points[:, 0] <= self.now]
        for start, end in self._strips(shown):
            self.canvas.shape(shape, self.pixels(shown[start:end]), size, colour)

    def mark(self, step: int, height: Any, shape: Any, size: float, colour: str) -> None:
        self.canvas.shape(shape, self.pixels([(step, height)]), size, colour, theme.PAPER)

    def _strips(self, points: Points, cuts: Any = ()) -> list[tuple[int, int]]:
        edges = np.searchsorted(points[:, 0], np.linspace(0, self.last + 1, STRIPS + 1))
        return list(pairwise(sorted({*edges, *cuts})))


def _written(tick: float) -> str:
    return f"{int(tick):,}" if tick % 1 == 0 and abs(tick) < 1e9 else amount(tick)
