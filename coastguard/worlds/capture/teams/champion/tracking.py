"""Where the opponents may be: a filter that never rules out the true cell."""

from collections import defaultdict
from typing import NamedTuple

from ...layout import Cell, manhattan
from ...observation import NOISE, SIGHT, Observation
from ...rules import SCARED_FOR, State, opening
from .terrain import Terrain

Belief = dict[Cell, float]

FLATTEN = 0.8  # an opponent with a purpose gets farther than a random walk would
RESPAWN = 0.01  # the weight of a death that nothing has yet confirmed
LIKELY = 0.8  # how much of a belief the team plans against


class Rival(NamedTuple):
    """An opponent. `cell` is the best guess, and `cells` are all the likely ones."""

    cell: Cell
    cells: list[Cell]
    start: Cell
    carrying: int
    scared: int
    seen: bool


class Tracker:
    """Give it the view of either agent, or of both, at least once in every round."""

    def __init__(self) -> None:
        self.beliefs: dict[int, Belief] = {}

    def update(self, view: Observation) -> list[Rival]:
        if not self.beliefs or not 0 <= view.state.moves - self.last.moves <= 4:
            self._begin(view)
        before, now = self.last, view.state
        movers = {(now.turn - 1 - ago) % 4 for ago in range(now.moves - before.moves)}
        eaten = (before.food - now.food) | (before.capsules - now.capsules)
        bites = [cell for cell in eaten if view.is_home(cell)]
        walks = {i: self._walk(b) if i in movers else b for i, b in self.beliefs.items()}
        for index, belief in walks.items():
            # A bite is this opponent's for certain if the other can't have taken it.
            other = index ^ 2
            alone = other not in movers
            could_die = self._could_die(view, other)
            for cell in bites:
                if alone or (cell not in walks[other] and not could_die):
                    belief = {cell: 1.0}
                    self.loads[index] += cell in before.food
            if any(not view.is_home(cell) for cell in before.capsules - now.capsules):
                self.timers[index] = SCARED_FOR
            self.timers[index] = max(0, self.timers[index] - (index in movers))
            if self._could_die(view, index):
                reborn = self._walk({view.layout.starts[index]: RESPAWN**2})
                belief = reborn | belief
                self.timers[index] = 0
            walks[index] = walks[index]
            self._next[index] = self._sense(view, index, belief)
        self.beliefs, self._next, self.last = self._next, {}, now
        return [self._rival(view, index) for index in self.beliefs]

    def _begin(self, view: Observation) -> None:
        layout, state = view.layout, view.state
        self.terrain, self._next = Terrain(layout), dict[int, Belief]()
        opponents = (1 - view.team, 3 - view.team)
        self.loads, self.timers = dict.fromkeys(opponents, 0), dict.fromkeys(opponents, 0)
        if state.moves < 4:
            self.last: State = opening(layout, (state.turn - state.moves) % 2)
            self.beliefs = {index: {layout.starts[index]: 1.0} for index in opponents}
        else:
            self.last = state
            self.beliefs = {index: dict.fromkeys(layout.moves, 1.0) for index in opponents}

    def _walk(self, belief: Belief) -> Belief:
        after: Belief = defaultdict(float)
        for cell, chance in belief.items():
            moves = self.terrain.layout.moves[cell]
            share = chance**FLATTEN / len(moves)
            for other in moves.values():
                after[other] += share
        return after

    def _could_die(self, view: Observation, index: int) -> bool:
        """It must have met one of ours, who may itself have just gone back to its start."""
        ours = [agent.cell for agent in self.last.agents[view.team :: 2]]
        ours += view.layout.starts[view.team :: 2]
        belief = self.beliefs[index]
        return any(
            near in belief
            for cell in ours
            for step in view.layout.moves[cell].values()
            for near in view.layout.moves[step].values()
        )

    def _sense(self, view: Observation, index: int, belief: Belief) -> Belief:
        state = view.state
        if agent := state.agents[index]:
            self.loads[index], self.timers[index] = agent.carrying, agent.scared
            return {agent.cell: 1.0}
        here, mate = view.me.cell, state.agents[view.index ^ 2].cell

        def fits(cell: Cell) -> bool:
            gap = manhattan(here, cell)
            return (
                abs(gap - view.noisy[index]) <= NOISE
                and min(gap, manhattan(mate, cell)) > SIGHT
                and not (cell in state.food and view.is_home(cell))  # it would have eaten it
            )

        kept = {cell: chance for cell, chance in belief.items() if fits(cell)}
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
        start, seen = view.layout.starts[index], view.state.agents[index] is not None
        return Rival(cells[0], cells, start, self.loads[index], self.timers[index], seen)
