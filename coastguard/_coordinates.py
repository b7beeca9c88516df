"""Where a graph says that its nodes are."""

import math
from typing import Any

import networkx as nx

Points = dict[Any, tuple[float, float]]


def coordinates(graph: "nx.Graph[Any]") -> Points:
    """Each node's `x` and `y`, or else its `pos`. GraphML gives the numbers as text."""
    points = {}
    for node, facts in graph.nodes(data=True):
        try:
            given = (facts["x"], facts["y"]) if "x" in facts and "y" in facts else facts["pos"]
            points[node] = x, y = float(given[0]), float(given[1])
        except (LookupError, TypeError, ValueError):
            x = y = math.nan
        if not math.isfinite(x + y):
            raise ValueError(f"node {node!r:.40} has no numbers for x and y")
    return points


def could_be_degrees(points: Points) -> bool:
    return all(-180 <= x <= 360 and -90 <= y <= 90 for x, y in points.values())


def is_in_degrees(graph: "nx.Graph[Any]", points: Points) -> bool:
    """A crs has many spellings, so the numbers decide. Projected ones are far larger."""
    return graph.graph.get("crs") is not None and could_be_degrees(points)
