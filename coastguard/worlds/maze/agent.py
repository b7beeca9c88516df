"""The agent. It is given percepts and returns ways. It never sees the maze."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .chart import LEADS_OUT, UNTRIED, WAY_BACK, Chart, Lesson
from .compass import CLOCKWISE, Cell, step

ORIGIN = (0, 0)  # what the agent calls the entrance: it knows places only by counting its steps


class Percept(NamedTuple):
    ways: str  # the steering sensor
    died: bool  # the death sensor
    outside: bool
    warnings: str = ""  # the ways that added sensors warn against


def choose(readings: Mapping[str, str]) -> str:
    """The way out if it is known, else the first untried way clockwise from North, else back.

    readings: what the agent knows of each open way, such as "untried" or "way back".

    >>> choose({"N": "way back", "E": "deadly", "S": "untried"})
    'S'
    """
    for wanted in (LEADS_OUT, UNTRIED, WAY_BACK):
        for way in CLOCKWISE:
            if readings.get(way) == wanted:
                return way
    return ""


class Agent:
    def __init__(self, lessons: Iterable[Lesson]) -> None:
        self._chart = Chart(lessons, ORIGIN)
        self._here: Cell = ORIGIN
        self._before: Cell | None = None
        self.readings: dict[str, str] = {}  # what it knows of each open way from here

    @property
    def gives_up(self) -> bool:
        return self._chart.is_hopeless(ORIGIN)

    def perceive(self, percept: Percept) -> Lesson:
        """Learn about the place that the last move led to."""
        if percept.died or percept.outside:
            found = "monster" if percept.died else "exit"
        else:
            found = "entrance" if self._here == ORIGIN else "free"
        lesson = Lesson(self._here, found, percept.ways)
        self._chart.add(lesson, self._before)
        if percept.warnings:
            self._chart.warn(self._here, percept.warnings)
        self.readings = self._chart.readings(self._here)
        return lesson

    def move(self) -> str:
        way = choose(self.readings)
        self._before, self._here = self._here, step(self._here, way)
        return way

    def start_new_life(self) -> None:
        """A new life begins on the cell before the monster."""
        assert self._before is not None
        self._here = self._before
