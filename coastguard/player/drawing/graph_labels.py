"""Labels for the nodes and edges of a small graph, each where it covers least."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from . import lettering, theme
from .canvas import Box, Canvas

SIDES = [(0, -1), (0, 1), (1, 0), (-1, 0), (0.7, -0.7), (-0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)]
SLIDES = (0, -0.12, 0.12, -0.24, 0.24)  # along an edge, to find its cost a clear place


def _covered(centre: Any, half: Any, taken: Any) -> float:
    """The area that a label shares with the boxes in `taken`."""
    taken = np.reshape(taken, (-1, 4))
    low = np.maximum(centre - half, taken[:, :2])
    high = np.minimum(centre + half, taken[:, :2] + taken[:, 2:])
    return float((high - low).clip(0).prod(axis=1).sum())


def _labels_in(canvas: Canvas, box: Box) -> tuple[Box, ...]:
    return tuple(
        each
        for _, each in canvas.labels
        if each.x < box.right and box.x < each.right and each.y < box.bottom and box.y < each.bottom
    )


def draw_edges(
    canvas: Canvas, at: dict[Any, Any], edges: dict[Any, Any], arrows: float, size: float = 12
) -> None:
    """Label each (here, there) with its value, and end it in an arrow `arrows` from `there`."""
    size = max(size, canvas.least_size)
    for (here, there), label in edges.items():
        start, end = at[here], at[there]
        if length := np.hypot(*(end - start)):
            if arrows:
                canvas.arrowhead(start, end - (end - start) * arrows / length, 9, theme.MUTED)
            # Off centre, so that the labels of opposite arrows stay apart.
            share = (arrows + 0.35 * (length - 2 * arrows - 9)) / length if arrows else 0.5
            places = [start + (end - start) * (share + slide) for slide in SLIDES]
            half = np.array([lettering.width(label, size), size]) / 2 + 1
            taken = np.array([box for _, box in canvas.labels])
            place = min(places, key=partial(_covered, half=half, taken=taken))
            canvas.text(place, label, size, behind=theme.PAPER)


def clearest_place(
    canvas: Canvas,
    box: Box,
    at: dict[Any, Any],
    edges: Iterable[tuple[Any, Any]],
    node: Any,
    size: tuple[float, float],
    radius: float,
) -> Any:
    """The centre for something of this size, on the side of `node` where it covers least."""
    places = tuple((each, (float(x), float(y))) for each, (x, y) in at.items())
    return _clearest(box, places, tuple(edges), node, size, radius, _labels_in(canvas, box))


@lru_cache(maxsize=512)  # most frames ask the same, and this is most of the work of drawing a graph
def _clearest(
    box: Box, places: Any, edges: Any, node: Any, size: Any, radius: float, taken: tuple[Box, ...]
) -> Any:
    at = {each: np.array(place) for each, place in places}
    ends = np.reshape([(at[a], at[b]) for a, b in edges], (-1, 2, 1, 2))
    along = np.linspace(0, 1, 24)[:, None]
    dots = (ends[:, 0] + (ends[:, 1] - ends[:, 0]) * along).reshape(-1, 2)
    half = np.divide(size, 2)
    # Other nodes get a margin, since a label that touches one seems to be its name.
    nodes = [Box(x, y, 0, 0).inset(-radius - (0 if n == node else 5)) for n, (x, y) in at.items()]
    marks, labels = np.array(nodes), np.array([other.inset(-2, -1) for other in taken])
    costs = {}
    for side in SIDES:
        centre = at[node] + np.sign(side) * half + np.multiply(side, radius + 1)
        low, high = centre - half, centre + half
        covered = _covered(centre, half, marks) + 20 * _covered(centre, half, labels)
        crossed = ((low - 3 < dots) & (dots < high + 3)).all(axis=1).sum()  # 3 for an arrowhead
        outside = (low < box[:2]).any() or (high > (box.right, box.bottom)).any()
        costs[tuple(centre)] = covered + 20 * crossed + 100_000 * outside
    return min(costs, key=costs.__getitem__)


def label_nodes(
    canvas: Canvas,
    box: Box,
    at: dict[Any, Any],
    edges: Iterable[tuple[Any, Any]],
    labels: dict[Any, str],
    radius: float,
    colour: str = theme.INK,
    size: float = 12,
) -> None:
    """Put each label on the side of its node where it covers least."""
    edges, size = list(edges), max(size, canvas.least_size)
    for node, label in labels.items():
        room = lettering.width(label, size), size + 1
        centre = clearest_place(canvas, box, at, edges, node, room, radius)
        canvas.hotspots.append((canvas.text(centre, label, size, colour), ("place", node)))
