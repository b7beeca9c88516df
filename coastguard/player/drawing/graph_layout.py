"""Where a graph's nodes go in a picture."""

from typing import Any

import networkx as nx
import numpy as np

from ..._coordinates import coordinates, could_be_degrees, is_in_degrees
from .canvas import Box

MOST_LABELLED = 40
MOST_FOR_SPRING_LAYOUT = 300  # past this a spring layout is slow, and needs SciPy
WIDEST_TOWN = 2  # degrees


def fit(area: Box, low: Any, high: Any) -> tuple[float, Any]:
    """The scale, and then the shift, that centre these corners in `area` in true proportions."""
    scale = 1 / (max((high - low) / (area.w, area.h)) or 1)
    return scale, area.centre - (low + high) * scale / 2


class Layout:
    """`points` has a row for each node. They run from 0 to `size`, with y pointing down."""

    def __init__(self, graph: "nx.Graph[Any]") -> None:
        self.is_map = self.in_degrees = False
        self.remark = ""  # why the places are not the user's own
        self.given = self._places(graph)
        given = np.array([self.given[node][:2] for node in graph], dtype=float)
        self._stretch, self._west = np.array([1.0, -1.0]), -np.inf
        if self.in_degrees:
            # A degree of longitude is shorter, the further it is from the equator.
            self._stretch[0] = np.cos(np.radians((given[:, 1].min() + given[:, 1].max()) / 2))
            if np.ptp(given[:, 0] % 360) < np.ptp(given[:, 0]) - 180:
                self._west = 0  # it lies across the date line
        self._corner = np.zeros(2)
        self._corner = self.flat(given).min(axis=0)
        self.points = self.flat(given)
        self.size = self.points.max(axis=0)

    def _places(self, graph: "nx.Graph[Any]") -> Any:
        is_small = len(graph) <= MOST_LABELLED
        if is_small and len(own := nx.get_node_attributes(graph, "pos")) == len(graph):
            return own
        try:
            points = coordinates(graph)
        except ValueError as error:
            self.remark = f"Not a map: {error}"
        else:
            rows = np.array([*points.values()])  # a small patch far from 0, unlike a unit square
            is_town = np.ptp(rows, axis=0).max() < WIDEST_TOWN < abs(rows).max()
            self.in_degrees = is_in_degrees(graph, points) or (is_town and could_be_degrees(points))
            self.is_map = True
            return points
        if all(isinstance(n, tuple) and [type(c) for c in n] == [int, int] for n in graph):
            self.remark = ""
            return {node: node for node in graph}  # as networkx's grid graphs name their nodes
        if len(graph) > MOST_FOR_SPRING_LAYOUT:
            return nx.circular_layout(graph)
        return nx.spring_layout(graph.to_undirected(), seed=0, weight=None, iterations=200)

    def flat(self, given: Any) -> Any:
        """Rows of x and y as the graph has them, in the measure of `points`."""
        return (given + (given[:, :1] < self._west) * (360, 0)) * self._stretch - self._corner

    def stretched(self) -> Any:
        return np.where(self.size > 0, self.points / np.where(self.size > 0, self.size, 1), 0.5)

    def spread_in(self, area: Box) -> Any:
        """A map keeps its proportions. A diagram is stretched a little, to part its labels."""
        if self.is_map:
            scale, shift = fit(area, np.zeros(2), self.size)
            return self.points * scale + shift
        area = area.inset(max(0, area.w - 2.2 * area.h) / 2, 0)
        area = area.inset(0, max(0, area.h - 1.1 * area.w) / 2)
        return self.stretched() * (area.w, area.h) + area[:2]
