import pytest

import coastguard as cg
from coastguard.search.games import expectimax, mcts
from coastguard.worlds.game_tree import Chance, TreeGame
from coastguard.worlds.hurricane import Evacuation, generate, play
from tests.search.test_catalog import pasted
from tests.search.test_chance import BOOK, DICE, Endless, Rerolls
from tests.support import control, drawn, settle


def captions(player):
    return [player._scene.caption(frame) for frame in range(len(player))]


def test_chance_is_drawn_with_its_probabilities_and_its_sum_is_told():
    player = cg.stepper(TreeGame(DICE)).at(-2)
    assert "worth 0.8333 on average: 0.5 × 0 + 1/3 × −2 + 1/6 × 9." in player.caption
    assert {"Expectimax", "Chance", "a: 0.5", "b: 1/3", "c: 1/6"} <= set(drawn(player))
    assert "Chance gives “b” with probability 1/3." in captions(player)


def test_a_wrong_mean_is_not_called_the_worth():
    said = " ".join(captions(cg.stepper(TreeGame(DICE), pasted(expectimax, "p * ", ""))))
    assert "is given the value 6" in said and "on average" not in said


def plain_minimax(game, state):
    if game.is_over(state):
        return game.utility(state)
    values = [plain_minimax(game, child) for child in game.children(state)]
    return max(values) if game.maximises(state) else min(values)


def plain_expectimax(game, state):
    if game.is_over(state):
        return game.utility(state)
    if odds := game.chances(state):
        return sum(odds[a] * plain_expectimax(game, game.result(state, a)) for a in odds)
    values = [plain_expectimax(game, child) for child in game.children(state)]
    return max(values) if game.maximises(state) else min(values)


def test_a_plain_function_is_followed_through_chance_or_told_that_it_ignores_it():
    said = captions(cg.stepper(TreeGame(DICE), plain_expectimax))
    assert "By the leaves that it saw, this is worth 0.8333." in said
    assert said[-1] == "It returned 3.0."
    for search in plain_minimax, "alpha-beta":
        assert "Use expectimax or mcts" in cg.stepper(TreeGame(DICE), search).caption


def test_a_playout_shows_its_four_phases_with_the_numbers_of_that_moment():
    player = cg.stepper(TreeGame([[4], [0]]), "MCTS", playouts=3)
    said = captions(player)
    assert said[9:] == [
        # 1.4 * (4 - 0) * sqrt(ln 2 / 1) = 4.66
        "Select: MAX takes “a”, with the highest UCB. "
        "Its mean for MAX is 4, and a bonus of 4.66 for doubt makes 8.66.",
        "Expand: MIN has not yet tried “a” here, so it joins the tree.",
        "Simulate: no move is played from here, and the utility is 4.",
        "Back up 4: “a” now has 1 visit, and a mean of 4.",
        "Back up 4: “a” now has 2 visits, and a mean of 4.",
        "Back up 4: the root now has 3 visits, and a mean of 2.67.",
        "MAX chooses “a”, with 2 of 3 visits and a mean of 4.",
    ]
    assert {"8.66", "4.66", "n=2", "playout 3"} <= set(drawn(player.at(9)))
    assert "n=3" not in drawn(player)
    assert "4, after 1 move" in drawn(player.at(2))
    assert len(cg.stepper(TreeGame(BOOK), mcts, playouts=7, by="node")) == 1 + 7


def test_a_changed_rule_is_not_called_ucb():
    said = " ".join(captions(cg.stepper(TreeGame(BOOK), pasted(mcts, " + c", " - c"), playouts=9)))
    assert "highest score" in said and "UCB" not in said


@pytest.mark.parametrize(
    "game",
    [
        TreeGame(5),
        TreeGame(list(range(26))),
        TreeGame([Chance([(1, 2, 3), [(0, 1, 0), (2, 2, 2)]]), (1, 1, 1)]),
        Rerolls(),
        Endless(),
        Evacuation(generate(2)),
    ],
)
def test_any_game_is_drawn_at_each_kind_of_step(game):
    player = cg.stepper(game, mcts, playouts=60, large_text=True)
    assert all(captions(player))
    last = {step.kind: n for n, step in enumerate(player.result.trace.steps)}
    for frame in [*last.values(), -1]:
        assert any(text.startswith("n=") for text in drawn(player.at(frame)))


def test_predict_has_nothing_to_ask_of_playouts():
    with pytest.raises(ValueError, match="playouts prune nothing"):
        cg.predict(TreeGame(BOOK), mcts)


@pytest.mark.parametrize(("driver", "sign"), [("expectimax", "Chance"), ("mcts", "n=500")])
def test_the_explorer_plays_as_play_does_and_draws_the_tree(driver, sign):
    town, settings = generate(1), {"drivers": (driver, "random"), "cutoff": 4}
    explorer = cg.explore(town, seed=3, **settings)
    assert sign in drawn(explorer)
    assert explorer.playouts[0].moves == play(town, seed=3, **settings).moves
    control(explorer, "seed").value = 5
    settle(explorer)
    assert explorer.playouts[0].moves == play(town, seed=5, **settings).moves
    assert explorer.playouts[0].moves != play(town, seed=3, **settings).moves
