"""Where a graph's nodes are, and the heuristics that measure between them."""

import math
import warnings
from collections.abc import Callable, Iterable
from statistics import median
from typing import Any

import networkx as nx

from ..._coordinates import coordinates, could_be_degrees, is_in_degrees

EARTH_RADIUS = 6_371_009  # metres, as in OSMnx
SAME_UNITS = 2  # if some edge costs from 1 to this many times its distance, the units agree
FAR_TOO_CHEAP = 20  # times cheaper than the usual edge, for its distance


def on_the_globe(longitude: float, latitude: float) -> tuple[float, float, float]:
    east, north = math.radians(longitude), math.radians(latitude)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)


def great_circle(one: Iterable[float], other: Iterable[float]) -> float:
    """Metres between two points that `on_the_globe` gave."""
    return 2 * EARTH_RADIUS * math.asin(min(1, math.dist(one, other) / 2))


class Distance:
    """The distance between two nodes, as the crow flies."""

    def __init__(self, graph: "nx.Graph[Any]", name: str) -> None:
        name = "-".join(name.lower().replace("_", " ").split())
        if name not in ("straight-line", "great-circle"):
            raise ValueError(
                f'as a name, h must be "straight-line" or "great-circle", not {name!r:.40}'
            )
        points = coordinates(graph)
        if name == "great-circle" and not could_be_degrees(points):
            raise ValueError(
                'h="great-circle" needs longitude in x and latitude in y, and these are not '
                'degrees. For a projected map, use h="straight-line"'
            )
        self.name = "great-circle" if is_in_degrees(graph, points) else name
        self._points: dict[Any, Any] = points
        self._measure: Callable[[Any, Any], float] = math.dist
        if self.name == "great-circle":
            self._points = {node: on_the_globe(*point) for node, point in points.items()}
            self._measure = great_circle

    def between(self, here: Any, there: Any) -> float:
        return self._measure(self._points[here], self._points[there])

    def safe_scale(self, edges: Iterable[tuple[Any, Any, Any]]) -> float:
        """What to multiply a distance by, so that no (here, there, cost) costs less than that.

        This makes h consistent in any units. For times, it divides by the top speed.
        """
        rates = {}
        for here, there, cost in edges:
            if (distance := self.between(here, there)) and cost < math.inf:
                rates[here, there] = float(cost / distance)
        if not rates:
            return 1
        here, there = cheapest = min(rates, key=rates.__getitem__)
        if rates[cheapest] * FAR_TOO_CHEAP < median(rates.values()):
            warnings.warn(
                f"the edge from {here!r} to {there!r} costs far less than others for its distance. "
                f"So that plans are still the cheapest, h is only {rates[cheapest]:.3g} × distance",
                stacklevel=2,
            )
        return 1 if 1 <= rates[cheapest] < SAME_UNITS else rates[cheapest]
