import time

import pytest

import coastguard as cg
from coastguard.player.paths import traced
from coastguard.player.paths.scene import SearchScene
from coastguard.player.paths.source import listing
from coastguard.search import astar
from coastguard.worlds.graph import romania, six_nodes
from coastguard.worlds.rescue.view import explorer
from tests.search.test_algorithms import Line
from tests.support import MEDIUM, TINY, control, digraph, drawn, move_every_control, python, settle


def captions(player):
    return [player._scene.caption(frame) for frame in range(len(player))]


def test_the_stepper_shows_the_solvers_own_run():
    player = cg.stepper(romania(), astar).at(-1)
    assert player.result == astar(romania())
    assert {"g = 418", "Timisoara", "447", "A*: f = g + h"} <= set(drawn(player))


def test_a_reopening_is_shown():
    player = cg.stepper(digraph("SA1 SB3 AB1 BG3", h={"A": 4}))
    assert "Reopen “B”: it was expanded with g = 3, but this way costs 2." in captions(player)
    assert any(
        "(reopened)" in text
        for text in captions(cg.stepper(player._scene.board.problem, by="node"))
    )


@pytest.mark.parametrize("strategy", ["BF", "DF", "ID", "UC", "GR", "AS"])
def test_the_marked_line_is_the_one_that_did_the_step(strategy):
    words = {"push": ("push(", "frontier ="), "pop": ("pop()",), "expand": ("expand(",)}
    words["expand"] += ("moves_from(",)
    for step in cg.stepper(six_nodes(), strategy).result.trace.steps:
        lines = listing(step.code, step.code.co_filename)
        assert len(lines) <= 17, "an algorithm must fit on a slide"
        assert any(word in lines[step.line] for word in words.get(step.event, ("is_goal(",)))


@pytest.mark.parametrize("strategy", ["BF", "DF", "ID", "UC", "GR1", "AS2"])
@pytest.mark.parametrize("large_text", [False, True])
def test_going_back_gives_the_same_picture(strategy, large_text):
    player = cg.stepper(MEDIUM, strategy, max_nodes=400, large_text=large_text).at(30)
    picture = bytes(player._picture.value)
    for frame in (0, len(player) // 2, -1):
        assert drawn(player.at(frame))
        assert bytes(player._picture.value) != picture
    assert bytes(player.at(30)._picture.value) == picture


def test_the_sea_shows_the_current_nodes_state():
    player = cg.show(TINY, "right,pickup")
    assert "10" in drawn(player)
    assert {"19", "9", "deaths 1 · boxes lost 0 · aboard 9/50"} <= set(drawn(player.at(2)))


def test_a_search_that_stopped_can_be_viewed_and_says_why():
    assert "max_nodes" in cg.stepper(Line(), max_nodes=5).at(-1).caption
    assert "No solution" in cg.stepper(digraph("SA"), by="node").at(-1).caption


def test_a_problem_may_draw_itself():
    class Drawn(Line):
        def draw(self, ax, state):
            ax.set_title(f"at {state}")

    assert cg.stepper(Drawn(3)).at(-1)._canvas.easel.figure.axes[0].get_title() == "at 3"


def test_two_players_stay_independent():
    one, other = cg.stepper(six_nodes()), cg.stepper(romania())
    picture = bytes(other._picture.value)
    control(one, "Forward").click()
    assert (one.frame, other.frame, bytes(other._picture.value)) == (1, 0, picture)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setitem(traced.LIMITS, "max_nodes", 150)


@pytest.mark.parametrize(
    "make", [cg.explore, lambda: cg.sail(TINY), lambda: cg.show(TINY, cg.solve(TINY))]
)
def test_every_control_works_and_a_still_is_left_behind(make, quick):
    player = make()
    move_every_control(player)
    bundle, _ = player._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(bundle)


def test_a_fault_in_a_callback_is_shown_and_fails_the_tests(monkeypatch):
    player = cg.stepper(six_nodes())
    monkeypatch.setattr(SearchScene, "draw", lambda *_: {}["<planted>"])
    with pytest.raises(KeyError):
        move_every_control(player)
    assert "&lt;planted&gt;" in player._status.value


def test_sliders_set_the_grid(quick):
    player = cg.explore()
    control(player, "rows").value = 15
    control(player, "ships").value = 4
    problem = cg.Rescue(settle(player).grid)
    assert (problem.grid.rows, len(problem.grid.ships)) == (15, 4)
    assert player.result.trace.visits[0].node.state == problem.initial


def test_a_slow_search_is_dropped_when_a_control_moves(monkeypatch):
    def slow(state):
        time.sleep(0.02)
        return 0

    monkeypatch.setitem(explorer.HEURISTICS, "slow", slow)
    player = cg.explore(MEDIUM)
    control(player, "h").value = slow
    abandoned = player._worker
    assert abandoned.is_alive()
    control(player, "h").index = 0
    assert settle(player).result.solved and not abandoned.is_alive()


def test_sailing_by_hand():
    boat = cg.sail(TINY)
    assert control(boat, "pickup").disabled
    for name in ("down", "Back", "right", "pickup"):
        control(boat, name).click()
    assert settle(boat).plan == ["right", "pickup"]


def test_solving_loads_no_drawing_library_and_drawing_needs_no_graphviz():
    code = f"""
import sys
sys.modules["pygraphviz"] = sys.modules["pydot"] = None
import coastguard as cg
cg.solve("{TINY}", "AS1", True)
assert not {{"matplotlib", "pandas", "ipywidgets"}} & set(sys.modules)
print(cg.stepper("{TINY}").at(-1).result.cost)
"""
    assert python(code, PYTHONIOENCODING="utf-8").endswith("(1, 0)\n")
