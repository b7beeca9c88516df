"""The strongest built-in team. Like any other, it has only its observations to go by.

`tracking` finds the opponents, `roles` says who attacks, and `raiding` and `guarding` choose a
goal. `safety` finds the way there, and `chasing` looks ahead when an invader is close.
"""

from .agent import Champion
from .tracking import Tracker


def team() -> tuple[Champion, Champion]:
    """Two agents that pool their sonar readings. Either can also play beside a stranger."""
    tracker = Tracker()
    return Champion(tracker), Champion(tracker)
