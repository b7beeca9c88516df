"""Fills the marks into a gradebook's own list of the class."""

from pathlib import Path
from typing import NamedTuple

from .archives import Work


class Filled(NamedTuple):
    name: str  # of the file
    data: bytes
    remarks: list[str]  # sentences for the lecturer
    absent: list[str]  # who is on the roster, and has no work


class Roster:
    def filled(self, marks: list[tuple[Work, float | None]], most: float) -> Filled:
        raise NotImplementedError


def read_roster(path: Path, column: str | None) -> Roster:
    raise NotImplementedError
