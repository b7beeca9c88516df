"""Where the opponents may be: a filter that never gives the true cell a chance of 0."""

from collections import defaultdict
from typing import NamedTuple

from ...layout import Cell, manhattan
from ...observation import NOISE, SIGHT, Observation
from ...rules import SCARED_FOR, State, mate_of, opening
from .terrain import Terrain

Belief = dict[Cell, float]

FLATTEN = 0.5  # an opponent with a purpose gets farther than a random walk would
RESTART_CHANCE = 1e-6  # the weight of a death that nothing has yet confirmed
LIKELY = 0.8  # how much of a belief the team plans against


class Rival(NamedTuple):
    """An opponent. `cell` is the best guess, and `cells` are all the likely ones."""

    cell: Cell
    cells: list[Cell]
    start: Cell
    carrying: int
    scared: int


class Tracker:
    """Give it the view of either agent, or of both, in every round. After a gap it starts again."""

    last: State
    last_eaten: int
    terrain: Terrain

    def __init__(self) -> None:
        self.beliefs: dict[int, Belief] = {}
        self.loads, self.timers = [0] * 4, [0] * 4

    def update(self, view: Observation) -> list[Rival]:
        now = view.state
        if not self.beliefs or not 0 <= now.moves - self.last.moves <= 4:
            self._begin(view)
        if now.food != self.last.food:
            self.last_eaten = now.moves
        movers = {(now.turn - 1 - ago) % 4 for ago in range(now.moves - self.last.moves)}
        self.beliefs = {
            index: self._sense(view, index, self._predict(view, index, movers))
            for index in self.beliefs
        }
        self.last = now
        return [self._rival(view, index) for index in self.beliefs]

    @property
    def quiet_rounds(self) -> int:
        """The rounds since anyone ate or dropped food."""
        return (self.last.moves - self.last_eaten) // 4

    def _begin(self, view: Observation) -> None:
        layout, state, opponents = view.layout, view.state, (1 - view.team, 3 - view.team)
        self.terrain, self.last_eaten = Terrain(layout), state.moves
        if state.moves < 4:
            self.last = opening(layout, (state.turn - state.moves) % 2)
            self.beliefs = {index: {layout.starts[index]: 1.0} for index in opponents}
        else:
            self.last = state
            self.beliefs = {index: dict.fromkeys(layout.moves, 1.0) for index in opponents}

    def _predict(self, view: Observation, index: int, movers: set[int]) -> Belief:
        """Follow an opponent through its move, anything that it ate, and perhaps its death."""
        belief, capsules = self.beliefs[index], self.last.capsules - view.state.capsules
        if not all(map(view.is_home, capsules)):
            self.timers[index] = SCARED_FOR
        if index in movers:
            belief, self.timers[index] = self._walk(belief), max(0, self.timers[index] - 1)
            for cell in filter(view.is_home, capsules | (self.last.food - view.state.food)):
                if mate_of(index) not in movers or not self._can_eat(view, mate_of(index), cell):
                    belief = {cell: 1.0}
                    self.loads[index] += cell not in capsules
        if self._near_us(view, self.beliefs[index]):
            belief = self._walk({view.layout.starts[index]: RESTART_CHANCE}) | belief
            self.timers[index] = 0
        return belief

    def _walk(self, belief: Belief) -> Belief:
        after: Belief = defaultdict(float)
        for cell, chance in belief.items():
            moves = self.terrain.layout.moves[cell]
            for other in moves.values():
                after[other] += chance**FLATTEN / len(moves)
        return after

    def _near_us(self, view: Observation, belief: Belief) -> bool:
        """Whether it may have met one of ours, who may itself have just gone back to its start."""
        moves, ours = view.layout.moves, view.layout.starts[view.team :: 2]
        ours += tuple(agent.cell for agent in self.last.agents[view.team :: 2])
        steps = (step for cell in ours for step in moves[cell].values())
        return any(near in belief for step in steps for near in moves[step].values())

    def _can_eat(self, view: Observation, index: int, cell: Cell) -> bool:
        """Whether it may have been next to `cell`, if only by going back to its start."""
        belief, start = self.beliefs[index], view.layout.starts[index]
        return any(near in belief or near == start for near in view.layout.moves[cell].values())

    def _sense(self, view: Observation, index: int, belief: Belief) -> Belief:
        state = view.state
        if agent := state.agents[index]:
            self.loads[index], self.timers[index] = agent.carrying, agent.scared
            return {agent.cell: 1.0}
        here, mate = view.me.cell, state.agents[mate_of(view.index)].cell

        def fits(cell: Cell) -> bool:
            gap = manhattan(here, cell)
            return (
                abs(gap - view.noisy[index]) <= NOISE
                and min(gap, manhattan(mate, cell)) > SIGHT
                and not (cell in state.food and view.is_home(cell))  # it would have eaten it
            )

        kept = {cell: chance for cell, chance in belief.items() if fits(cell)}
        # In a real game some cell always fits, but a view that a program made up may fit none.
        kept = kept or dict.fromkeys(filter(fits, view.layout.moves), 1.0) or belief
        total = sum(kept.values())
        return {cell: chance / total for cell, chance in kept.items()}

    def _rival(self, view: Observation, index: int) -> Rival:
        belief, cells, mass = self.beliefs[index], [], 0.0
        for cell in sorted(belief, key=belief.__getitem__, reverse=True):
            cells.append(cell)
            if (mass := mass + belief[cell]) >= LIKELY:
                break
        if not any(map(view.is_home, cells)):
            self.loads[index] = 0
        start = view.layout.starts[index]
        return Rival(cells[0], cells, start, self.loads[index], self.timers[index])
