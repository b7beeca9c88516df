"""The strongest built-in team. Like any other, it has only its observations to go by.

`tracking` finds the opponents, `safety` works out where they can't make a catch, and `roles`
says who attacks. `raiding` and `guarding` choose a goal, and `routes` finds the way there.
`chasing` looks ahead when an invader is close, and `deadlock` ends a stand-off.
"""

from ...layout import Cell
from .agent import Champion
from .tracking import Tracker


def team() -> tuple[Champion, Champion]:
    """Two agents that share their beliefs and goals. Either can also play beside a stranger."""
    tracker, goals = Tracker(), dict[int, Cell]()
    return Champion(tracker, goals), Champion(tracker, goals)
