"""Random graphs and trees. A seed must always give the same one, so keep every random call."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from random import Random
from typing import Any, TypeAlias

import networkx as nx

from ..._numbers import whole
from ...worlds.game_tree import TreeGame
from ...worlds.graph import GraphProblem

Graph: TypeAlias = "nx.Graph[str]"
LETTERS = "ABCDEFHJKL"


def ladder(seed: int, nodes: int, one_way: bool) -> GraphProblem:
    """A worksheet's graph: two rows of nodes from S to G, with random edges between them."""
    middle = LETTERS[: whole("nodes", nodes, 4, 12) - 2]
    rng = Random(str(whole("seed", seed)))
    columns = ["S", *(middle[start : start + 2] for start in range(0, len(middle), 2)), "G"]
    edges = {(pair[0], pair[1]) for pair in columns if len(pair) == 2 and rng.random() < 0.6}
    for left, right in pairwise(columns):
        diagonal = rng.choice([(left[0], right[-1]), (left[-1], right[0])])
        edges |= {(left[0], right[0]), (left[-1], right[-1]), diagonal}
    graph = _weighted(rng, columns, list(edges), one_way)
    true = costs_to_goal(graph)
    h = {node: rng.randint((true[node] + 1) // 2, true[node]) for node in graph}
    return GraphProblem(graph, "S", "G", h)


def mesh(rng: Random, heights: Sequence[int], one_way: bool) -> Graph:
    """An exam's graph. Its letters are shuffled, so the alphabet says nothing of where to go."""
    while True:
        letters = iter(rng.sample(LETTERS, sum(heights)))
        middle = [
            "".join(next(letters) for _ in range(n)) for n in rng.sample(heights, len(heights))
        ]
        columns = ["S", *middle, "G"]
        rungs = [pair for column in middle for pair in pairwise(column) if rng.random() < 0.4]
        edges = [pair if rng.random() < 0.5 else (pair[1], pair[0]) for pair in rungs]
        for left, right in pairwise(columns):
            edges += [edge for edge in _zigzag(rng, left, right) if rng.random() < 0.8]
        graph = _weighted(rng, columns, edges, one_way)
        before_goal = graph.subgraph(set(graph) - {"G"})  # no search goes on through the goal
        if graph.degree("G") and len(nx.descendants(before_goal, "S")) == len(before_goal) - 1:
            return graph


def _zigzag(rng: Random, left: str, right: str) -> list[tuple[str, str]]:
    """As many edges between two columns as there can be without two crossing."""
    edges = [(left[0], right[0])]
    while len(left) > 1 or len(right) > 1:
        if rng.random() * (len(left) + len(right) - 2) < len(left) - 1:
            left = left[1:]
        else:
            right = right[1:]
        edges.append((left[0], right[0]))
    return edges


def _weighted(
    rng: Random, columns: list[str], edges: list[tuple[str, str]], one_way: bool
) -> Graph:
    graph: Graph = nx.DiGraph() if one_way else nx.Graph()
    for x, column in enumerate(columns):
        for place, name in enumerate(column):
            graph.add_node(name, pos=(x, len(column) - 1 - 2 * place))
    for here, there in sorted(edges, key=sorted):  # so that all neighbours are alphabetical
        graph.add_edge(here, there, weight=rng.randint(1, 9))
    return graph


def costs_to_goal(graph: Graph) -> dict[str, int]:
    return nx.shortest_path_length(graph, target="G", weight="weight")


def consistent_h(rng: Random, graph: Graph) -> dict[str, int]:
    """The true costs in a copy whose edges are cheaper. A dead end gets the highest of them."""
    cheaper = graph.copy()
    for _, _, edge in cheaper.edges(data=True):
        edge["weight"] = rng.randint(1, edge["weight"])
    h = costs_to_goal(cheaper)
    return {node: h.get(node, max(h.values())) for node in graph}


def uneven_h(rng: Random, graph: Graph) -> dict[str, int]:
    """Admissible, but exact at some nodes and far too low at others."""
    true = costs_to_goal(graph)
    return {node: rng.choice([true[node], ceil(true[node] / 4)]) for node in graph}


def nudged_h(rng: Random, graph: Graph) -> dict[str, int]:
    """A consistent h with one value moved, which may make it inconsistent."""
    h, node = consistent_h(rng, graph), rng.choice(sorted(set(graph) - {"G"}))
    return h | {node: max(1, h[node] + rng.randint(-4, 6))}


def game_tree(rng: Random) -> TreeGame:
    """MAX, MIN and MAX move. Every tree has 11 inner nodes and 16 different leaves."""
    values = iter(rng.sample(range(1, 31), 16))
    sizes = iter(rng.sample([2, 2, 2, 2, 2, 3, 3], 7))

    def last_move() -> list[Any]:
        return [next(values) for _ in range(next(sizes))]

    return TreeGame([[last_move() for _ in range(n)] for n in rng.sample([2, 2, 3], 3)])
