"""Closes the players that a notebook cell showed, once the cell has been run again.

ipywidgets holds every open widget, so each run would otherwise cost megabytes for good.
Where cells have no id, as in a terminal, nothing is closed.
"""

import gc
from collections.abc import Iterator
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

from IPython.core.getipython import get_ipython

# How far into the student's variables to look for a player: `steppers["A*"][0]`, say.
LEVELS, MOST_IN_A_LEVEL = 6, 50_000
_CODE = (ModuleType, type, FunctionType)  # not looked into: they refer to almost everything

_players: dict[Any, dict[str | None, int]] = {}  # for each, its cells' ids and their run numbers
_runs = 0
_shell: Any = get_ipython()


def about_the_request() -> dict[str, Any]:
    """What the front end has said about the cell that is running, such as its id."""
    shell: Any = get_ipython()
    return shell.kernel.get_parent().get("metadata", {}) if hasattr(shell, "kernel") else {}


def claim(player: Any) -> None:
    """The running cell has made or shown `player`. If no cell has an id, it is never freed."""
    if hasattr(_shell, "kernel"):
        _shell.events.register("post_run_cell", _after_cell)  # IPython ignores a repeat
        cell = about_the_request().get("cellId")
        _players.setdefault(player, {})[cell] = _runs


def release(player: Any) -> None:
    _players.pop(player, None)


def _after_cell(run: Any) -> None:
    global _runs
    if (cell := about_the_request().get("cellId")) is not None:
        for cells in list(_players.values()):
            if cells.get(cell, _runs) < _runs:
                del cells[cell]
        if _close_abandoned():
            gc.collect()  # figures hold much memory, and only the collector frees them
    _runs += 1


def _close_abandoned() -> bool:
    """Close the players that no cell claims, no page shows and no variable holds."""
    unseen = [p for p, cells in list(_players.items()) if not cells and not p._view_count]
    held = set(map(id, _in_variables())) if unseen else set()
    abandoned = [player for player in unseen if id(player) not in held]
    for player in abandoned:
        player.close()
    return bool(abandoned)


def _in_variables() -> Iterator[object]:
    hidden = _shell.user_ns_hidden  # IPython's own, such as `Out` and `_`
    level = [value for name, value in _shell.user_ns.items() if hidden.get(name) is not value]
    for _ in range(LEVELS):
        data = (each for each in level if not issubclass(type(each), _CODE))
        level = list(islice(data, MOST_IN_A_LEVEL))
        yield from level
        level = gc.get_referents(*level)
