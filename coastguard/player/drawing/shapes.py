"""Outlines as plain data, so that making a picture needs no drawing library."""

from __future__ import annotations

from typing import Any

import numpy as np

MOVE, LINE, CURVE, CLOSE = 1, 2, 4, 79  # matplotlib's numbers. A curve takes three points


class Shape:
    """Points, each with a code that says how the pen gets there. By default, lines join them."""

    def __init__(self, points: Any, codes: Any = None) -> None:
        self.points = np.array(points, dtype=float).reshape(-1, 2)
        if codes is None:
            codes = np.where(np.arange(len(self.points)), LINE, MOVE)
        self.codes = np.array(codes, dtype=np.uint8)

    def __add__(self, other: Shape) -> Shape:
        return Shape(np.vstack([self.points, other.points]), np.append(self.codes, other.codes))

    def moved(self, across: float, down: float) -> Shape:
        return Shape(np.add(self.points, (across, down)), self.codes)

    def scaled(self, across: float, down: float) -> Shape:
        return Shape(np.multiply(self.points, (across, down)), self.codes)

    def pointing(self, across: float, down: float) -> Shape:
        """Turned, so that what pointed up now points this way."""
        angle = np.arctan2(down, across) + np.pi / 2
        cos, sin = np.cos(angle), np.sin(angle)
        return Shape(self.points @ [(cos, sin), (-sin, cos)], self.codes)


def polygon(*corners: Any) -> Shape:
    return Shape([*corners, corners[0]], [MOVE, *[LINE] * (len(corners) - 1), CLOSE])


def round_a_circle(count: int) -> Any:
    """Evenly spaced points, one unit from the origin. The first is at the top."""
    angles = np.arange(count) * 2 * np.pi / count
    return np.column_stack([np.sin(angles), -np.cos(angles)])


def circle(radius: float) -> Shape:
    """Four curves, each a quarter of the way round."""
    pull = 4 / 3 * np.tan(np.pi / 8)  # this puts the middle of each curve on the circle
    quarter = Shape([(pull, -1), (1, -pull), (1, 0)])
    curves = [quarter.pointing(*way).points for way in round_a_circle(4)]
    points = np.vstack([(0, -1), *curves, (0, -1)])
    return Shape(radius * points, [MOVE, *[CURVE] * 12, CLOSE])
