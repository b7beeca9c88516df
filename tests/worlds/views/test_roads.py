import networkx as nx
import numpy as np
import pytest

import coastguard as cg
from coastguard.player.drawing.board import board_for
from coastguard.player.drawing.graph_layout import Layout
from coastguard.worlds.graph import GraphProblem, romania, street_map
from tests.support import control, drawn, python, send, settle

TOWN = street_map(1, 300)
NO_H = "h = 0: no estimates for this goal"


def click_on_map(player, across, down):
    page, box = player._canvas.box, next(b for b, v in player._canvas.hotspots if callable(v))
    x, y = box.x + across * box.w, box.y + down * box.h
    send(player, type="click", across=x / page.w, down=y / page.h)
    return settle(player).result


def test_clicks_on_a_map_move_the_goal_and_the_start(monkeypatch):
    monkeypatch.setattr("coastguard.worlds.graph.view.explorer.MOST_IN_A_MENU", 10)
    player = cg.explore(TOWN)
    goal = click_on_map(player, 0.01, 0.5).states[-1]
    control(player, "a click").value = "start"
    result = click_on_map(player, 0.99, 0.5)
    start = result.states[0]
    assert goal - min(TOWN) < 20 and max(TOWN) - start < 20  # numbered from west to east
    assert result.cost == pytest.approx(nx.shortest_path_length(TOWN, start, goal, "length"))
    assert {f"From {start} to {goal}", "h = great-circle distance"} <= set(drawn(player))


def test_a_map_keeps_its_proportions():
    at = dict(zip(TOWN, Layout(TOWN).points, strict=True))
    scales = [length / np.hypot(*(at[a] - at[b])) for a, b, length in TOWN.edges(data="length")]
    assert max(scales) / min(scales) < 1.01
    assert min(at, key=lambda node: at[node][1]) == max(TOWN, key=TOWN.nodes("y").__getitem__)


@pytest.mark.parametrize(
    "weight", ["weight", lambda here, there, edges: min(e["weight"] for e in edges.values())]
)
def test_a_route_follows_the_bends_of_the_cheapest_road(weight):
    graph = nx.MultiGraph()
    graph.add_nodes_from([(1000001, {"x": 0, "y": 10}), (1000002, {"x": 10, "y": 0})])
    graph.add_edge(1000001, 1000002, weight=30, geometry="LINESTRING (0 10, 10 10, 10 0)")
    graph.add_edge(1000001, 1000002, weight=20, geometry="LINESTRING (10 0, 0 0, 0 10)")
    roads = board_for(GraphProblem(graph, 1000001, 1000002, weight=weight)).roads
    assert len(roads.pieces) == 4
    assert roads.route([1000001, 1000002]).tolist() == [[0, 0], [0, 10], [10, 10]]


def test_the_picture_says_when_a_search_has_no_h():
    assert NO_H in drawn(cg.stepper(romania(goal="Iasi"), "AS"))
    assert NO_H in drawn(cg.race(romania(goal="Iasi"), "UC AS"))
    assert NO_H not in drawn(cg.stepper(romania(), "AS"))
    assert NO_H not in drawn(cg.stepper(romania(goal="Iasi"), "UC"))
    assert NO_H not in drawn(cg.stepper(romania(goal="Iasi"), "AS", h=len))


def test_a_unit_square_is_not_taken_for_degrees():
    labels = drawn(cg.explore(nx.random_geometric_graph(60, 0.25, seed=0)))
    assert any(label.endswith("straight-line distance") for label in labels)


@pytest.mark.parametrize(
    "graph", [nx.path_graph(1), nx.empty_graph(50), nx.gn_graph(9, seed=1), nx.grid_2d_graph(8, 8)]
)
def test_any_graph_can_be_explored(graph):
    player = cg.explore(graph)
    start, *_, goal = player.result.states * 2
    assert player.result.cost == nx.shortest_path_length(graph, start, goal) and drawn(player)


def test_a_saved_graph_does_not_depend_on_the_hash_seed(tmp_path):
    code = f"""
import hashlib, pathlib, coastguard as cg
from coastguard.worlds.graph import romania
page = pathlib.Path({str(tmp_path / "page.html")!r})
cg.stepper(romania(), "GR", by="node").save(page)
print(hashlib.sha1(page.read_bytes()).hexdigest())
"""
    assert python(code, PYTHONHASHSEED="1") == python(code, PYTHONHASHSEED="2")
