"""Charts as people hold them: arrays, lists and text of any costs."""

import io
from math import inf, isclose, nan

import networkx as nx
import numpy as np
import pytest

import coastguard as cg
from coastguard.search import astar
from coastguard.worlds import terrain
from coastguard.worlds.terrain import Walk, from_costs, parse


def array(seed):
    rng = np.random.default_rng(seed)
    costs = rng.choice([0.01, 0.3, 1, 2.5, 4000.25], (6, 7)) * rng.choice([1, 1.1], (6, 7))
    costs[1:5][rng.random((4, 7)) < 0.2] = inf
    costs[:, 3] = np.minimum(costs[:, 3], 9)
    return costs


@pytest.mark.parametrize("seed", range(8))
def test_every_heuristic_finds_the_cost_that_networkx_does(seed):
    costs, graph = array(seed), nx.grid_2d_graph(6, 7).to_directed()
    best = nx.dijkstra_path_length(graph, (0, 0), (5, 6), lambda _, there, __: costs[there])
    chart = from_costs(costs, (0, 0), (5, 6))
    for h in (terrain.manhattan, terrain.octile, terrain.euclidean, terrain.chebyshev):
        assert isclose(astar(Walk(chart), h).cost, best)
    assert cg.audit(Walk(chart, diagonal=True)).consistent


@pytest.mark.parametrize("gap", [" ", ",", "\t", ", "])
def test_every_form_gives_the_same_chart(gap):
    chart = from_costs(costs := array(0))
    np.savetxt(text := io.StringIO(), costs, delimiter=gap)
    assert parse(text.getvalue()) == from_costs(costs.tolist()) == parse(str(chart)) == chart
    assert parse(f"12{gap}15\n1.5{gap}2.5").costs == ((12, 15), (1.5, 2.5))


@pytest.mark.parametrize(
    "read",
    [
        lambda **wall: from_costs([[0, 1], [0, 0]], **wall),
        lambda **wall: from_costs(np.array([[0, 1], [0, 0]], bool), **wall),
        lambda **wall: parse("01\n00", **wall),
        lambda **wall: parse("0 1\n0 0", **wall),
    ],
)
def test_a_maze_must_say_which_is_the_wall(read):
    with pytest.raises(ValueError, match=r"either may be the wall\. Pass wall=0 or wall=1"):
        read()
    assert (str(read(wall=1)), str(read(wall=0))) == (".#\n..", "#.\n##")


def test_a_maze_may_mark_its_ends():
    assert str(parse("S 1 G\n0 0 0", wall=1)) == str(parse("S0G\n111", wall=0)) == "S#G\n..."


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([[1, 2], [3, -1]], "row 1, column 1: -1 is not a positive cost.*wall=-1"),
        ([[2, 0]], "wall=0"),
        ([[1, nan]], "nan is not a positive cost"),
        ([[1, "2"]], "'2' is not"),
        ([[1, 2], [1]], "row 1 has 1 cells"),
        ([1, 2], "a list of rows"),
        (np.ones((2, 2, 2)), "a list of rows"),
        (np.ones((3000, 3000), bool), "the limit is 4,000,000"),
    ],
)
def test_what_is_no_chart_is_named(rows, words):
    with pytest.raises((ValueError, TypeError), match=words):
        from_costs(rows)


def test_the_key_gives_the_costs_of_each_shade():
    chart = from_costs([[0.5, 0.5, 20], [inf, 300, 4000]], (0, 0), (1, 2))
    names = cg.explore(chart)._scene.board.names
    assert list(names.values()) == ["land", "0.5", "20", "300", "4000"]
