"""Where a Pacman can go and still get away, whatever the ghosts do.

Time is counted in this agent's moves from now.
"""

from collections.abc import Collection, Mapping
from heapq import heapify, heappop, heappush
from typing import Any

from ...layout import Cell
from ...observation import Intent, Observation
from ...rules import MOVE_LIMIT
from ..astar import Route, follow
from .terrain import FAR, Steps, Terrain
from .tracking import Rival

PINCER = 5  # moves of grace to keep over a second ghost, since two can close a loop


class Detour(Route):
    """The shortest way to `goal` that enters no cell of `fence`."""

    def __init__(self, view: Observation, goal: Cell, fence: Collection[Cell]) -> None:
        super().__init__(view, [goal])
        self.goal, self.fence = goal, tuple(fence)

    def actions(self, state: Cell) -> list[str]:
        moves = self.view.layout.moves[state]
        return [action for action in super().actions(state) if moves[action] not in self.fence]

    def h(self, state: Cell) -> Any:
        return self.view.layout.distance(state, self.goal)


class Reach:
    """The cells that the agent can get to by their deadlines, and when it would arrive."""

    def __init__(self, view: Observation, terrain: Terrain, deadlines: Mapping[Cell, int]) -> None:
        self.view, self.deadlines = view, deadlines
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

    def among(self, cells: Collection[Cell]) -> list[Cell]:
        """Those of `cells` that are in reach, nearest first."""
        return [cell for cell in self.arrival if cell in cells]

    def go(self, aim: str, goal: Cell) -> Intent:
        return follow(aim, Detour(self.view, goal, self.fence))


def moves_left(view: Observation) -> int:
    """This agent's moves to come, counting this one."""
    return (MOVE_LIMIT - view.state.moves + 3) // 4


def threat(view: Observation, terrain: Terrain, rival: Rival) -> Steps:
    """The first move at which `rival` could make a catch in each cell."""
    if len(rival.cells) == 1:
        steps = terrain.steps(rival.cell)
    else:
        steps = Steps(view.layout.distances_to(rival.cells))
    if not rival.scared:
        return steps
    # A scared ghost can also run into the Pacman, and come back from its start unafraid.
    meeting, anew = steps[view.me.cell] // 2, terrain.steps(rival.start)
    return Steps(
        {c: min(max(n, rival.scared + 1), meeting + anew[c] + SUICIDE) for c, n in steps.items()}
    )


SUICIDE = 3


class Safety:
    """Two grades of it. From `sure` cells it can bank; from `alive` ones it can keep running."""

    def __init__(self, view: Observation, terrain: Terrain, rivals: list[Rival]) -> None:
        self.view, self.terrain = view, terrain
        one, two = self.threats = [threat(view, terrain, rival) for rival in rivals]
        self.latest = {c: min(one[c], two[c]) - 1 for c in terrain.halves[1 - view.team]}
        left, to_home = moves_left(view), terrain.to_home[view.team]
        self.refuges = dict.fromkeys(terrain.borders[view.team], left)
        self.refuges |= {cell: left - to_home[cell] for cell in view.capsules}
        self.sure = self._reach(self.refuges)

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
