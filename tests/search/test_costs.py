"""The kind of number that a cost is written in does not change the answer."""

import math
import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import coastguard as cg
from coastguard.core.costs import rounded
from coastguard.search import (
    Problem,
    astar,
    bidirectional,
    branch_and_bound,
    ida_star,
    uniform_cost,
)
from coastguard.worlds.graph import GraphProblem
from tests.support import TINY

CHEAPEST = [uniform_cost, astar, ida_star, branch_and_bound, bidirectional]


class Roads(Problem):
    initial, goals = "S", ("G",)

    def __init__(self, costs, zero=0):
        self.costs, self.zero_cost = costs, zero

    def actions(self, state):
        return [b for a, b in self.costs if a == state]

    def result(self, state, action):
        return action

    def action_cost(self, state, action, result):
        return self.costs[state + result]

    def predecessors(self, state):
        return [(b, a, self.costs[a + b]) for a, b in self.costs if b == state]

    def is_goal(self, state):
        return state == "G"


@pytest.mark.parametrize("ties", ["nearest", "shallowest", "fifo", "lifo", "alphabetical"])
def test_decimals_are_expanded_in_the_order_of_exact_fractions(ties):
    for seed in range(40):
        rng, graph = random.Random(seed), nx.gnm_random_graph(14, 35, seed)
        for *_, edge in graph.edges(data=True):
            edge["exact"] = Fraction(rng.randint(1, 7), 10)
            edge["decimal"] = float(edge["exact"])
        exact, decimal = (
            uniform_cost(GraphProblem(graph, 0, 13, weight=name), ties=ties, trace=True)
            for name in ("exact", "decimal")
        )
        assert decimal.trace.expansions() == exact.trace.expansions()


def test_every_sum_of_two_prices_is_rounded_to_its_true_value():
    for a in range(1, 300):
        for b in range(a, 300):
            assert rounded(a / 100 + b / 100) == rounded((a + b) / 100)
    assert [rounded(x) for x in (math.inf, -math.inf, 1e308)] == [math.inf, -math.inf, 1e308]


@pytest.mark.parametrize("search", CHEAPEST)
def test_rounding_in_the_first_part_of_a_cost_does_not_hide_the_second(search):
    trip = Roads({"SG": (0.3, 5), "SA": (0.1, 0), "AG": (0.2, 0)}, zero=(0, 0))
    assert search(trip).plan == ["A", "G"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("search", CHEAPEST)
def test_small_whole_numbers_do_not_wrap_round(search):
    costs = dict(zip(["SA", "AG", "SG"], np.array([200, 100, 250], np.uint8), strict=True))
    graph = {"S": {"A": costs["SA"], "G": costs["SG"]}, "A": {"G": costs["AG"]}}
    pairs = Roads({edge: (cost, 0) for edge, cost in costs.items()}, zero=(0, 0))
    assert search(Roads(costs)).cost == search(GraphProblem(graph, "S", "G")).cost == 250
    assert search(pairs).cost == (250, 0)


def test_a_small_estimate_does_not_wrap_round():
    assert astar(Roads({"SA": 200, "AG": 100, "SG": 290}), {"A": np.uint8(100)}).expanded == 1


def test_rough_floats_reopen_no_state():
    graph = nx.grid_2d_graph(25, 25)
    graph.add_edges_from(((i, j), (i + 1, j + 1)) for i in range(24) for j in range(24))
    for a, b, edge in graph.edges(data=True):
        edge["weight"] = np.float32(math.dist(a, b))

    def octile(cell):
        low, high = sorted((24 - cell[0], abs(13 - cell[1])))
        return np.float32(high + (math.sqrt(2) - 1) * low)

    states = astar(GraphProblem(graph, (0, 0), (24, 13), octile), trace=True).trace.expansions()
    assert len(states) == len(set(states))


def test_a_weight_from_numpy_works_at_sea():
    assert astar(cg.Rescue(TINY), weight=np.float64(1.5)) == astar(cg.Rescue(TINY), weight=1.5)
