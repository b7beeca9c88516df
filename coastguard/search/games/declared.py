"""The core's game searches, with their limits, options, traces and declarations."""

from ..._numbers import number, whole
from ...core import game_searches, monte_carlo
from ..catalog import declare
from ..from_core import from_core
from .playouts import playout_search
from .runner import game_search

ARGUMENTS = {
    "game": "the `Game` to play.",
    "state": "the position to move from, or None for `game.initial`.",
    "cutoff": "how many plies to look ahead (`depth`, in the source), or None for all.",
    "alpha": "what MAX can already get elsewhere. A value at or below it is only a bound.",
    "beta": "what MIN can already get elsewhere. A value at or above it is only a bound.",
    "rival": "the best scores that the player before has found, or None.",
    "estimate": "`f(state)`, `f(state, game)` or a dict, to use in place of `game.estimate`.",
    "ordering": "True to try the likeliest move first.",
    "table": "True to search a position only once for each depth.",
    "bounds": "True to skip the moves that the game shows can't matter.",
    "deepening": "True to try cutoffs 1, 2, 3 and so on, and keep the last that finishes.",
}


minimax = from_core(game_searches.minimax, game_search)
declare(
    minimax,
    code="MM",
    title="Minimax",
    complete="On a finite tree",
    optimal="Against a perfect rival",
    time="b^m",
    memory="b × m",
    rules=["Try every action, in order.", "MAX takes the highest value, and MIN the lowest."],
    arguments=ARGUMENTS,
    example="""
        >>> from coastguard.worlds.game_tree import TreeGame
        >>> minimax(TreeGame([[3, 12], [2, 4]]))
        Decided. Best: a, with value 3. Expanded 3, generated 6.
    """,
)


alpha_beta = from_core(game_searches.alpha_beta, game_search, window=True)
declare(
    alpha_beta,
    code="AB",
    title="Alpha-beta",
    complete="On a finite tree",
    optimal="Against a perfect rival",
    time="b^m; b^(m/2) in the best order",
    memory="b × m",
    rules=["MAX raises α to its best value, and MIN lowers β.", "Once α ≥ β, prune the rest."],
    arguments=ARGUMENTS,
    example="""
        >>> from coastguard.worlds.game_tree import TreeGame
        >>> alpha_beta(TreeGame([[3, 12], [2, 4]]))
        Decided. Best: a, with value 3. Expanded 3, generated 5.
    """,
)


max_n = from_core(game_searches.max_n, game_search, scores=True, rival=True)
declare(
    max_n,
    code="MAXN",
    title="Maxⁿ",
    complete="On a finite tree",
    optimal="If the others play as it assumes",
    time="b^m",
    memory="b × m",
    rules=["A value is a score for each player.", "The player to move takes what it prefers."],
    narration={
        "prune": "Nothing else here can change the choice, so {player} prunes {pruned}: "
        "this {worth}."
    },
    arguments=ARGUMENTS,
    example="""
        >>> from coastguard.worlds.game_tree import TreeGame
        >>> max_n(TreeGame([[(8, 8), (0, 9)], (3, 3)])).value
        (3, 3)
    """,
)


expectimax = from_core(game_searches.expectimax, game_search)
declare(
    expectimax,
    code="EM",
    title="Expectimax",
    complete="On a finite tree",
    optimal="On average",
    time="(b × outcomes)^m",
    memory="(b + outcomes) × m",
    rules=["MAX takes the highest value, and MIN the lowest.", "Chance gives the weighted mean."],
    arguments=ARGUMENTS,
    example="""
        >>> from coastguard.worlds.game_tree import Chance, TreeGame
        >>> expectimax(TreeGame([3, Chance([0, 8], [0.25, 0.75])]))
        Decided. Best: b, with value 6.0. Expanded 2, generated 4.
    """,
)

mcts = from_core(monte_carlo.mcts, playout_search)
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
