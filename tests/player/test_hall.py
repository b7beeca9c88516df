"""The pictures of searches, as the back of a hall sees them."""

from itertools import combinations

import pytest

import coastguard as cg
from coastguard.player.drawing import theme
from coastguard.search import astar, beam, branch_and_bound
from coastguard.search.planning import example
from coastguard.worlds.graph import romania, six_nodes
from coastguard.worlds.rescue import Stops, Tour
from tests.support import MEDIUM, TINY, control, drawn


def large_sea(ships):
    return cg.gen_grid(seed=2, rows=15, columns=15, capacity=60, ships=ships, stations=3)


SEAS = {
    "small sea": lambda: cg.stepper(MEDIUM, max_nodes=60),
    "large sea": lambda: cg.stepper(large_sea(5), max_nodes=60),
    "beam": lambda: cg.stepper(Stops(large_sea(11)), beam, width=3),
    "explorer": lambda: cg.explore(large_sea(2)),
    "voyage": lambda: cg.show(large_sea(2), astar(cg.Rescue(large_sea(2)))),
    "quiz at sea": lambda: cg.predict(large_sea(5), max_nodes=20),
    "two at sea": lambda: cg.race(large_sea(5), "UC AS2", max_nodes=60),
    "three at sea": lambda: cg.race(MEDIUM, "BF UC AS2", max_nodes=60),
    "four at sea": lambda: cg.race(large_sea(5), max_nodes=60),
}
PICTURES = SEAS | {
    "six nodes": lambda: cg.stepper(six_nodes()),
    "Romania": lambda: cg.stepper(romania()),
    "Romania explored": lambda: cg.explore(romania(), "UC"),
    "route": lambda: cg.show(romania(), astar(romania())),
    "diagnosis": lambda: cg.diagnose(lambda problem: None, "AS").player,
    "planning": lambda: cg.stepper(example()),
    "quiz": lambda: cg.predict(romania()),
    "two lanes": lambda: cg.race(romania(), "UC AS"),
    "four lanes": lambda: cg.race(romania()),
}


def each_view(player):
    """Paint a few frames of all the panels and of each alone, in normal and then large text."""
    scene, canvas = player._scene, player._canvas
    for hidden in [set(), *(set(scene.panels) - {name} for name in scene.panels)]:
        for frame in (0, len(scene) // 2, len(scene) - 1):
            for large_text in (False, True):
                scene.hidden = frozenset(hidden or scene.left_out(large_text))
                scene.paint(canvas, frame, large_text)
                yield canvas


@pytest.mark.parametrize("name", PICTURES)
def test_no_label_overlaps_another_or_leaves_the_picture(name):
    for canvas in each_view(PICTURES[name]()):
        for text, box in canvas.labels:
            assert 0 <= box.x <= box.right <= canvas.box.w, text
            assert 0 <= box.y <= box.bottom <= canvas.box.h, text
        for (one, a), (other, b) in combinations(canvas.labels, 2):
            across = min(a.right, b.right) - max(a.x, b.x)
            down = min(a.bottom, b.bottom) - max(a.y, b.y)
            assert min(across, down) < 0.01, (one, other)


def cell_share(canvas):
    """How much of the picture's width one cell of the sea takes."""
    cells = (box for box, spot in canvas.hotspots if spot[0] == "cell")
    return next((box.w / canvas.box.w for box in cells), 0)


@pytest.mark.parametrize("name", SEAS)
def test_large_text_never_shrinks_a_sea(name):
    shares = [cell_share(canvas) for canvas in each_view(SEAS[name]())]
    assert shares[0] > 0
    assert all(large >= normal for normal, large in zip(shares[::2], shares[1::2], strict=True))


def test_a_large_sea_is_large_and_keeps_its_numbers():
    player = SEAS["large sea"]().at(0)
    assert 15 * cell_share(player._canvas) > 0.4
    assert {str(ship.passengers) for ship in cg.Rescue(large_sea(5)).grid.ships} <= set(
        drawn(player)
    )


@pytest.mark.parametrize("large_text", [False, True])
def test_the_frontier_shows_the_node_that_is_added_however_far_down(large_text):
    player = cg.stepper(MEDIUM, "BF", max_nodes=40, large_text=large_text)
    scene = player._scene
    frame = max(n for n in range(len(scene)) if scene.caption(n).startswith("Add"))
    waiting = len(scene.timeline.at(frame).frontier)
    labels = drawn(player.at(frame))
    assert waiting > 20 and f"“{labels[labels.index(f'{waiting}.') + 1]}”" in player.caption


def test_a_panel_alone_is_all_that_is_drawn():
    titles = {"board": "From Arad to Bucharest", "frontier": "Frontier, next first"}
    titles |= {"tree": "Search tree", "code": "A*: f = g + h"}
    for name, title in titles.items():
        player = cg.stepper(romania(), panels=name, large_text=True)
        assert set(titles.values()) & set(drawn(player)) == {title}


def test_a_voyage_tells_what_was_saved_from_what_was_lost():
    plan = "right,pickup,retrieve,right,drop"
    assert "saved 0 · boxes retrieved 1" in drawn(cg.show(TINY, plan).at(-2))
    assert "saved 9 · boxes retrieved 1" in drawn(cg.sail(TINY, plan))


def test_sailing_keeps_the_panels_that_were_chosen():
    assert "Plan" in drawn(cg.sail(TINY))
    player = cg.sail(TINY, panels="board")
    control(player, "right").click()
    assert player.plan == ["right"] and "Plan" not in drawn(player)


def test_the_last_frame_shows_the_answer():
    player = cg.stepper(Stops(large_sea(11)), beam, by="node", width=range(1, 41))
    control(player, "width").value = 40
    player._worker.join()
    assert player.result.cost == 221 and "deaths 221 · aboard 9/60" in drawn(player)


@pytest.mark.parametrize("search", ["BF", "DF", "ID", "GR", "IDA", "BI", beam, branch_and_bound])
@pytest.mark.parametrize("by", ["line", "node"])
def test_every_search_ends_on_its_answer(search, by):
    player = cg.stepper(romania(), search, by=by).at(-1)
    assert f"g = {player.result.cost}" in drawn(player)


def test_a_problem_without_boxes_marks_none_as_lost():
    stops = Stops(TINY)
    marks = cg.show(stops, astar(stops)).at(-1)._canvas.marks
    shapes = [getattr(mark, "shape", None) for mark in marks]
    assert theme.HULL in shapes and theme.CROSS not in shapes


@pytest.mark.parametrize(
    ("make", "spare", "title"),
    [
        (lambda: cg.stepper(romania()), "code", "A*: f = g + h"),
        (lambda: cg.stepper(Tour(MEDIUM)), "code", "Hill climbing"),
        (lambda: cg.race(romania(), "UC AS"), "tree", "Search tree"),
    ],
)
def test_a_panels_button_is_pressed_only_while_it_is_drawn(make, spare, title):
    player = make()
    presses = [("Aa", False), ("Aa", True), ("Aa", False), (spare, True), ("Aa", True)]
    for button, is_shown in [*presses, (spare, False), ("Aa", False), ("Aa", False)]:
        control(player, button).value ^= True
        assert (title in drawn(player)) == control(player, spare).value == is_shown
