"""A town: its roads, people, shelters and deadline."""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import dataclass
from math import dist, inf
from typing import Any

import networkx as nx

from ..._help import with_help
from ..._numbers import number, whole

MAX_VERTICES, MAX_EDGES = 500, 5000


@dataclass(frozen=True)
class Town:
    """A town for two drivers to evacuate.

    vertices: the names of its places.
    edges: roads as (vertex, vertex, weight), in the order in which drivers try them.
    people: how many wait at each vertex.
    shelters: the vertices where people are safe.
    deadline: the time at which the hurricane comes.

    >>> Town((1, 2), ((1, 2, 3),), {2: 4}, frozenset({1}), 6).people
    {2: 4}
    """

    vertices: tuple[Any, ...]
    edges: tuple[tuple[Any, Any, float], ...]
    people: Mapping[Any, int]
    shelters: frozenset[Any]
    deadline: float

    def __post_init__(self) -> None:
        if not 0 < len(self.vertices) <= MAX_VERTICES or len(self.edges) > MAX_EDGES:
            raise ValueError(f"a town has 1 to {MAX_VERTICES} vertices and up to {MAX_EDGES} edges")
        number("the deadline", self.deadline, 0)
        ends = (end for edge in self.edges for end in edge[:2])
        for vertex in {*ends, *self.people, *self.shelters}.difference(self.vertices):
            raise ValueError(f"the town has no vertex {vertex!r:.40}")
        for here, there, weight in self.edges:
            number(f"the weight of the edge {here}-{there}", weight, 1e-6)
        people = {v: whole(f"the people at vertex {v}", n, 0) for v, n in self.people.items()}
        object.__setattr__(self, "people", {v: n for v, n in people.items() if n})

    def graph(self) -> nx.Graph[Any]:
        """Nodes have `people` and `shelter`, edges `weight` and `order`, and the graph `deadline`.

        It is a MultiGraph if two roads join the same vertices.
        """
        parallel = len({frozenset(edge[:2]) for edge in self.edges}) < len(self.edges)
        graph: nx.Graph[Any] = (nx.MultiGraph if parallel else nx.Graph)(deadline=self.deadline)
        for vertex in self.vertices:
            graph.add_node(
                vertex, people=self.people.get(vertex, 0), shelter=vertex in self.shelters
            )
        for order, (here, there, weight) in enumerate(self.edges):
            graph.add_edge(here, there, weight=weight, order=order)
        return graph

    @classmethod
    def from_graph(cls, graph: nx.Graph[Any], deadline: float | None = None) -> Town:
        """The reverse of `graph()`. A missing weight is 1.

        graph: an undirected networkx graph.
        deadline: a time to use in place of the graph's own.
        """
        if not isinstance(graph, nx.Graph):
            raise TypeError(f"expected a networkx graph, not {graph!r:.40}")
        if graph.is_directed():
            raise ValueError("roads run both ways: pass graph.to_undirected()")
        deadline = graph.graph.get("deadline") if deadline is None else deadline
        if deadline is None:
            raise ValueError("the graph has no deadline: pass deadline=...")
        edges = sorted(graph.edges(data=True), key=lambda edge: edge[2].get("order", inf))
        return cls(
            tuple(graph),
            tuple((here, there, data.get("weight", 1)) for here, there, data in edges),
            dict(graph.nodes(data="people", default=0)),
            frozenset(vertex for vertex, shelter in graph.nodes(data="shelter") if shelter),
            deadline,
        )


@with_help
def generate(seed: int = 0, vertices: int = 7, deadline: float | None = None) -> Town:
    """A connected town of short roads, with people at about half of its vertices.

    vertices: how many, from 3 to 100.
    deadline: a time, or None for twice the number of vertices.

    >>> generate(seed=3) == generate(seed=3) != generate(seed=4)
    True
    """
    vertices = whole("vertices", vertices, 3, 100)
    rng, names = random.Random(whole("seed", seed)), range(1, vertices + 1)
    at = {name: (rng.random(), rng.random()) for name in names}
    everything = nx.complete_graph(names)
    nx.set_edge_attributes(
        everything, {(a, b): dist(at[a], at[b]) for a, b in everything.edges}, "weight"
    )
    roads = nx.minimum_spanning_tree(everything)
    for name in rng.sample(names, vertices // 2):
        if not_joined := sorted(nx.non_neighbors(roads, name)):
            roads.add_edge(name, min(not_joined, key=lambda other: dist(at[name], at[other])))
    shuffled, shelters = rng.sample(names, vertices), 1 + vertices // 8
    return Town(
        tuple(names),
        tuple((a, b, rng.randint(1, 3)) for a, b in sorted(map(sorted, roads.edges))),
        {name: rng.randint(1, 4) for name in sorted(shuffled[shelters:][: vertices // 2])},
        frozenset(shuffled[:shelters]),
        2 * vertices if deadline is None else deadline,
    )
