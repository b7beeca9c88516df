"""What an agent is told, and what it answers."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .layout import Cell, Layout, manhattan
from .rules import Agent, State, step

SIGHT = 5
NOISE = 6


@dataclass(frozen=True)
class Observation:
    """All that an agent knows at its turn.

    layout: the maze.
    state: the game now. In `state.agents`, an unseen opponent is None.
    noisy: the Manhattan distance to each agent, plus or minus up to 6.
    rng: the agent's own random numbers.

    >>> from coastguard.worlds.capture import example, match
    >>> def wander(view):
    ...     return view.rng.choice(list(view.moves))
    >>> game = match(example("yard"), red=wander, blue=wander)
    """

    layout: Layout = field(repr=False)
    state: State
    noisy: tuple[int, ...]
    rng: random.Random = field(repr=False, compare=False)

    @property
    def index(self) -> int:
        """This agent's number, 0 to 3."""
        return self.state.turn

    @property
    def team(self) -> int:
        """0 for Red, 1 for Blue."""
        return self.index % 2

    @property
    def me(self) -> Agent:
        """This agent's `cell`, the food it is `carrying`, and how long it is `scared`."""
        return self.state.agents[self.index]

    @property
    def moves(self) -> Mapping[str, Cell]:
        """Each legal action, and the cell that it leads to."""
        return dict(self.layout.moves[self.me.cell])

    @property
    def food(self) -> list[Cell]:
        """The food that this team can eat."""
        return sorted(cell for cell in self.state.food if not self.is_home(cell))

    @property
    def own_food(self) -> list[Cell]:
        """The food that this team defends."""
        return sorted(filter(self.is_home, self.state.food))

    @property
    def capsules(self) -> list[Cell]:
        """The capsules that this team can eat."""
        return sorted(cell for cell in self.state.capsules if not self.is_home(cell))

    @property
    def ghosts(self) -> list[Agent]:
        """The opponents in sight that are in their own half."""
        return [agent for agent in self._opponents() if not self.is_home(agent.cell)]

    @property
    def invaders(self) -> list[Agent]:
        """The opponents in sight that are in this team's half."""
        return [agent for agent in self._opponents() if self.is_home(agent.cell)]

    def _opponents(self) -> list[Agent]:
        return [agent for agent in self.state.agents[1 - self.team :: 2] if agent]

    def is_home(self, cell: Cell) -> bool:
        """Whether `cell` is in this team's half."""
        return self.layout.owner(cell) == self.team

    def after(self, action: str) -> "Observation":
        """What this agent would observe after `action`, if nobody else moved."""
        state = step(self.layout, self.state, action)._replace(turn=self.index)
        return Observation(self.layout, state, self.noisy, self.rng)


def seen_by(team: int, state: State) -> State:
    ours = [agent.cell for agent in state.agents[team::2]]
    in_sight = (min(manhattan(a.cell, cell) for cell in ours) <= SIGHT for a in state.agents)
    agents = (agent if seen else None for agent, seen in zip(state.agents, in_sight, strict=True))
    return state._replace(agents=tuple(agents))


def sonar(state: State, rng: random.Random) -> tuple[int, ...]:
    here = state.agents[state.turn].cell
    return tuple(manhattan(here, a.cell) + rng.randint(-NOISE, NOISE) for a in state.agents)


class Intent(NamedTuple):
    """An agent may return this in place of an action, for the match player to show.

    action: the move to make.
    aim: a few words that say why.
    path: the cells that the agent plans to visit.
    beliefs: each opponent's chance of being in each cell, as {opponent: {(x, y): chance}}.
    search: a function that returns the problem and the algorithm behind the move, for the stepper.

    >>> def lazy(view):
    ...     return Intent("Stop", aim="have a rest")
    """

    action: str
    aim: str = ""
    path: Sequence[Cell] = ()
    beliefs: Mapping[int, Mapping[Cell, float]] = {}
    search: Callable[[], tuple[Any, Any]] | None = None
