"""A picture shows only the numbers that its search uses, and shows them legibly."""

from itertools import combinations

import pytest

import coastguard as cg
from coastguard.search import beam
from coastguard.worlds.graph import romania, six_nodes
from coastguard.worlds.rescue import Stops
from tests.support import drawn


def estimates(player):
    return sorted(text for text in drawn(player) if text.startswith("h="))


@pytest.mark.parametrize(("code", "columns"), [("BF", ""), ("DF", ""), ("ID", ""), ("UC", "f")])
@pytest.mark.parametrize("tool", [cg.stepper, cg.predict])
def test_a_blind_search_shows_no_estimate(tool, code, columns):
    player = tool(six_nodes(), code)
    assert estimates(player) == []
    assert [text for text in drawn(player) if text in ("h", "f")] == list(columns)


def test_an_informed_search_shows_the_estimates_of_nodes_that_it_never_meets():
    assert estimates(cg.stepper(six_nodes(), "GR", max_nodes=1)) == [f"h={h}" for h in "23456"]


def test_a_given_heuristic_replaces_the_graphs_own():
    def high(state):
        return 0 if state == "G" else 77

    assert set(estimates(cg.stepper(six_nodes(), "AS", h=high))) == {"h=77"}
    assert set(estimates(cg.audit(six_nodes(), high).player)) == {"h=77"}


def test_a_diagnosis_shows_estimates_only_for_an_informed_search():
    def gives_up(problem):
        return None

    assert estimates(cg.diagnose(gives_up, "BF").player) == []
    assert estimates(cg.diagnose(gives_up, "AS").player)


@pytest.mark.parametrize(
    ("codes", "name"), [("UC AS", "Neamt"), ("UC GR AS", "N"), ("BF UC GR AS", "N")]
)
def test_a_narrow_lane_names_cities_by_their_initials(codes, name):
    assert drawn(cg.race(romania(), codes)).count(name) == len(codes.split())


@pytest.mark.parametrize("code", ["BF", "DF"])
def test_a_tree_has_the_first_action_on_the_left(code):
    player = cg.stepper(romania(), code, by="node").at(1)
    drawn(player)
    middle = player._canvas.box.w * 0.42
    across = {text: box.x for text, box in player._canvas.labels if box.x > middle}
    assert across["Sibiu"] < across["Timisoara"] < across["Zerind"]


@pytest.mark.parametrize("large_text", [False, True])
def test_no_two_names_on_the_map_overlap(large_text):
    problem = romania()
    player = cg.stepper(problem, "AS", large_text=large_text)
    drawn(player)
    first = dict(reversed(player._canvas.labels))  # the map is drawn before the other panels
    for a, b in combinations([first[city] for city in problem.graph], 2):
        assert min(a.right, b.right) <= max(a.x, b.x) or min(a.bottom, b.bottom) <= max(a.y, b.y)


def test_a_beam_that_ends_on_a_dearer_goal_names_its_best():
    sea = Stops(cg.gen_grid(seed=2, rows=15, columns=15, capacity=60, ships=11, stations=3))
    player = cg.stepper(sea, beam, by="node", width=2)
    assert "at a cost of 246" in player.at(-2).caption
    assert "best plan" in player.at(-1).caption and "at a cost of 245" in player.caption
    assert any("245" in text for text in drawn(player)[1:])
