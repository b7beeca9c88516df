"""The baseline: each agent scores the next cell, and looks no further."""

from collections.abc import Callable
from typing import Any

from ..observation import Intent, Observation
from ..rules import MAY_BE_LEFT

REVERSE = {"North": "South", "South": "North", "East": "West", "West": "East"}


def best(view: Observation, score: Callable[[str, Observation], Any]) -> str:
    scores = {action: score(action, view.after(action)) for action in view.moves}
    top = max(scores.values())
    return view.rng.choice([action for action in scores if scores[action] == top])


def attacker(view: Observation) -> Intent:
    distance, start = view.layout.distance, view.layout.starts[view.index]
    if len(view.food) <= MAY_BE_LEFT:
        return Intent(best(view, lambda _, then: -distance(then.me.cell, start)), "go home")

    def score(action: str, then: Observation) -> tuple[int, float]:
        food = then.food
        return -len(food), -min(distance(then.me.cell, cell) for cell in food)

    return Intent(best(view, score), "eat the nearest food")


class Defender:
    last = "Stop"

    def act(self, view: Observation) -> Intent:
        def score(action: str, then: Observation) -> float:
            invaders, cell = then.invaders, then.me.cell
            gap = min((view.layout.distance(cell, each.cell) for each in invaders), default=0)
            dislike = 100 * (action == "Stop") + 2 * (action == REVERSE.get(self.last))
            return 100 * view.is_home(cell) - 1000 * len(invaders) - 10 * gap - dislike

        self.last = best(view, score)
        return Intent(self.last, "chase an invader" if view.invaders else "wander at home")


def team() -> tuple[Any, Any]:
    return attacker, Defender()
