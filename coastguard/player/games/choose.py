"""Runs whichever game search was asked for, ours or a student's, and gives its scene."""

from contextvars import copy_context
from functools import partial
from typing import Any

from ...search.catalog import algorithm_of, look_up, suitable
from ...search.games import Game, alpha_beta, expectimax
from ...search.games.playout_trace import PlayoutTrace
from ...search.games.runner import require_cutoff, shows_errors
from ...search.own.games.spy import Spy
from ..paths.traced import LIMITS, run_traced
from .own import OwnGameScene
from .playout_scene import PlayoutScene
from .scene import GameScene

EXTRAS = "ordering", "table", "bounds", "deepening"


def game_scene(game: Game, algorithm: Any, **options: Any) -> GameScene | PlayoutScene:
    """`algorithm` is a game search, its name or code, or a plain function.

    None means alpha-beta, or expectimax if that meets chance.
    """
    if callable(algorithm) and algorithm_of(algorithm) is None:
        options = LIMITS | options
        if extras := [name for name in EXTRAS if options.pop(name, False)]:
            raise ValueError(f"{extras[0]}=True needs a function marked with @game_search")
        cutoff = require_cutoff(options.pop("cutoff", None))
        shared = "state", "estimate", "max_nodes", "time_limit", "memory_limit", "progress"
        spy = Spy(game, **{name: options.pop(name) for name in shared if name in options})
        function = partial(algorithm, **options) if options else algorithm
        return OwnGameScene(game, function, spy.run(function, cutoff))
    if isinstance(algorithm, partial):
        algorithm, options = algorithm.func, algorithm.keywords | options
    wanted = alpha_beta if algorithm is None else algorithm
    declared = algorithm_of(wanted) or look_up(wanted, game)
    if declared is None or not declared.suits(game):
        names = ", ".join(each.run.__name__ for each in suitable(game).values())
        raise ValueError(f"a game needs {names} or a function of your own, not {algorithm!r:.40}")
    context = copy_context()
    context.run(shows_errors.set, True)
    result = context.run(run_traced, declared.run, game, **LIMITS | options)
    if isinstance(result.trace, PlayoutTrace):
        return PlayoutScene(game, result, declared)
    if algorithm is None and any(call.chances for call in result.trace.calls):
        return game_scene(game, expectimax, **options)
    extras = [name for name in EXTRAS if options.get(name)]
    title = f"{declared.title}, with {', '.join(extras)}" if extras else declared.title
    return GameScene(game, result, title, declared.narration)
