"""A* on grid graphs against networkx's, in processor time, with making the problem included."""

import random
import time

import networkx as nx

from coastguard.search import astar
from coastguard.worlds.graph import GraphProblem

SIDE, REPEATS = 200, 15
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)


def manhattan(cell, goal=GOAL):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def weighted(cost):
    graph, rng = nx.grid_2d_graph(SIDE, SIDE), random.Random(0)
    for *_, edge in graph.edges(data=True):
        edge["weight"] = cost(rng)
    return graph


def seconds(function):
    start = time.process_time()
    function()
    return time.process_time() - start


def compare(name, graph, h):
    def ours():
        return astar(GraphProblem(graph, START, GOAL, h), progress=False)

    def theirs():
        return nx.astar_path(graph, START, GOAL, h)

    result = ours()
    assert abs(result.cost - nx.astar_path_length(graph, START, GOAL, h)) < 1e-9
    mine, other = map(
        min, zip(*((seconds(ours), seconds(theirs)) for _ in range(REPEATS)), strict=True)
    )
    print(
        f"{name}: {mine * 1000:.0f} ms against {other * 1000:.0f}, {mine / other:.2f} times, "
        f"with {result.expanded:,} expanded"
    )


if __name__ == "__main__":
    compare("every cost 1", nx.grid_2d_graph(SIDE, SIDE), manhattan)
    compare("every cost 1, no heuristic", nx.grid_2d_graph(SIDE, SIDE), None)
    compare("whole costs from 1 to 9", weighted(lambda rng: rng.randint(1, 9)), manhattan)
    compare("real costs from 1 to 2", weighted(lambda rng: 1 + rng.random()), manhattan)
    large = nx.grid_2d_graph(512, 512)
    print(f"making a 512x512 problem: {seconds(lambda: GraphProblem(large, START, GOAL)):.3f} s")
