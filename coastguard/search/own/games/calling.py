"""Calls a student's game search by the names of its parameters, and reads what it returns."""

import inspect
from collections.abc import Callable
from math import inf
from typing import Any

from ...._numbers import is_number
from ...games import Game

TO_THE_END = 100  # plies. It is even, for a search that counts up and goes by depth % 2
DEPTHS = {"depth", "d", "ply", "plies", "level", "depthleft"}
LIMITS = {"cutoff", "limit", "maxdepth", "depthlimit"}
STATES = {"state", "s", "node", "position", "pos", "board", "gamestate"}
GAMES = {"game", "g", "problem"}


def arguments_for(
    function: Callable[..., Any], game: Game, state: Any, cutoff: int | None = None
) -> inspect.BoundArguments:
    """The arguments at the root. A default is kept, unless `cutoff` replaces a limit on depth."""
    signature = inspect.signature(function)
    parameters = {
        parameter.name.lower().replace("_", ""): parameter
        for parameter in signature.parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }
    if not parameters and signature.parameters:  # only *args, as with a plain decorator
        return signature.bind(game, state)
    names = parameters.keys()
    unnamed = [each for each, usual in ((game, GAMES), (state, STATES)) if not names & usual]
    given = signature.bind_partial()
    for name, parameter in parameters.items():
        is_needed = parameter.default is parameter.empty
        limits_depth = name in LIMITS or (name in DEPTHS and not names & LIMITS)
        value: Any
        if name in GAMES | STATES:
            value = game if name in GAMES else state
        elif limits_depth and (is_needed or (cutoff and parameter.default not in (0, 1))):
            value = cutoff or TO_THE_END
        elif not is_needed:
            continue
        elif (value := _usual_value(name, game, state)) is None:
            if not unnamed:
                raise TypeError(f"what to pass as `{parameter.name}` is unknown: give it a default")
            value = unnamed.pop(0)
        given.arguments[parameter.name] = value
    if not any(value is game for value in given.arguments.values()):
        raise TypeError("the function must take the game, as in f(game, state)")
    given.apply_defaults()
    return given


def _usual_value(name: str, game: Game, state: Any) -> Any:
    if name in DEPTHS:  # there is a limit too, so this one counts up to it
        return 0
    if name in ("alpha", "a", "α", "beta", "b", "β"):
        return -inf if name in ("alpha", "a", "α") else inf
    if "max" in name:
        return game.maximises(state)
    if "min" in name:
        return not game.maximises(state)
    if name in ("color", "colour", "sign"):
        return 1 if game.maximises(state) else -1
    return game.to_move(state) if name in ("player", "turn", "agent", "agentindex") else None


def value_and_action(answer: Any) -> tuple[Any, Any]:
    """Either may be None. For games whose actions are not numbers."""
    if hasattr(answer, "value") and hasattr(answer, "action"):
        return answer.value, answer.action
    parts = answer if isinstance(answer, tuple | list) else [answer]
    action = next((part for part in parts if isinstance(part, str)), None)
    return next(filter(is_number, parts), None), action
