import pytest

import coastguard as cg
from coastguard.search import Problem
from coastguard.worlds.graph import romania
from tests.support import MEDIUM, TINY, control, digraph, drawn, move_every_control


class Doubling(Problem):
    initial = 1

    def actions(self, state):
        return ["add", "double"]

    def result(self, state, action):
        return state + 1 if action == "add" else state * 2

    def is_goal(self, state):
        return state == 10


def test_counts_are_live_and_a_result_waits_for_the_finish():
    player = cg.race(romania(), "UC AS")
    assert drawn(player.at(2)).count("2 expanded · 5 generated · 3 waiting") == 1
    assert drawn(player).count("searching") == 2
    assert {"Uniform-cost (UC)", "A* (AS)"} <= set(drawn(player))
    control(player, "Next finish").click()
    assert player.frame == 5 and drawn(player).count("Cost 418 in 4 actions") == 1
    control(player, "Next finish").click()
    assert player.frame == len(player) - 1 == 12
    assert drawn(player).count("Cost 418 in 4 actions") == 2


@pytest.mark.parametrize("strategies", ["ID AS", "BF DF UC", None])
@pytest.mark.parametrize("problem", [TINY, "5,5;50;0,0;0,2;;", Doubling()])
def test_any_problem_in_any_number_of_lanes(problem, strategies):
    player = cg.race(problem, strategies, max_nodes=30)
    move_every_control(player)
    text = " ".join(drawn(player.at(-1)))
    for result in player.results.values():
        assert f"{result.expanded} expanded" in text and f"{result.generated} generated" in text


def test_heuristics_race():
    player = cg.race(romania(), heuristics=[lambda state: 0, romania().h])
    assert [result.expanded for result in player.results.values()] == [12, 5]


def test_lanes_with_no_plan_say_why():
    assert "Stopped at a limit" in drawn(cg.race(MEDIUM, "BF UC", max_nodes=3).at(-1))
    assert "No solution" in drawn(cg.race(digraph("SA"), "BF UC").at(-1))


@pytest.mark.parametrize("strategies", ["BF", "BF DF ID UC AS"])
def test_too_few_or_too_many(strategies):
    with pytest.raises(ValueError, match="two to four"):
        cg.race(TINY, strategies)


def test_a_search_that_is_stopped_with_a_plan_has_not_finished():
    player = cg.race(digraph("SG9 SA1 AB1 BG1"), "BI UC", max_nodes=1).at(-1)
    assert "Stopped: cost 9 so far" in drawn(player) and "finished" not in player.caption
