"""Two agents that always answer each other alike can dance on the spot for a whole game."""

from collections import deque

from ...layout import Cell
from ...observation import Intent, Observation
from ..astar import follow
from .routes import Detour
from .safety import Safety
from .terrain import FAR

REPEATS, MEMORY = 4, 16  # so many visits to one cell, in so many moves, make a deadlock
FEINT_STEPS = 6
FEINTS = 4  # penned in after this many, it is more use to the team back at its start


class Deadlock:
    """Watches the moves for which nothing safe was found, and breaks any pattern in them."""

    def __init__(self) -> None:
        self.recent: deque[Cell] = deque(maxlen=MEMORY)
        self.feint: Cell | None = None
        self.feints, self.last_move = 0, 0

    def vet(self, view: Observation, safety: Safety, gamble: Intent | None) -> Intent:
        here, start, terrain = view.me.cell, view.layout.starts[view.index], safety.terrain
        if start in safety.sure.arrival:
            self.feints = 0
        if self.feints >= FEINTS:
            return follow("get home or start again", Detour(view, terrain, [start], ()))
        near = [
            cell
            for cell, time in safety.alive.arrival.items()
            if 0 < time <= FEINT_STEPS and (view.is_home(cell) or cell not in terrain.mouths)
        ]
        if self.feint not in near or view.state.moves > self.last_move + 4:
            self.feint = None
        self.last_move = view.state.moves
        self.recent.append(here)
        if self.recent.count(here) >= REPEATS:
            self.recent.clear()
            self.feints, self.feint, gamble = self.feints + 1, None, None
        if near and not gamble and not self.feint:
            self.feint = view.rng.choice(near[len(near) // 2 :])
        if self.feint:
            return safety.alive.go("draw the ghost away", self.feint)
        if gamble:
            return gamble
        action = max(view.moves, key=lambda action: safety.latest.get(view.moves[action], FAR))
        return Intent(action, "put off being caught", [here, view.moves[action]])
