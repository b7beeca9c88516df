"""`cg.show` for mazes and attempts."""

from collections.abc import Mapping
from typing import Any

from ...worlds.maze import Attempt, Escape, Maze
from .. import plans
from ..player import Player
from .scenes import AttemptsScene, MazeScene, SideBySide, first_and_last

MOST_SIDE_BY_SIDE = 4


def show(
    subject: Any, *plan: Any, fog: bool = True, large_text: bool = False, **named: Any
) -> Player:
    """A maze; an attempt; a list of attempts, its first beside its last; or a dict of them."""
    if isinstance(subject, Escape) or (isinstance(subject, Maze) and (plan or named)):
        problem = subject if isinstance(subject, Escape) else Escape(subject)
        return plans.show(problem, *plan, large_text=large_text, **named)
    if plan or named:
        raise TypeError("attempts take only fog and large_text; put several in a list or a dict")
    if isinstance(subject, Maze):
        player = Player(MazeScene(subject), large_text)
        player._transport.layout.display = "none"
        return player
    several = list(subject.values()) if isinstance(subject, Mapping) else subject
    several = [several] if isinstance(several, Attempt) else several
    if not isinstance(several, list | tuple) or not all(isinstance(a, Attempt) for a in several):
        raise TypeError(
            f"show takes a maze, or what attempt or learn returned, not {subject!r:.60}"
        )
    if len(several) == 1:
        return Player(AttemptsScene(several, fog), large_text)
    if not isinstance(subject, Mapping):
        return Player(SideBySide(first_and_last(several), fog), large_text)
    if len(several) > MOST_SIDE_BY_SIDE:
        raise ValueError(f"up to {MOST_SIDE_BY_SIDE} attempts fit side by side, not {len(several)}")
    return Player(SideBySide({str(name): each for name, each in subject.items()}, fog), large_text)
