"""The attack: take what is safe, bank it, and run risks only with nothing to lose."""

from ...layout import Cell
from ...observation import Intent, Observation
from ...rules import MAY_BE_LEFT
from .safety import Reach, Safety
from .terrain import FAR
from .tracking import Rival

PATIENCE = 20  # moves spent on one way in, before trying another
STILL_SCARED = 8  # a second capsule is wasted while the ghosts have longer than this to wait
CAPSULE_DETOUR = 4
MATE_PENALTY = 8
BANK = 0.5
BOLD_LOAD = 0
SHUN = 2


class Raider:
    def __init__(self) -> None:
        self.target: Cell | None = None
        self.patience = 0

    def act(self, view: Observation, safety: Safety, rivals: list[Rival]) -> Intent:
        return self._surely(view, safety, rivals) or self._boldly(view, safety, rivals)

    def _surely(self, view: Observation, safety: Safety, rivals: list[Rival]) -> Intent | None:
        sure, terrain, load = safety.sure, safety.terrain, view.me.carrying
        homes = sure.among(terrain.halves[view.team])
        capsules = sure.among(view.capsules)
        food = sure.among(set(view.food)) if len(view.food) > MAY_BE_LEFT or not load else []
        mate = terrain.steps(view.state.agents[view.index ^ 2].cell)

        def cost(cell: Cell) -> float:
            return sure.arrival[cell] + MATE_PENALTY * (
                (mate[cell], view.index ^ 2) < (sure.arrival[cell], view.index)
            )

        meal = min(food, key=cost, default=None)
        wanted = (
            min(rival.scared for rival in rivals) <= STILL_SCARED and len(view.food) > MAY_BE_LEFT
        )
        if (
            capsules
            and wanted
            and not meal
            and not (
                load
                and homes
                and sure.arrival[homes[0]] + CAPSULE_DETOUR < sure.arrival[capsules[0]]
            )
        ):
            return sure.go("eat a capsule", capsules[0])
        if load and homes:
            if (
                not meal
                or sure.arrival[homes[0]] + terrain.steps(meal)[homes[0]] - sure.arrival[meal]
                <= BANK * load
            ):
                return sure.go("carry food home", homes[0])
        if meal:
            return sure.go("eat food that is safe", meal)
        if capsules and not homes:
            return sure.go("flee to a capsule", capsules[0])
        return None

    def _boldly(self, view: Observation, safety: Safety, rivals: list[Rival]) -> Intent:
        alive, terrain, here = safety.alive(), safety.terrain, view.me.cell
        food = alive.among(set(view.food))
        if food and view.me.carrying <= BOLD_LOAD:
            return alive.go("snatch food", food[0])
        fence = {cell for cell in terrain.neighbours[here] if cell not in alive.arrival}
        fence |= {
            cell
            for cell, latest in safety.latest.items()
            if latest < SHUN and cell not in alive.arrival
        }
        open_ = Reach(
            view, terrain, {cell: FAR for cell in terrain.neighbours if cell not in fence}
        )
        if view.me.carrying:
            aim, goals = "break out", open_.among({*terrain.borders[view.team], *view.capsules})
            goals = sorted(goals, key=lambda c: open_.arrival[c])[:1]
        else:
            aim, goals = "look for a way in", open_.among({*view.food, *view.capsules})
            self.patience -= 1
            if goals and (self.target not in goals or self.patience <= 0):
                self.target, self.patience = view.rng.choice(goals), PATIENCE
            goals = [self.target] if goals and self.target else []
        if goals:
            return open_.go(aim, goals[0])
        if len(alive.arrival) > 1:
            return alive.go(
                "keep out of reach",
                max(list(alive.arrival)[1:], key=lambda c: min(alive.deadlines[c], 20)),
            )
        action = max(view.moves, key=lambda action: safety.latest.get(view.moves[action], FAR))
        return Intent(action, "put off being caught", [here, view.moves[action]])
