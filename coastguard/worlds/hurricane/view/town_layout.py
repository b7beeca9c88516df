"""Where a town's vertices are drawn, so that each has room for its labels."""

from typing import Any

import networkx as nx
import numpy as np

from ....player.drawing.graph_layout import MOST_LABELLED, Layout

PANEL = np.array([1.3, 1])  # the usual shape of a town's picture
MOST_UNCROWDED = 7
ROUNDS = 150


def town_positions(graph: "nx.Graph[Any]") -> dict[Any, Any]:
    """Each vertex's place, from 0 to 1 across and down."""
    points = Layout(graph).stretched()
    if 2 < len(graph) <= MOST_LABELLED:
        points = _turned(points)
    if MOST_UNCROWDED < len(graph) <= MOST_LABELLED:
        roads = np.argwhere(np.triu(nx.to_numpy_array(graph, weight=None), 1))
        points = _stretched(_spread(points * PANEL, roads))
    return dict(zip(graph, points, strict=True))


def _stretched(points: Any) -> Any:
    return (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9)


def _turned(points: Any) -> Any:
    """Turned so that the two nearest vertices are as far apart as can be."""

    def by(angle: float) -> Any:
        cos, sin = np.cos(angle), np.sin(angle)
        return _stretched(points @ [[cos, -sin], [sin, cos]])

    def least_gap(places: Any) -> float:
        gaps = np.linalg.norm((places[:, None] - places) * PANEL, axis=2)
        return float(gaps[np.triu_indices(len(places), 1)].min())

    return max(map(by, np.arange(12) * np.pi / 12), key=least_gap)


def _spread(points: Any, roads: Any) -> Any:
    """A spring layout bunches each district up. Let near vertices and roads push each other off."""
    room = 1.25 / np.sqrt(len(points))  # about the gap if they filled the panel evenly
    first, last = roads.T
    elsewhere = (np.arange(len(points))[:, None, None] != roads).all(axis=2)[..., None]

    def push(gaps: Any, reach: float) -> Any:
        lengths = np.linalg.norm(gaps, axis=-1, keepdims=True).clip(1e-9)
        return gaps / lengths * (reach / lengths - 1).clip(0)

    for stride in np.linspace(room / 10, 0, ROUNDS):
        along, offsets = points[last] - points[first], points[:, None] - points[first]
        share = (offsets * along).sum(axis=2) / (along**2).sum(axis=1).clip(1e-9)
        share = share.clip(0, 1)[..., None]
        off_roads = push(offsets - share * along, 0.7 * room) * elsewhere
        force = 2 * push(points[:, None] - points, room).sum(axis=1) + off_roads.sum(axis=1)
        np.add.at(force, first, 0.3 * along - (off_roads * (1 - share)).sum(axis=0))
        np.add.at(force, last, -0.3 * along - (off_roads * share).sum(axis=0))
        force /= np.linalg.norm(force, axis=1, keepdims=True).clip(1)
        points = (points + stride * force).clip(0, PANEL)
    return points
