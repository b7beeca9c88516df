"""Monte Carlo tree search, which judges a move by playing on from it at random."""

# ruff: noqa: SIM108 (short lines fit beside the tree)

from math import log, sqrt
from typing import Any

from ..._numbers import number, whole
from ..catalog import declare
from . import playout_search


@playout_search
def mcts(game: Any, root: Any, playouts: int = 1000, c: float = 1.4) -> Any:
    """Grow a tree towards the moves whose random games end best. Take the most visited."""

    def ucb(child: Any) -> Any:
        doubt = sqrt(log(node.visits) / child.visits)
        return child.mean + c * node.spread * doubt

    for _ in range(playouts):
        node = root
        while node.is_inner:  # select
            if node.chances:
                node = node.draw()
            else:
                node = node.best(ucb)
        if node.untried:  # expand
            node = node.expand()
        state = node.state
        while not game.is_over(state):  # simulate
            action = game.random_action(state)
            state = game.result(state, action)
        value = game.utility(state)
        while node:  # back up
            node.count(value)
            node = node.parent
    return root.most_visited()


declare(
    mcts,
    code="MCTS",
    title="Monte Carlo tree search",
    complete="It always has a move",
    optimal="Only in the limit",
    time="playouts × m",
    memory="playouts",
    rules=["Select by UCB, and add one child.", "Play on at random, and back the result up."],
    narration={
        "select": "Select: {player} takes “{action}”, with the highest UCB. Its mean for {player} "
        "is {mean}, and a bonus of {bonus} for doubt makes {score}."
    },
    check=lambda playouts, c: (whole("playouts", playouts, 1), number("c", c, 0)),
    arguments={
        "game": "the `Game` to play.",
        "state": "the position to move from (at `root`, in the source), or None for the start.",
        "playouts": "how many random games to play.",
        "c": "how much to explore: 0 always takes the best mean so far.",
    },
    example="""
        >>> from coastguard.worlds.game_tree import TreeGame
        >>> mcts(TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), playouts=5000).action
        'a'
    """,
)
