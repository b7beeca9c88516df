"""Errors that name the usual slips in a student's game."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from ..._numbers import is_number
from ...core import errors
from ...core.game import NAMES, Game, misnumbered
from ...limits.budget import Budget
from .. import slips
from ..estimates import wants_problem

SAMPLED_STATES = 200
ROUNDING = 1e-7  # by which probabilities may miss 1


def require_player_zero(game: Game, state: Any, scores: bool, budget: Budget) -> None:
    """Without one, every player would minimise, or read another's score."""
    method = Game.preference if scores else Game.maximises
    if not slips.replaces(game, method):
        players = players_if_not_from_zero(game, state, budget)
        if not {str(player).upper() for player in players} <= NAMES.keys():
            raise misnumbered(players, method.__name__)


def players_if_not_from_zero(game: Game, state: Any, budget: Budget) -> set[Any]:
    """Who moves near the start or near `state`, if nobody is 0 and somebody is not 1.

    Player 1 may move first, or many times running, so the first state alone doesn't tell.
    """
    players = set()
    for start in getattr(game, "initial", state), state:
        lines = [iter([start])]
        for _ in range(SAMPLED_STATES):
            budget.look()
            if not lines:
                break
            if (here := next(lines[-1], None)) is None:
                lines.pop()
            elif not game.is_over(here):
                actions: Iterable[Any] = checked_chances(game, here)
                if not actions:
                    if (player := game.to_move(here)) == 0:
                        return set()
                    players.add(player)
                    actions = errors.checked_actions(game.actions(here), here)
                lines.append(map(partial(checked_result, game, here), actions))
    return set() if players == {1} else players


def checked_result(game: Game, state: Any, action: Any) -> Any:
    before = slips.Snapshot(state, repr)
    child = game.result(state, action)
    before.check("result", child)
    if child is None:
        raise errors.no_result(state, action)
    return child


def checked_actions(game: Game, state: Any) -> list[Any]:
    if not (actions := list(errors.checked_actions(game.actions(state), state))):
        raise ValueError(f"the game is not over in {state!r:.80}, but there are no actions")
    return actions


def checked_chances(game: Game, state: Any) -> dict[Any, float]:
    """The outcomes that can happen, with their probabilities. It is empty if a player chooses."""
    if (chances := game.chances(state)) is None:
        return {}
    if not isinstance(chances, Mapping):
        raise TypeError(
            f"chances gave {chances!r:.40} in {state!r:.80}. "
            "Return a dict of each outcome's probability, or None where a player chooses"
        )
    if chances and (fault := fault_in(list(chances.values()))):
        raise ValueError(f"chances in {state!r:.80}: {fault}")
    return {outcome: p for outcome, p in chances.items() if p}


def fault_in(probabilities: list[Any]) -> str:
    for p in probabilities:
        if not (type(p) is float or is_number(p)) or not 0 <= p <= 1 + ROUNDING:
            return f"a probability is a number from 0 to 1, not {p!r:.40}"
    if abs((total := float(sum(probabilities))) - 1) > ROUNDING:
        hint = " (write a third as 1/3)" if abs(total - 1) < 0.025 else ""
        return f"the probabilities add up to {total:.8g}, not 1{hint}"
    return ""


def chance_ignored(state: Any) -> ValueError:
    return ValueError(
        f"chance moves in the state {state!r:.80}, but this search never asks for game.chances, "
        "so it would take chance for a player. Use expectimax or mcts"
    )


def as_function(estimate: Any, game: Game) -> Callable[[Any], Any]:
    def looked_up(state: Any) -> Any:
        try:
            return estimate[state]
        except KeyError:
            raise ValueError(f"the estimate has no entry for the state {state!r:.80}") from None

    if callable(estimate):
        return (lambda state: estimate(state, game)) if wants_problem(estimate) else estimate
    if hasattr(estimate, "keys"):
        return looked_up
    raise TypeError(f"estimate must be a function of a state, or a dict, not {estimate!r:.40}")
