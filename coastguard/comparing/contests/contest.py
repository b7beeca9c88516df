"""What a tournament and a leaderboard share: numbered fixtures, each played in a fresh process."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any

from ..._numbers import whole
from ...limits.processes.failures import Failure
from ...limits.processes.jobs import Job, run_jobs
from ...limits.processes.packing import pack
from ..tables import Row, Table

MOST_FIXTURES = 20_000
CONFIDENCE = 0.95


class Contest(ABC):
    """A fixture is the start of a row: who plays, and with which seed. Playing gives the rest."""

    entrant_word: str  # such as "team"
    fixture_word: str  # such as "game"
    columns: list[str]
    play: Callable[..., Row]  # runs in the worker

    entrants: dict[str, Any]
    fixtures: list[Row]

    @abstractmethod
    def arguments(self, fixture: Row) -> Job:
        """What `play` needs."""

    @abstractmethod
    def row(self, fixture: Row, result: Row | Failure) -> Row:
        """The whole row."""

    def check_size(self, fixtures: int) -> None:
        if fixtures > MOST_FIXTURES:
            words = f"{self.fixture_word}s"
            raise ValueError(f"that makes more {words} than the limit of {MOST_FIXTURES:,}")

    def results(self, executor: Executor | None) -> Table:
        for name, entrant in self.entrants.items():
            try:
                pack(entrant)
            except Exception as error:
                raise ValueError(
                    f"{self.entrant_word} {name} can't be sent to another process ({error}); "
                    "make open files and the like once it is running"
                ) from None
        jobs, unit = map(self.arguments, self.fixtures), f"{self.fixture_word}s"
        results = run_jobs(self.play, jobs, executor, fresh=True, unit=unit)
        rows = list(map(self.row, self.fixtures, results))
        return Table(rows, self.columns, self.fixture_word)

    def fixture(self, number: int) -> Row:
        return self.fixtures[whole(self.fixture_word, number, 0, len(self.fixtures) - 1)]
