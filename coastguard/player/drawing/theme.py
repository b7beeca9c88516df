"""Colours and shapes. Hues are Okabe and Ito's colour-blind-safe set, and each has a shape too."""

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

INK = "#1b2430"
MUTED = "#5d6875"
FAINT = "#c9d1da"
PAPER = "#ffffff"
PANEL = "#f4f6f9"
SEA = "#eaf4fb"
BLUE = "#0072b2"
SKY = "#a9d3f0"
ORANGE = "#e69f00"
RED = "#c44e00"
GREEN = "#007f5c"
PURPLE = "#a8488a"
YELLOW = "#fff1a8"
DANGER = "#f2b8a0"

FRONTIER, EXPLORED, CURRENT = ORANGE, SKY, PURPLE


def _polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


# Each shape is about one unit across, centred on the origin, with y pointing down.
CIRCLE = Path.circle(radius=0.5)
SQUARE = _polygon((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
DIAMOND = _polygon((0, -0.6), (0.6, 0), (0, 0.6), (-0.6, 0))
TRIANGLE = _polygon((0, -0.55), (0.58, 0.45), (-0.58, 0.45))
UPPER_HALF = _polygon((-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5))
LOWER_HALF = _polygon((0.5, 0.5), (0.5, -0.5), (-0.5, 0.5))
RING = Path.make_compound_path(CIRCLE, CIRCLE.transformed(Affine2D().scale(-0.8, 0.8)))
STAR = Path.unit_regular_star(5, 0.5).transformed(Affine2D().scale(0.58, -0.58))
HOUSE = _polygon((0, -0.52), (0.5, -0.08), (0.5, 0.45), (-0.5, 0.45), (-0.5, -0.08))
HULL = _polygon(
    *[(-0.54, -0.26), (-0.2, -0.26), (-0.2, -0.46), (0.2, -0.46), (0.2, -0.26), (0.54, -0.26)],
    *[(0.42, 0.36), (-0.42, 0.36)],
)
TICK = _polygon(
    (-0.5, 0.05), (-0.32, -0.12), (-0.14, 0.1), (0.34, -0.48), (0.52, -0.3), (-0.14, 0.46)
)
CROSS = Path(
    np.array([(-0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (0.5, -0.5)]),
    [Path.MOVETO, Path.LINETO] * 2,
)

SEARCH_KEY = [(DIAMOND, FRONTIER, "frontier"), (SQUARE, EXPLORED, "explored")]
