"""The pictures of games, mazes and herding, as a hall sees them."""

from itertools import combinations, product

import pytest

import coastguard as cg
from coastguard.search.games import alpha_beta, max_n
from coastguard.worlds import capture, herding, hurricane, maze
from coastguard.worlds.game_tree import TreeGame
from coastguard.worlds.hurricane.rules import GAMES
from tests.support import control, drawn

SIXTEEN = [[[[10, 11], [9, 12]], [[14, 15], [13, 14]]], [[[5, 2], [4, 1]], [[3, 22], [20, 21]]]]
CUBE = [[[(7 * a + 5 * b + 11 * c) % 19 for c in range(3)] for b in range(3)] for a in range(3)]


def games():
    return [hurricane.play(hurricane.example(), game, starts=(2, 1)) for game in GAMES]


def match():
    return capture.match(capture.example("harbour"), red="astar", blue="champion")


def runs(count):
    return [herding.run("checkout", seed=seed, max_ticks=450) for seed in range(count)]


PICTURES = {
    "tree": lambda: cg.stepper(TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), alpha_beta).at(12),
    "sixteen": lambda: cg.stepper(TreeGame(SIXTEEN), alpha_beta).at(-1),
    "cube": lambda: cg.stepper(TreeGame(CUBE), alpha_beta).at(-1),
    "pairs": lambda: cg.stepper(TreeGame([[(8, 8), (0, 9)], [(3, 3), (9, 0)]]), max_n).at(-1),
    "town search": lambda: cg.stepper(hurricane.Evacuation(hurricane.example(), "adversarial")).at(
        40
    ),
    "quiz": lambda: cg.predict(TreeGame(SIXTEEN), alpha_beta).at(6),
    "route": lambda: cg.show(match()).at(60).stepper(by="node").at(-1),
    "town": lambda: cg.show(hurricane.example()),
    "games": lambda: cg.show(games()).at(-1),
    "drivers": lambda: cg.explore(hurricane.example(), "adversarial", starts=(2, 1)).at(1),
    "you": lambda: cg.explore(hurricane.generate(3), "adversarial", drivers=("you", "search")),
    "match": lambda: cg.show(match()).at(61),
    "beliefs": lambda: cg.show(match(), sees="blue").at(60),
    "sonar": lambda: cg.show(match(), sees="red").at(61),
    "map": lambda: cg.show(maze.example()),
    "attempt": lambda: cg.show(maze.attempt(maze.example())).at(14),
    "attempts": lambda: cg.show(maze.learn(maze.example())).at(-1),
    "editor": lambda: cg.explore(maze.generate(0)).at(30),
    "big": lambda: cg.explore(maze.generate(1, 25, 25, 9)).at(90),
    "field": lambda: cg.show(runs(1)).at(430),
    "two": lambda: cg.show(runs(2)).at(430),
    "three": lambda: cg.show(runs(3)).at(430),
    "four": lambda: cg.show(runs(4)).at(430),
}


@pytest.mark.parametrize("name", PICTURES)
def test_no_label_is_covered_or_leaves_the_picture(name):
    player = PICTURES[name]()
    for large_text, panels in product([False, True], [None, *player.panels]):
        control(player, "Aa").value, player.panels = large_text, panels
        assert drawn(player)
        for (one, a), (other, b) in combinations(player._canvas.labels, 2):
            across = min(a.right, b.right) - max(a.x, b.x)
            down = min(a.bottom, b.bottom) - max(a.y, b.y)
            assert min(across, down) <= 1, (one, other, large_text, panels)


@pytest.mark.parametrize("large_text", [False, True])
def test_a_tree_of_27_leaves_is_shown_whole(large_text):
    player = cg.stepper(TreeGame(CUBE), "minimax", large_text=large_text).at(-1)
    leaves = [str(leaf) for branch in CUBE for twig in branch for leaf in twig]
    assert " ".join(leaves) in " ".join(text for text in drawn(player) if text.isdigit())


def test_an_opened_search_gives_the_maze_the_whole_picture():
    player = cg.show(match()).at(60)
    control(player, "Open the search").click()
    assert player._opened.panels == ["board"]


@pytest.mark.parametrize("name", ["sixteen", "cube", "drivers"])
def test_large_text_keeps_every_branch(name):
    player = PICTURES[name]()
    for large_text in (False, True):
        control(player, "Aa").value = large_text
        assert "pruned" in drawn(player)
        assert not any(text.startswith("one line of play") for text in drawn(player))
