import pytest

import coastguard as cg
from coastguard.search.advanced import beam, branch_and_bound
from coastguard.search.planning import blocks, ff
from coastguard.worlds.graph import romania
from tests.support import MEDIUM, click, control, digraph, drawn, move_every_control, settle


def answer(player, name):
    row = next(text for text in drawn(player) if text[1:] == f". {name}")
    control(player, row[0]).click()
    return settle(player).caption


def test_a_question_gives_nothing_away():
    text = drawn(cg.predict(romania()).at(2))
    rows = [each[3:] for each in text if each[1:3] == ". "]
    assert rows == ["Fagaras", "Oradea", "Rimnicu Vilcea", "Timisoara", "Zerind"]
    assert text.count("?") == 5 and "413" not in text


def test_a_wrong_answer_is_explained_and_only_first_tries_score():
    player = cg.predict(romania())
    caption = answer(player, "Zerind")
    assert caption.startswith(
        "No: “Zerind” has f = 449 from g = 75, h = 374, but “Sibiu” has f = 393"
    )
    assert {"1. ✓ Sibiu", "3. ✗ Zerind"} <= set(drawn(player))
    assert answer(player.at(0), "Sibiu").startswith("Right") and player.score == (0, 1)
    answer(player.at(2), "Rimnicu Vilcea")
    answer(player.at(5).at(4), "Fagaras")  # after a look at the answer
    assert player.score == (1, 2)
    control(player, "Start again").click()
    assert (player.frame, player.score) == (0, (0, 0))


@pytest.mark.parametrize(
    ("algorithm", "frame", "right", "wrong"),
    [("UC", 0, "AB", "C"), ("BF", 2, "BC", "DE"), ("DF", 2, "DE", "BC")],
)
def test_every_legal_tie_is_right(algorithm, frame, right, wrong):
    player = cg.predict(digraph("SA1 SB1 SC2 AD AE EG"), algorithm)
    for name in right + wrong:
        assert answer(player.at(frame), name).startswith("Right" if name in right else "No")


def test_answering_by_clicks_and_keys():
    player = cg.predict(MEDIUM, "BF", max_nodes=60)
    assert click(player, ("cell", (4, 0))).frame == 0
    assert "not on the frontier" in player._status.value
    assert click(player, ("cell", (1, 1))).score == (1, 1)
    assert click(player.at(2), ("node", 3)).score == (2, 2)
    player.at(4)._handle({"type": "key", "key": "1"})
    assert player.frame == 5 and player.score[1] == 3
    assert any(text.startswith("8 of ") for text in drawn(player.at(100)))


@pytest.mark.parametrize("algorithm", ["ID", "IDA", "GR1", "AS2"])
@pytest.mark.parametrize("grid", [MEDIUM, "5,5;50;0,0;0,2;;"])
def test_every_control_of_a_quiz_works(grid, algorithm):
    player = cg.predict(grid, algorithm, max_nodes=40)
    move_every_control(player)
    assert "Frontier, by name" not in drawn(player.at(-1))


def test_searches_with_no_single_rule_are_refused():
    for search, options in [(beam, {"width": 2}), (branch_and_bound, {})]:
        with pytest.raises(ValueError, match="use stepper"):
            cg.predict(romania(), search, **options)


def test_a_click_on_a_city_answers():
    player = cg.predict(romania(), panels="board")
    assert click(player, ("place", "Iasi")).score == (0, 0)
    assert click(player, ("place", "Sibiu")).score == (1, 1)


def test_each_pass_is_asked_about_by_its_own_rule():
    assert (
        "takes a deepest node: “Sibiu” is at depth 1" in cg.predict(romania(), "IDA").at(1).caption
    )
    player = cg.predict(blocks("ca b", "abc"), ff, patience=1)
    assert "takes the lowest f" in player.at(-2).caption
