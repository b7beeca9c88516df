"""The world's part in an attempt: it moves the agent, reads the sensors and counts the lives."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import inf
from os import PathLike
from typing import NamedTuple

import networkx as nx

from ..._help import with_help
from ..._words import plural
from ...limits.budget import TIME_LIMIT, Budget, LimitReached, Progress
from ...limits.guard import guarded, timed
from ...search.result import SearchStopped
from ...search.tracing.endings import last_lines
from .agent import Agent, Percept
from .automaton import automaton, way_out
from .chart import WARNED, Lesson
from .compass import CLOCKWISE, OPPOSITE, Cell, step
from .grid import ENTRANCE, EXIT, FREE, MONSTER, Maze, require_maze
from .memory import Memory

LIVES = 2
ESCAPED, LOST, NO_SAFE_WAY = "escaped", "lost", "no safe way"
FOUND = {ENTRANCE: "entrance", FREE: "free", MONSTER: "monster", EXIT: "exit"}
Sensor = Callable[[Maze, Cell], Iterable[str] | None]


class Moment(NamedTuple):
    cell: Cell
    lives: int
    readings: dict[str, str]  # the open ways, and what the learning sensor says of each
    known: int  # how many of the attempt's `lessons` the agent has by now


@dataclass(frozen=True, repr=False)
class Attempt:
    """One walk from the entrance. `outcome` is "escaped", "lost" or "no safe way"."""

    maze: Maze
    outcome: str
    moments: tuple[Moment, ...]
    lessons: tuple[Lesson, ...]  # those that it began with, and then its own

    @property
    def escaped(self) -> bool:
        return self.outcome == ESCAPED

    @property
    def path(self) -> list[Cell]:
        """Every cell that it stood on, in order."""
        return [moment.cell for moment in self.moments]

    @property
    def steps(self) -> int:
        return len(self.moments) - 1

    @property
    def deaths(self) -> list[Cell]:
        """Where it died, as (row, column)."""
        return [cell for cell in self.path if self.maze[cell] == MONSTER]

    @property
    def route(self) -> list[str]:
        """The shortest way out that it now knows, a letter for each corridor. Empty if none."""
        return [way for _, way in way_out(self.lessons, self.maze.entrance, self.maze.names)]

    @property
    def automaton(self) -> "nx.DiGraph[str]":
        """All that it now knows. A state has its `cell`, and a transition its `way`."""
        return automaton(self.lessons, self.maze.names)

    @property
    def verdict(self) -> str:
        """How it ended, in a sentence."""
        steps = plural(self.steps, "step")
        if self.outcome != NO_SAFE_WAY:
            return f"Escaped in {steps}." if self.escaped else f"Out of lives after {steps}."
        if any(WARNED in moment.readings.values() for moment in self.moments):
            return "There is no safe way out, if the added sensors' warnings are right."
        return "There is no safe way out: every way has been tried."

    def __repr__(self) -> str:
        places, route = " and ".join(map(self.maze.name, self.deaths)), self.route
        said = f"{self.verdict} " + (f"Died at {places}." if places else "No life lost.")
        more = f", and {len(route) - 20:,} more" if len(route) > 20 else ""
        return f"{said} The way out: {' '.join(route[:20])}{more}." if route else said


@with_help
def attempt(
    maze: Maze,
    memory: Memory | str | PathLike[str] | None = None,
    *,
    sensors: Sensor | Sequence[Sensor] = (),
    time_limit: float = TIME_LIMIT,
    progress: Progress = True,
) -> Attempt:
    """Send the agent in once, with two lives and all that it has learned about this maze.

    maze: the maze to escape from.
    memory: the path of a SQLite file, or a `Memory`. Without it the lessons stay in `maze.memory`,
        in RAM: another attempt on the same `maze` goes on learning, but a maze that is loaded or
        made again starts with none.
    sensors: added sensors. Each is `sensor(maze, cell)`, and returns the ways to warn against.

    >>> from coastguard.worlds.maze import example
    >>> maze = example()
    >>> attempt(maze).deaths, attempt(maze).deaths
    ([(0, 4)], [])
    """
    with closing(Budget(time_limit=time_limit, progress=progress)) as budget:
        return _limited_walk(maze, _memory_for(maze, memory), _listed(sensors), budget)


@with_help
def learn(
    maze: Maze,
    memory: Memory | str | PathLike[str] | None = None,
    *,
    sensors: Sensor | Sequence[Sensor] = (),
    time_limit: float = TIME_LIMIT,
    progress: Progress = True,
) -> list[Attempt]:
    """`attempt` until the agent walks straight out, or finds that there is no safe way.

    maze: the maze to escape from.
    memory: where the lessons are kept, as for `attempt`.
    sensors: added sensors, as for `attempt`.

    >>> from coastguard.worlds.maze import example
    >>> [each.steps for each in learn(example())]
    [20, 12]
    """
    memory, sensors, attempts = _memory_for(maze, memory), _listed(sensors), []
    with closing(Budget(time_limit=time_limit, progress=progress)) as budget:
        while True:
            attempts.append(last := _limited_walk(maze, memory, sensors, budget))
            learned_nothing = last.moments[0].known == len(last.lessons)
            if last.outcome == NO_SAFE_WAY or (last.escaped and learned_nothing):
                return attempts


def _limited_walk(maze: Maze, memory: Memory, sensors: Sequence[Sensor], budget: Budget) -> Attempt:
    """A student's sensor may never return, so a walk that has any runs under guard."""
    walk = partial(_walk, maze, memory, [timed(sensor, inf) for sensor in sensors], budget)
    try:
        return guarded(walk, look=budget.look) if sensors else walk()
    except LimitReached as limit:
        message = f"Stopped at {limit}. The memory keeps what was learned."
        raise SearchStopped(f"{message}\n{last_lines(limit, 3)}".rstrip()) from None


def _walk(maze: Maze, memory: Memory, sensors: Sequence[Sensor], budget: Budget) -> Attempt:
    lessons = _recalled(maze, memory)
    top, left = here = before = maze.entrance
    agent = Agent(
        Lesson((r - top, c - left), found, ways) for (r, c), found, ways in lessons.values()
    )
    lives, moments = LIVES, []
    while True:
        budget.status = f"{len(lessons):,} cells learned"
        budget.look()
        percept = _sense(maze, here, sensors)
        lesson = agent.perceive(percept)
        if here not in lessons:
            lessons[here] = lesson._replace(cell=here)
            memory._keep(maze.key, lessons[here])
        lives -= percept.died
        moments.append(Moment(here, lives, agent.readings, len(lessons)))
        if percept.outside or agent.gives_up or not lives:
            outcome = ESCAPED if percept.outside else NO_SAFE_WAY if agent.gives_up else LOST
            return Attempt(maze, outcome, tuple(moments), tuple(lessons.values()))
        if percept.died:
            agent.start_new_life()
            here = before
        else:
            before, here = here, step(here, agent.move())


def _sense(maze: Maze, cell: Cell, sensors: Sequence[Sensor]) -> Percept:
    if (symbol := maze[cell]) in (MONSTER, EXIT):
        return Percept("", died=symbol == MONSTER, outside=symbol == EXIT)
    warnings = "".join(warnings_of(sensor, maze, cell) for sensor in sensors)
    return Percept(maze.ways(cell), died=False, outside=False, warnings=warnings)


def warnings_of(sensor: Sensor, maze: Maze, cell: Cell) -> str:
    """Only letters are allowed, so that a sensor can't give the map to the agent."""
    answer = sensor(maze, cell) or ""
    ways = list(answer) if isinstance(answer, Collection | Iterator) else [answer]
    if not all(isinstance(way, str) and way in OPPOSITE for way in ways):
        raise ValueError(
            f"a sensor returns the ways that it warns against, such as ['N', 'W'] or [], "
            f"but at {cell} it gave {answer!r:.40}"
        )
    return "".join(way for way in CLOCKWISE if way in ways)


def _recalled(maze: Maze, memory: Memory) -> dict[Cell, Lesson]:
    lessons = memory._recall(maze.key)
    for cell, found, ways in lessons:
        if (found, ways) != (FOUND.get(maze[cell]), _sense(maze, cell, ()).ways):
            raise ValueError(
                f"what the memory says of {cell} is not true of this maze, so something else has "
                "changed it; Memory(path).forget(maze) starts afresh"
            )
    return {lesson.cell: lesson for lesson in lessons}


def _memory_for(maze: Maze, memory: Memory | str | PathLike[str] | None) -> Memory:
    require_maze(maze)
    if memory is None:
        return maze.memory
    return memory if isinstance(memory, Memory) else Memory(memory)


def _listed(sensors: Sensor | Sequence[Sensor]) -> list[Sensor]:
    listed = list(sensors) if isinstance(sensors, Iterable) else [sensors]
    if not all(map(callable, listed)):
        raise TypeError(f"sensors are functions of (maze, cell), not {sensors!r:.40}")
    return listed
