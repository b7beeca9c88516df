import pytest

import coastguard as cg
from coastguard.player.drawing.board import shorten
from coastguard.worlds.graph import romania
from tests.learn.student_searches import bfs_early_test
from tests.support import TINY, drawn, move_every_control


def broken(problem):
    return problem.successors(problem.initial)[7]


def test_an_own_function_races_like_ours():
    player = cg.race(romania(), ["BF", bfs_early_test])
    move_every_control(player)
    assert [result.expanded for result in player.results.values()] == [5, 5]
    assert drawn(player.at(-1)).count("Cost 450 in 3 actions") == 2


def test_a_lane_that_raises_says_why_and_the_rest_go_on():
    player = cg.race(romania(), ["AS", broken]).at(-1)
    assert "IndexError" in player.caption
    assert {"Failed", "Cost 418 in 4 actions"} <= set(drawn(player))


def test_predict_refuses_an_own_function():
    with pytest.raises(ValueError, match="your own function, use stepper"):
        cg.predict(romania(), bfs_early_test)


def test_an_error_is_shown_at_the_node_in_hand():
    assert "g = 0" in drawn(cg.stepper(romania(), broken))


def test_a_stopped_function_is_not_said_to_end():
    caption = cg.stepper(romania(), bfs_early_test, max_nodes=2).at(-1).caption
    assert "had got to the marked line" in caption and "A*" not in caption


def test_one_node_is_singular():
    assert "1 node · 0 expanded in all" in drawn(cg.stepper(TINY, bfs_early_test))


def test_a_state_too_large_for_python_to_print():
    assert shorten(2**20_000) == "(too long to print)"
