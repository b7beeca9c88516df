"""Where a Pacman can go and still get away, if the ghosts are where they are believed to be.

Time is counted in this agent's moves from now.
"""

from collections.abc import Collection, Mapping
from functools import cached_property
from heapq import heapify, heappop, heappush

from ...layout import Cell
from ...observation import Intent, Observation
from ...rules import MOVE_LIMIT
from ..astar import follow
from .routes import Dash, Detour
from .terrain import FAR, Steps, Terrain
from .tracking import Rival

PINCER = 5  # moves in hand over the second ghost, since two can close a loop
REBIRTH = 3  # moves that a scared ghost is likely to lose in getting itself eaten
HARMLESS = 5  # a dash ignores a ghost that is scared for this long


def moves_left(view: Observation) -> int:
    """This agent's moves to come, counting this one."""
    return (MOVE_LIMIT - view.state.moves + 3) // 4


def threat(view: Observation, terrain: Terrain, rival: Rival) -> Steps:
    """The first move at which `rival` could make a catch in each cell."""
    steps = Steps(view.layout.distances_to(rival.cells))
    if not rival.scared:
        return steps
    # A scared ghost can wait, or run into one of ours and come back from its start unafraid.
    reborn = min(steps[agent.cell] for agent in view.state.agents[view.team :: 2]) // 2 + REBIRTH
    anew = terrain.steps(rival.start)
    return Steps({c: min(max(n, rival.scared + 1), reborn + anew[c]) for c, n in steps.items()})


class Reach:
    """The cells that the agent can get to by their deadlines, and when it would arrive."""

    def __init__(self, view: Observation, terrain: Terrain, deadlines: Mapping[Cell, int]) -> None:
        self.view, self.terrain = view, terrain
        self.arrival, self.fence = {view.me.cell: 0}, set[Cell]()
        queue = [view.me.cell]
        for cell in queue:
            time = self.arrival[cell] + 1
            for other in terrain.neighbours[cell]:
                if other in self.arrival:
                    continue
                if time <= deadlines.get(other, 0):
                    self.arrival[other] = time
                    queue.append(other)
                else:
                    self.fence.add(other)

    def among(self, cells: Collection[Cell | None]) -> list[Cell]:
        """Those of `cells` that are in reach, nearest first."""
        return [cell for cell in self.arrival if cell in cells]

    def go(self, aim: str, goal: Cell) -> Intent:
        return follow(aim, Detour(self.view, self.terrain, [goal], self.fence))


class Safety:
    """Two grades of it. From `sure` cells it can bank in time, and from `alive` ones keep running.

    `latest` is the last move at which each cell abroad is safe to stand on.
    """

    def __init__(self, view: Observation, terrain: Terrain, rivals: list[Rival]) -> None:
        self.view, self.terrain, self.rivals = view, terrain, rivals
        one, two = self.threats = [threat(view, terrain, rival) for rival in rivals]
        self.latest = {c: min(one[c], two[c]) - 1 for c in terrain.halves[1 - view.team]}
        left, to_home = moves_left(view), terrain.to_home[view.team]
        self.refuges = {c: left - to_home[c] for c in terrain.borders[view.team] + view.capsules}
        self.sure = self._reach(self.refuges)
        self.homes = self.sure.among(terrain.halves[view.team])

    @cached_property
    def alive(self) -> Reach:
        one, two = self.threats
        loops = {
            cell: min(latest, max(one[cell], two[cell]) - PINCER)
            for cell, latest in self.latest.items()
            if cell not in self.terrain.mouths
        }
        return self._reach(loops | self.refuges)

    def _reach(self, refuges: dict[Cell, int]) -> Reach:
        """Work back from the refuges to the last move at which each cell can still be left."""
        deadlines = dict.fromkeys(self.terrain.halves[self.view.team], FAR) | refuges
        frontier = [(-deadline, cell) for cell, deadline in refuges.items()]
        heapify(frontier)
        while frontier:
            _, cell = heappop(frontier)
            for other in self.terrain.neighbours[cell]:
                deadline = min(deadlines[cell] - 1, self.latest.get(other, 0))
                if deadline > deadlines.get(other, 0):
                    deadlines[other] = deadline
                    heappush(frontier, (-deadline, other))
        return Reach(self.view, self.terrain, deadlines)

    def dash(self, aim: str, goals: list[Cell]) -> Intent | None:
        """Make for a goal that is not safely in reach, by a first step that is not fatal."""
        steps = self.terrain.neighbours[self.view.me.cell]
        fence = [cell for cell in steps if cell not in self.alive.arrival]
        if fence == steps:  # it is trapped, unless the ghost errs
            fence = [cell for cell in steps if self.latest.get(cell, FAR) < 1]
        route = Dash(self.view, self.terrain, goals, fence)
        route.ghosts = [rival.cell for rival in self.rivals if rival.scared < HARMLESS]
        return intent if goals and (intent := follow(aim, route)).path else None
