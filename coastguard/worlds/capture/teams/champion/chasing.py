"""A short look-ahead for a ghost that is close to an invader."""

from typing import NamedTuple

from .....search.games import Game, alpha_beta
from .....search.result import Outcome
from ...layout import Cell
from ...observation import Intent, Observation
from .terrain import Terrain
from .tracking import Rival

PLIES = 6
CATCH, TRAP, CAPSULE, FOOD = 200, 100, 60, 6  # what each is worth, in steps nearer the invader
BITE = 2


class Position(NamedTuple):
    ghost: Cell
    invader: Cell
    eaten: tuple[Cell, ...] = ()
    ply: int = 0


class Chase(Game):
    """The ghost (MAX) and the invader move in turn for a few plies. The team-mate stands still."""

    def __init__(self, view: Observation, terrain: Terrain, invader: Rival) -> None:
        self.view, self.terrain, self.load = view, terrain, invader.carrying
        self.initial = Position(view.me.cell, invader.cell)
        self.home = terrain.halves[view.team]
        mate = view.state.agents[view.index ^ 2]
        self.helpers = [mate.cell] if mate.cell in self.home and not mate.scared else []
        steps = terrain.steps(invader.cell)
        self.exits = sorted(terrain.borders[view.team], key=steps.__getitem__)[:8]
        self.capsules = sorted(view.state.capsules & self.home, key=steps.__getitem__)[:2]

    def to_move(self, state: Position) -> int:
        return state.ply % 2

    def actions(self, state: Position) -> list[str]:
        """The ghost tries closing in first, and the invader getting away."""
        moves = self.view.layout.moves
        if self.to_move(state) == 0:
            ways, gap = moves[state.ghost], self.terrain.steps(state.invader)
            return sorted((a for a in ways if ways[a] in self.home), key=lambda a: gap[ways[a]])
        ways, gap = moves[state.invader], self.terrain.steps(state.ghost)
        return sorted(ways, key=lambda a: -gap[ways[a]])

    def result(self, state: Position, action: str) -> Position:
        ghost, invader, eaten, ply = state
        if self.to_move(state) == 0:
            return Position(self.view.layout.moves[ghost][action], invader, eaten, ply + 1)
        invader = self.view.layout.moves[invader][action]
        if invader in self.view.state.food and invader in self.home and invader not in eaten:
            eaten += (invader,)
        return Position(ghost, invader, eaten, ply + 1)

    def is_over(self, state: Position) -> bool:
        invader = state.invader
        return (
            state.ply == PLIES
            or invader == state.ghost
            or invader in self.helpers
            or invader in self.capsules
            or invader not in self.home
        )

    def utility(self, state: Position) -> int:
        """At the horizon, whoever is nearer wins each race: to a capsule, a mouth or the border."""
        ghost, invader, eaten, ply = state
        steps, ghosts = self.terrain.steps, [ghost, *self.helpers]
        gap, loot = steps(invader)[ghost], FOOD * (self.load + len(eaten))
        if invader in self.capsules:
            return -CAPSULE - loot - gap - PLIES + ply
        if invader in ghosts:
            return CATCH - ply
        if invader not in self.home:
            return -loot - gap - PLIES + ply
        theirs, ours = steps(invader), [steps(each) for each in ghosts]

        def loses_race(cell: Cell, grace: int = 1) -> bool:
            return all(mine[cell] > theirs[cell] + grace for mine in ours)

        if any(loses_race(cell, 0) for cell in self.capsules):
            return -CAPSULE - loot - gap
        mouth = self.terrain.mouths.get(invader)
        if mouth in self.home and not loses_race(mouth):
            return TRAP - gap
        return -gap - (loot if any(map(loses_race, self.exits)) else BITE * len(eaten))


def chase(view: Observation, terrain: Terrain, invader: Rival) -> tuple[Intent, int]:
    """The best move, and its value."""
    game = Chase(view, terrain, invader)
    decision = alpha_beta(game, progress=False)
    if decision.outcome is Outcome.INTERRUPTED:
        raise KeyboardInterrupt(decision.message)
    aim = "close the trap" if decision.value > TRAP / 2 else "cut off an invader"
    path = [view.me.cell, view.moves[decision.action]]
    return Intent(decision.action, aim, path, search=lambda: (game, alpha_beta)), decision.value
