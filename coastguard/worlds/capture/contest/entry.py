"""One of our teams as agents of the contest's engine. This runs there, inside a myTeam.py."""

import builtins
import random
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from ..layout import Layout, example, manhattan
from ..observation import Intent, Observation, seen_by
from ..rules import MOVE_LIMIT, Agent, State, legal, opening
from ..teams import TEAMS, makers

PACKAGE = __name__.partition(".")[0]  # each myTeam.py gives its copy a name of its own


class EngineAgent:
    """It has the methods that the engine calls, under the engine's names."""

    def __init__(self, index: int, agent: Any) -> None:
        self.index, self.agent, self.rng = index, agent, random.Random(random.random())

    def registerInitialState(self, game: Any) -> None:
        walls, state = game.getWalls(), _state(game, self.index)
        starts = tuple(agent.cell for agent in state.agents)
        cells = frozenset(walls.asList())
        self.start(Layout(walls.width, walls.height, cells, state.food, state.capsules, starts))

    def observationFunction(self, game: Any) -> Any:
        return game.makeObservation(self.index)

    def getAction(self, game: Any) -> str:
        return self.act(_state(game, self.index), game.getAgentDistances())

    def start(self, layout: Layout) -> None:
        self.layout = layout
        if hasattr(self.agent, "start"):
            self.agent.start(self._view(opening(layout, 0)._replace(turn=self.index), ()))

    def act(self, state: State, noisy: Sequence[int]) -> str:
        answer = getattr(self.agent, "act", self.agent)(self._view(state, noisy))
        return legal(self.layout, state, answer.action if isinstance(answer, Intent) else answer)

    def _view(self, state: State, noisy: Sequence[int]) -> Observation:
        if not noisy:  # the engine has no sonar when it hides nobody, as at the start
            noisy = [manhattan(state.agents[self.index].cell, each.cell) for each in state.agents]
            state = seen_by(self.index % 2, state)
        return Observation(self.layout, state, tuple(noisy), self.rng)


def _state(game: Any, turn: int) -> State:
    theirs = [game.getAgentState(index) for index in range(4)]
    agents = tuple(
        Agent(cell, each.numCarrying, each.scaredTimer) if cell else None
        for each, cell in zip(theirs, map(game.getAgentPosition, range(4)), strict=True)
    )
    red, blue = (sum(each.numReturned for each in theirs[team::2]) for team in (0, 1))
    food, capsules = frozenset(game.data.food.asList()), frozenset(game.getCapsules())
    return State(agents, food, capsules, (red, blue), turn, max(0, MOVE_LIMIT - game.data.timeleft))


def engine_agents(names: list[str], indices: Sequence[int]) -> list[EngineAgent]:
    """`names` are built-in teams, or are in the student's file, which is packed beside this."""
    own = _own_code(Path(__file__).with_name("own_agents.py"))
    for name in names:
        if name not in own and name.lower() not in TEAMS:
            raise ValueError(
                f"{name!r:.40} is no agent of your --file, and none of {', '.join(TEAMS)}"
            )
    members = [own.get(name, name) for name in names]
    pair = makers(members if members[1:] else members[0])
    return [EngineAgent(index, make()) for index, make in zip(indices, pair, strict=True)]


def _own_code(path: Path) -> dict[str, Any]:
    def import_(name: str, *rest: Any, **options: Any) -> Any:
        top, dot, inside = name.partition(".")
        return __import__(PACKAGE + dot + inside if top == "coastguard" else name, *rest, **options)

    module = sys.modules[f"{PACKAGE}_own"] = ModuleType(f"{PACKAGE}_own")
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": import_}
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return vars(module)


def first_moves(agents: list[EngineAgent]) -> None:
    """A trial that needs no engine."""
    layout = example("yard")
    for agent in agents:
        agent.start(layout)
    for agent in agents:
        agent.act(opening(layout, 0)._replace(turn=agent.index), ())
