"""The referee's side of a contest team, which has a confined process of its own for each game."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ....limits.budget import MEMORY_LIMIT
from ....limits.processes.confinement import python_command
from ....limits.processes.program import Program, Room
from ....limits.processes.supervisor import Limits, NoAnswer
from ..layout import Layout
from ..observation import Observation
from ..rules import MOVE_LIMIT, State
from .team import ContestTeam, TeamFailed

LOADING_TIME = 60  # seconds for the engine, before any of the team's code runs
LONGEST_ERROR = 2000  # letters


@contextmanager
def running(team: ContestTeam, layout: Layout, seed: int) -> Iterator[Program]:
    """Raises OSError for a fault of the engine or the machine, which is no team's forfeit."""
    python, packages = python_command()
    settings = {
        "PYTHONPATH": os.pathsep.join(packages),
        "PYTHONHASHSEED": "0",
        "OMP_NUM_THREADS": "1",
    }
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        room = Room(Path(folder), team.trusted, time.monotonic() + LOADING_TIME)
        room.lay_out(team.files | {f"../engine/{name}": data for name, data in team.engine.items()})
        room.lay_out({"../inside.py": Path(__file__).with_name("inside.py").read_bytes()})
        limits = Limits(inf, MEMORY_LIMIT, wait=inf)
        with Program(room, [python, "-P", "-s", "../inside.py"], limits, settings) as program:
            try:
                program.write(_line([str(layout), seed]))
                program.read_line()
            except NoAnswer as stop:
                said = program.printed().strip().rpartition("\n")[2] or stop
                raise OSError(f"the contest's engine can't be used: {said}") from None
            room.deadline = inf
            program.begin()
            yield program


class ContestAgents:
    """Stands for both agents of the team. `states` and `moves` are the referee's, and grow."""

    def __init__(
        self,
        team: ContestTeam,
        program: Program,
        states: list[State],
        moves: list[Any],
        seconds: tuple[float, float],  # to start, and to move
    ) -> None:
        self.team, self.program, self.states, self.moves = team, program, states, moves
        self.start_time, self.move_time = seconds
        self.facing, self.returned, self.moves_read = ["Stop"] * 4, [0] * 4, 0

    def start(self, view: Observation) -> None:
        if self.team.lack:
            raise TeamFailed(f"can't start: {self.team.lack}")
        # The engine hides nobody at the start, and has no sonar yet.
        told = self._told(view, self.states[0]) | {"is_start": True, "noisy": []}
        self._ask(told, self.start_time)

    def act(self, view: Observation) -> str:
        self._catch_up(view.layout)
        return self._ask(self._told(view, view.state), self.move_time)

    def _catch_up(self, layout: Layout) -> None:
        """The engine also keeps the way that each agent faces, and the food that each banked."""
        for number in range(self.moves_read, len(self.moves)):
            before, after = self.states[number : number + 2]
            mover, action = before.turn, self.moves[number].action
            self.returned[mover] += sum(after.banked) - sum(before.banked)
            cells = [agent.cell for agent in before.agents]
            cells[mover] = layout.moves[cells[mover]][action]
            if action != "Stop":
                self.facing[mover] = action
            for index, agent in enumerate(after.agents):
                if agent.cell != cells[index]:  # it was caught
                    self.facing[index] = "Stop"
        self.moves_read = len(self.moves)

    def _told(self, view: Observation, seen: State) -> dict[str, Any]:
        """Of an unseen agent, the engine hides only its cell and the way that it faces."""
        agents = [
            [
                *((agent.cell, self.facing[index]) if seen.agents[index] else (None, None)),
                view.layout.owner(agent.cell) != index % 2,
                agent.scared,
                agent.carrying,
                self.returned[index],
            ]
            for index, agent in enumerate(self.states[-1].agents)
        ]
        return {
            "index": view.index,
            "is_start": False,
            "agents": agents,
            "food": sorted(seen.food),
            "capsules": sorted(seen.capsules),
            "score": seen.score,
            "moves_left": MOVE_LIMIT - seen.moves,
            "noisy": view.noisy,
        }

    def _ask(self, told: dict[str, Any], seconds: float) -> str:
        program = self.program
        program.room.deadline = time.monotonic() + seconds
        try:
            program.resume()
            program.write(_line(told))
            kind, text = json.loads(program.read_line())
        except NoAnswer as stop:
            if stop.reason == "out of time":
                raise TeamFailed(f"took over {seconds:g} s") from None
            raise TeamFailed(f"was stopped. {stop}") from None
        except (ValueError, TypeError, RecursionError):
            raise TeamFailed("wrote into the pipe that carries its moves") from None
        finally:
            program.room.deadline = inf
        program.pause()  # or it could use up the processor in its opponent's turn
        # Control codes would act on the lecturer's terminal.
        text = "".join(c for c in str(text)[-LONGEST_ERROR:] if c.isprintable() or c == "\n")
        if kind != "action":
            raise TeamFailed(f"raised an error.\n{text}{self.team.note}")
        return text


def _line(message: Any) -> bytes:
    return f"{json.dumps(message)}\n".encode()
