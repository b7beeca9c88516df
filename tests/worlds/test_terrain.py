import random
from math import sqrt

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coastguard.search import astar, bidirectional, breadth_first, greedy, ida_star, uniform_cost
from coastguard.worlds import terrain
from coastguard.worlds.terrain import Terrain, Walk, parse
from tests.support import shared

MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"


def as_graph(costs, diagonal):
    water = {(r, c) for r, row in enumerate(costs) for c, cost in enumerate(row) if cost}
    graph = nx.DiGraph()
    graph.add_nodes_from(water)
    for a in water:
        for b in water:
            apart = sorted(abs(x - y) for x, y in zip(a, b, strict=True))
            if apart == [0, 1]:
                graph.add_edge(a, b, weight=costs[b[0]][b[1]])
            elif apart == [1, 1] and diagonal and {(a[0], b[1]), (b[0], a[1])} <= water:
                graph.add_edge(a, b, weight=sqrt(2) * costs[b[0]][b[1]])
    return graph


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_searches_agree_with_networkx(diagonal):
    rng, solved = random.Random(1), 0
    for _ in range(60):
        costs = [rng.choices([0, 1, 2, 7], [2, 5, 1, 1], k=5) for _ in range(4)]
        graph = as_graph(costs, diagonal)
        start, goal = rng.sample(sorted(graph), 2)
        walk = Walk(Terrain(costs), start, goal, diagonal)
        results = [search(walk) for search in (uniform_cost, astar, ida_star, bidirectional)]
        results += [astar(walk, h) for h in (terrain.octile, terrain.euclidean, terrain.chebyshev)]
        if not nx.has_path(graph, start, goal):
            assert not any(result.solved for result in results)
            continue
        solved += 1
        least = nx.dijkstra_path_length(graph, start, goal)
        assert [result.cost for result in results] == pytest.approx([least] * 7)
        assert len(breadth_first(walk).plan) == nx.shortest_path_length(graph, start, goal)
    assert 30 < solved < 60


@pytest.mark.parametrize(("name", "most"), [("arena", None), ("maze512-32-9", 3)])
def test_a_scenario_gives_its_listed_length(name, most):
    """benchmarks/terrain.py checks the rest of the large map's."""
    cases = terrain.scenarios(shared(f"terrain/{name}.map.scen"))[:most]
    costs = [astar(walk, progress=False).cost for walk, _ in cases]
    assert len(costs) >= 3
    assert costs == pytest.approx([length for _, length in cases], rel=1e-5)


def test_x_is_the_column_and_no_corner_is_cut(tmp_path):
    (tmp_path / "my bay.map").write_text(MOVING_AI)
    (tmp_path / "a.scen").write_text("version 1\n0\tmaps/my bay.map\t3\t2\t0\t0\t2\t0\t4\n")
    ((walk, length),) = terrain.scenarios(tmp_path / "a.scen")
    assert (walk.goal, astar(walk).cost) == ((0, 2), length)
    (tmp_path / "a.scen").write_text("version 1\n\n0\tmy bay.map\t3\t2\t1\t0\t2\t0\t4\n")
    with pytest.raises(ValueError, match=r"line 3: the start, \(0, 1\), is on land"):
        terrain.scenarios(tmp_path / "a.scen")
    (tmp_path / "a.scen").write_text("version 1\n")
    with pytest.raises(ValueError, match="has no scenarios"):
        terrain.scenarios(tmp_path / "a.scen")


def test_berkeleys_maze_is_read():
    maze = parse("%%%%%\n%  P%\n%.%%%\n%%%%%\n")
    assert astar(Walk(maze)).plan == ["left", "left", "down"]


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeffS.#\r\n:*G\r\n",
        "  s . #\n\n  : * g  ",
        "S\t1\t#\n2\t5\tG",
        "S.#\r:*G",
        '"S","1","#"\n2,5,G\n,,',
    ],
)
def test_a_chart_as_people_type_it(typed):
    assert parse(typed) == parse("S.#\n:*G")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "empty"),
        ("S.\n.x", "line 2, cell 2"),
        ("S..\n\n.G", "line 3 has 2 cells, and line 1 has 3"),
        ("S.\nSG", "line 2 has a second S"),
        (MOVING_AI.replace("height 2", "height 3"), "line 2 says 'height 3'"),
        ("version 1\n", "scenarios"),
        ("1,5;2,5", "line 1, cell 1: '1,5'"),
        ("S 12 1\n1 15G", "line 2, cell 2"),
        ("1,,2", "line 1, cell 2"),
        ("0 1\n1 0", "line 1, cell 1: in a maze.*wall=0"),
        ("S.\nstart: 0, 1", "line 2 gives a second start"),
    ],
)
def test_a_bad_map_is_refused_with_the_place(text, error):
    with pytest.raises(ValueError, match=error):
        parse(text)


@pytest.mark.parametrize(
    ("ends", "error"),
    [({}, "no start"), ({"start": (0, 0), "goal": (2, 0)}, "outside"), ({"start": (0, 1)}, "land")],
)
def test_a_walk_needs_water_at_both_ends(ends, error):
    with pytest.raises(ValueError, match=error):
        Walk(parse(MOVING_AI), **ends)


def test_a_generated_chart_has_a_way_and_survives_its_text():
    for seed in range(30):
        chart = terrain.generate(seed, 5 + seed % 9, 12)
        assert astar(Walk(chart)).solved
        assert parse(str(chart)) == chart


@pytest.mark.parametrize("gap", [" ", "\t", ",", ", ", ";", "   "])
def test_numbers_with_gaps_between_them_are_costs(gap):
    assert parse("1 12 1\n1 15 1".replace(" ", gap)).costs == ((1, 12, 1), (1, 15, 1))
    assert parse("S 10.0 #\n* 20 G".replace(" ", gap)) == Terrain(
        [[1, 10, 0], [5, 20, 1]], (0, 0), (1, 2)
    )


@pytest.mark.parametrize("text", ["S479\n1211", "S 4 7 9\n1 2 1 1", "S4 7 9\n.: .."])
def test_digits_are_cells_where_no_number_stands_apart(text):
    assert parse(text) == Terrain([[1, 4, 7, 9], [1, 2, 1, 1]], (0, 0))


@given(st.data(), st.integers(1, 3), st.sampled_from([1, 9, 12, 999_999]))
def test_every_chart_survives_its_text(data, columns, highest):
    row = st.lists(st.integers(0, highest), min_size=columns, max_size=columns)
    end = st.none() | st.tuples(st.integers(-1, 3), st.integers(-1, 3))
    chart = data.draw(st.builds(Terrain, st.lists(row, min_size=1, max_size=3), end, end))
    assert parse(str(chart)) == chart


def test_the_text_keeps_the_ground_under_the_ends():
    chart = Terrain([[3, 1, 5]], (0, 0), (0, 2))
    assert str(chart) == "~.*\nstart: 0, 0\ngoal: 0, 2"
    assert astar(Walk(parse(str(chart)))).cost == 6


def test_the_example_traps_greedy_search():
    walk = Walk(terrain.example())
    assert astar(walk).cost < min(greedy(walk).cost, breadth_first(walk).cost)
