import networkx as nx
import pytest

import coastguard as cg
from coastguard.player.paths import traced
from coastguard.search import catalog
from coastguard.search.tracing.runner import search
from coastguard.worlds import herding, maze
from coastguard.worlds.graph import GraphProblem, romania
from tests.support import MEDIUM, TINY, control, drawn, move_every_control, settle


def algorithms(player):
    return dict(player._choices["algorithm"].options)


@pytest.mark.parametrize("code", ["UC", "AS", "IDA", "BI"])
def test_each_start_and_goal_gets_a_cheapest_plan(code):
    problem = romania()
    player = cg.explore(problem, code)
    for start, goal in [("Lugoj", "Bucharest"), ("Lugoj", "Oradea"), ("Oradea", "Oradea")]:
        control(player, "from").value, control(player, "to").value = start, (goal,)
        cheapest = nx.shortest_path_length(problem.graph, start, goal, "weight")
        assert settle(player).result.cost == cheapest
        assert f"From {start} to {goal}" in drawn(player.at(-1))
        assert ("h = 0" in " ".join(drawn(player))) == (goal != "Bucharest" and "A" in code)
    assert problem.initial == "Arad"


def test_only_the_problems_own_goal_has_estimates():
    player = cg.explore(romania())
    for goal, first in (("Iasi", 0), ("Bucharest", 366)):
        control(player, "to").value = (goal,)
        assert settle(player).result.trace.visits[0].h == first


def test_a_backward_node_is_drawn_with_its_cost_to_the_goal():
    player = cg.explore(romania(), "BI", by="node")
    assert any("g = 85, to the goal" in drawn(player.at(n)) for n in range(len(player)))


def test_several_goals_and_a_weight_function():
    def uphill(here, there, edge):
        return None if {here, there} == {0, 4} else 70 if there > here else 30

    player = cg.explore(GraphProblem(nx.cycle_graph(5), 0, [3, 4], weight=uphill))
    labels = drawn(player)
    assert player.result.cost == 210 and "From 0 to 3 or 4" in labels
    assert labels.count("70") == labels.count("30") == 4
    control(player, "to").value = (4,)
    assert settle(player).result.cost == 280
    move_every_control(player)


def test_a_subclass_keeps_its_rules():
    class Tolls(GraphProblem):
        def action_cost(self, state, action, result):
            return 10

    player = cg.explore(Tolls(nx.path_graph(4), 0, 3))
    control(player, "from").value = 1
    assert settle(player).result.cost == 20 and control(player, "to").disabled


def test_the_menus_come_from_the_catalogue(monkeypatch):
    monkeypatch.setattr(catalog, "CATALOG", dict(catalog.CATALOG))

    @search
    def climb(problem, h=None):
        node = problem.root()
        while not problem.is_goal(node.state):
            node = list(problem.expand(node))[-1]
        return node

    catalog.declare(climb, code="CL", title="Climbing search")
    assert {"IDA*", "Climbing", "Bidirectional"} <= set(algorithms(cg.explore(romania())))
    player = cg.explore(TINY, "BF")
    assert {"IDA*", "Climbing"} <= set(algorithms(player))
    assert "Bidirectional" not in algorithms(player) and control(player, "h").disabled
    player._choices["algorithm"].label = "IDA*"
    assert settle(player).result.cost == (1, 0) and not control(player, "h").disabled


@pytest.mark.parametrize("subject", [MEDIUM, romania()], ids=["sea", "graph"])
def test_the_advice_at_a_limit_can_be_followed(subject, monkeypatch):
    monkeypatch.setitem(traced.LIMITS, "max_nodes", 2)
    caption = cg.explore(subject, "AS").at(-1).caption
    assert "another algorithm" in caption and "Raise" not in caption


def test_what_cannot_be_explored_is_refused():
    with pytest.raises(ValueError, match="no nodes"):
        cg.explore(nx.Graph())
    with pytest.raises(ValueError, match="use stepper"):
        cg.explore(TINY, "OPT")
    with pytest.raises(
        TypeError, match="here explore takes maze, memory, sensors, fog, large_text"
    ):
        cg.explore(maze.example(), seed=1)


def test_a_subclass_defined_anywhere_is_shown_as_its_world():
    class Mine(maze.Maze):
        pass

    assert "never sees this map" in cg.show(Mine(("S.E",))).caption


def test_frames_are_whole_numbers():
    player = cg.show(herding.run(max_ticks=9))
    assert player.at(5.0).frame == 5
    for frame in (True, 2.5, 10, "3"):
        with pytest.raises(ValueError, match="frame must be a whole number"):
            player.at(frame)
