"""`cg.show` for mazes and attempts."""

from collections.abc import Mapping
from typing import Any

from ....player.paths.plans import show_plan
from ....player.showing import in_lanes, listed, played
from ....player.verbs import player_for, player_for_several
from ....player.widget import Player
from .. import Escape, Maze
from ..attempts import Attempt
from .scenes import AttemptsScene, SideBySide, first_and_last, maze_scene


@player_for.register(Maze | Escape)
def show_maze(
    subject: Maze | Escape, plan: Any = None, *, fog: bool = True, large_text: bool = False
) -> Player:
    """The map, or an offline plan on it. No agent explores here, so `fog` has no effect."""
    if isinstance(subject, Maze) and plan is None:
        return played(maze_scene(subject), large_text)
    problem = Escape(subject) if isinstance(subject, Maze) else subject
    return show_plan(problem, () if plan is None else plan, large_text=large_text)


@player_for.register(Attempt)
@player_for_several.register(Attempt)
def show_attempts(subject: Any, *, fog: bool = True, large_text: bool = False) -> Player:
    """Of a list, the first stands beside the last. Of a dict, all stand side by side."""
    attempts = listed(subject, Attempt)
    if len(attempts) == 1:
        return Player(AttemptsScene(attempts, fog), large_text)
    keyed = isinstance(subject, Mapping)
    lanes = in_lanes(subject, attempts, str) if keyed else first_and_last(attempts)
    return Player(SideBySide(lanes, fog), large_text)
