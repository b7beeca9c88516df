"""The attack: take what is safe, bank it, and run risks only with nothing to lose."""

from ...layout import Cell
from ...observation import Intent, Observation
from ...rules import MAY_BE_LEFT
from .safety import Safety

STILL_SCARED = 8  # a second capsule is wasted while the ghosts have longer than this to wait
CAPSULE_PULL = 10  # how many steps farther to go for a capsule than for food
ELBOW_ROOM = 8  # steps to keep from the team-mate's goal
BANKING = 1  # the steps out of its way that banking one food is worth
EXITS = 8  # how many ways out to weigh
PATIENCE = 20  # moves spent on one way in, before trying another


def raid(view: Observation, safety: Safety, claimed: Cell | None) -> Intent | None:
    """A move that keeps the way home open, if there is anything to gain by one."""
    sure, prize = safety.sure, best_prize(view, safety, claimed)
    if view.me.carrying and safety.homes:
        home = safety.homes[0]
        if prize is None or (
            sure.arrival[home] + safety.terrain.steps(prize)[home] - sure.arrival[prize]
            <= BANKING * view.me.carrying
        ):
            return sure.go("carry food home", home)
    if prize:
        return sure.go("eat a capsule" if prize in view.capsules else "eat safe food", prize)
    if not safety.homes and (capsules := sure.among(view.capsules)):
        return sure.go("flee to a capsule", capsules[0])
    return None


def best_prize(view: Observation, safety: Safety, claimed: Cell | None) -> Cell | None:
    food = set(view.food)
    if len(food) <= MAY_BE_LEFT and view.me.carrying:
        return None
    useful = food and min(rival.scared for rival in safety.rivals) <= STILL_SCARED
    capsules = view.capsules if useful else []

    def cost(cell: Cell) -> float:
        crowding = max(0, ELBOW_ROOM - safety.terrain.steps(claimed)[cell]) if claimed else 0
        return safety.sure.arrival[cell] + 1.5 * crowding - CAPSULE_PULL * (cell in capsules)

    return min(safety.sure.among(food.union(capsules)), key=cost, default=None)


def break_out(view: Observation, safety: Safety) -> Intent | None:
    exits = safety.terrain.nearest(view.me.cell, safety.refuges, EXITS)
    return safety.dash("break out", exits)


class Gambler:
    """For an empty-handed raider. It chooses at random, so that no guard can learn its habits."""

    target: Cell | None = None
    patience = 0

    def act(self, view: Observation, safety: Safety, claimed: Cell | None) -> Intent | None:
        if food := safety.alive.among(set(view.food) - {claimed}):
            return safety.alive.go("snatch food", food[0])
        self.patience -= 1
        if self.target is None or self.target == view.me.cell or self.patience <= 0:
            kinds = [view.food, view.capsules, safety.terrain.borders[view.team]]
            cells = view.rng.choice([kind for kind in kinds if kind] or [[view.me.cell]])
            self.target, self.patience = view.rng.choice(cells), PATIENCE
        return safety.dash("look for a way in", [self.target])
