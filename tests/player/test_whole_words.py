"""What a picture must not round away, cut short or leave unsaid."""

import random

import pytest

import coastguard as cg
from coastguard.player.drawing.numerals import numeral, told_apart
from coastguard.search import beam
from coastguard.search.games import mcts
from coastguard.search.planning import parse
from coastguard.worlds.game_tree import TreeGame
from coastguard.worlds.graph import GraphProblem, romania
from coastguard.worlds.rescue import Tour
from tests.support import MEDIUM, drawn


@pytest.mark.parametrize(
    "leaves",
    [["17500.0", "17501.5"], ["0.33331", "0.33334"], ["3", "3.00001"], ["0.00002", "2500000.25"]],
)
def test_a_game_tree_writes_different_numbers_differently(leaves):
    game = TreeGame([float(leaf) if "." in leaf else int(leaf) for leaf in leaves])
    written = {leaf.removesuffix(".0") for leaf in leaves}
    assert written <= set(drawn(cg.stepper(game, "minimax").at(-1)))


def test_so_do_playouts_and_a_frontier():
    playouts = cg.stepper(TreeGame([0.501, 0.504]), mcts, playouts=6)
    assert {"0.501", "0.504"} <= set(drawn(playouts.at(-1)))
    graph = GraphProblem({"S": {"A": 1234567.001, "B": 1234567.002}}, "S", "B")
    frontier = cg.stepper(graph, "UC", by="node", panels="frontier").at(1)
    assert {"1234567.001", "1234567.002"} <= set(drawn(frontier))


def test_numbers_that_are_told_apart_keep_their_order():
    rng = random.Random(0)
    for _ in range(200):
        base = rng.uniform(-1, 1) * 10 ** rng.randrange(-4, 9)
        values = sorted({base * (1 + rng.choice([0, 1, 3]) / 10**n) for n in range(2, 11)})
        texts = told_apart(lambda values=values: [numeral(value, 3) for value in values])
        assert sorted(set(map(float, texts))) == list(map(float, texts))
        assert "e" not in "".join(texts)
    assert told_apart(lambda: [numeral(0.1 + 0.2), numeral(0.3)]) == ["0.3", "0.3"]


@pytest.mark.parametrize("searches", ["UC AS", "BF UC AS", "BF UC GR AS"])
def test_large_text_keeps_each_lanes_cost(searches):
    race = cg.race(romania(), searches, large_text=True).at(-1)
    costs = [text for text in drawn(race) if text.startswith("g =")]
    assert costs == [f"g = {result.cost}" for result in race.results.values()]


@pytest.mark.parametrize("large_text", [False, True])
def test_actions_are_written_whole_while_there_is_room(large_text):
    parcels = [f"parcel-{n}" for n in range(4)]
    task = parse(
        "(define (domain d) (:predicates (in ?x ?y)) "
        "(:action load-onto-the-ferry :parameters (?x ?y) :effect (in ?x ?y)))",
        f"(define (problem p) (:domain d) (:objects {' '.join(parcels)} north-ferry) (:init) "
        f"(:goal (and {' '.join(f'(in {parcel} north-ferry)' for parcel in parcels)})))",
    )
    actions = [f"load-onto-the-ferry {parcel} north-ferry" for parcel in parcels]
    assert set(actions) <= set(drawn(cg.stepper(task, large_text=large_text)))
    plan = [f"({action})" for action in actions]
    labels = drawn(cg.show(task, plan, large_text=large_text))
    assert set(plan) <= set(labels) and not any(text.endswith("…") for text in labels)


@pytest.mark.parametrize(
    "make",
    [
        lambda: cg.stepper(romania(), "BF", by="node", max_nodes=3),
        lambda: cg.predict(romania(), max_nodes=2),
        lambda: cg.race(romania(), "BF UC", max_nodes=3),
        lambda: cg.stepper(TreeGame([[1, 2], [3, 4], [5, 6]]), "minimax", max_nodes=2),
        lambda: cg.stepper(Tour(MEDIUM), "SA", by="node", max_nodes=3),
    ],
)
def test_a_stopped_search_says_so_on_every_frame(make):
    player = make()
    assert len(player) > 2
    for frame in range(len(player)):
        words = " ".join(drawn(player.at(frame)))
        assert "at a limit" in words or "Stopped at" in words


def test_a_search_that_ends_by_itself_does_not():
    lost = GraphProblem({"S": {"A": 1, "B": 2}, "B": {"G": 1}}, "S", "G")
    for player in cg.stepper(romania()), cg.stepper(lost, beam, width=1):
        assert "limit" not in " ".join(drawn(player))


@pytest.mark.parametrize("room", [260, 328, 700])
def test_a_click_on_a_stacked_picture_finds_the_cell_under_its_numbers(room):
    player = cg.stepper(MEDIUM, max_nodes=5)
    player._scene.paint(canvas := player._canvas, 0, room=room)
    column, row = [box for text, box in canvas.labels if text == "2"][:2]
    spot = canvas.value_at(column.centre[0] / canvas.box.w, row.centre[1] / canvas.box.h)
    assert spot == ("cell", (2, 2))
    assert canvas.least_size * room / canvas.box.w >= 11
