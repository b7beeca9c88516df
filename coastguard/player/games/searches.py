"""Which searches suit a game, and the ways that users name them."""

import inspect
from collections.abc import Iterable, Mapping
from functools import partial
from random import Random
from typing import Any, NamedTuple

from ...limits.guard import guarded
from ...search.contenders import Strategies, name_of
from ...search.entrants import by_name
from ...search.games import Game, alpha_beta, expectimax, max_n, mcts, minimax
from ...search.games.runner import GameSearch, start_of
from ..choose import declared_search

TRIAL_GAMES, TRIAL_PLIES, TRIAL_SECONDS = 20, 150, 10


class Survey(NamedTuple):
    players: list[Any]  # as `to_move` gives them, in the order of their first moves
    has_scores: bool
    searches: list[GameSearch]  # that suit it, the usual one first


def survey(game: Game, start: Any) -> Survey:
    """What a few random games show. A game doesn't say whether it has chance, or scores."""
    players: list[Any] = []
    has_chance = has_scores = False

    def play() -> None:
        nonlocal has_chance, has_scores
        for seed in range(TRIAL_GAMES):
            state, rng = start_of(game, start), Random(seed)
            for _ in range(TRIAL_PLIES):
                if game.is_over(state):
                    has_scores = isinstance(game.utility(state), tuple | list)
                    break
                if game.chances(state):
                    has_chance = True
                elif not list(game.actions(state)):
                    raise ValueError(f"{state!r:.60} has no actions, but is_over says it goes on")
                elif (player := game.to_move(state)) not in players:
                    players.append(player)
                state = game.result(state, game.random_action(state, rng))

    guarded(play, TRIAL_SECONDS)
    if has_scores:
        return Survey(players, True, [mcts] if has_chance else [max_n, mcts])
    return Survey(players, False, [expectimax, mcts] if has_chance else [alpha_beta, minimax, mcts])


def named(game: Game, strategies: Strategies, heuristics: Any, start: Any) -> dict[str, Any]:
    """With no `strategies`, a plain search and a quicker one that gives the same answer."""
    if heuristics:
        raise ValueError("a game takes no heuristics: pass estimate=f, with a cutoff")
    if strategies is None:
        usual = survey(game, start).searches[0]
        if usual is alpha_beta:
            strategies = ["minimax", "alpha-beta"]
        else:
            strategies = [usual] if usual is mcts else [usual, partial(usual, table=True)]
    listed = strategies if isinstance(strategies, Iterable) else [strategies]
    if not (found := by_name(listed, lambda s: s.strip() if isinstance(s, str) else name_of(s))):
        raise ValueError("give at least one search")
    return found


def with_options(
    game: Game, searches: Mapping[str, Any], options: Mapping[str, Any]
) -> dict[str, partial[Any]]:
    """Each search with those options that it takes: `mcts` has no cutoff, and minimax no seed."""
    ready, unused = {}, set(options)
    for name, search in searches.items():
        found, own = declared_search(search, game, {}, "a game", "a function with @game_search")
        takes = inspect.signature(found.run).parameters
        ready[name] = partial(found.run, **{k: options[k] for k in options if k in takes} | own)
        unused -= takes.keys()
    if unused:
        raise TypeError(f"{min(unused)} is not an option of {' or '.join(searches)}")
    return ready
