"""The map of a rescue, and the course's grid string."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

Cell = tuple[int, int]  # row, column

BOX_LIFE = 20
MAX_SIDE = 50
MAX_SHIPS = 500
MAX_PASSENGERS = 1000
MAX_TEXT = 200_000

FORM = (
    "a grid is columns,rows;capacity;boat;stations;ships; with every cell as row,column, "
    "for example 5,5;50;0,0;1,1;3,3,20;"
)


class Ship(NamedTuple):
    """A ship, or its wreck once `passengers` is 0.

    A wreck's box can be retrieved by any of the next `box_life` actions; 0 means that it is gone.
    """

    cell: Cell
    passengers: int
    box_life: int = BOX_LIFE


@dataclass(frozen=True)
class Grid:
    """Where everything is at the start. `str(grid)` is the course's grid string."""

    rows: int
    columns: int
    capacity: int
    boat: Cell
    stations: tuple[Cell, ...]
    ships: tuple[Ship, ...]

    def __post_init__(self) -> None:
        self._check_amounts()
        self._check_places()

    def __str__(self) -> str:
        fields = (
            (self.columns, self.rows),
            (self.capacity,),
            self.boat,
            [number for station in self.stations for number in station],
            [number for ship in self.ships for number in (*ship.cell, ship.passengers)],
        )
        return "".join(",".join(map(str, numbers)) + ";" for numbers in fields)

    def _check_amounts(self) -> None:
        if not (1 <= self.rows <= MAX_SIDE and 1 <= self.columns <= MAX_SIDE):
            raise ValueError(
                f"size: {self.columns},{self.rows} is outside the size limit; "
                f"give 1 to {MAX_SIDE} columns and rows"
            )
        if self.capacity < 1:
            raise ValueError(f"capacity: {self.capacity} leaves no room; give 1 or more")
        if not self.stations:
            raise ValueError("stations: there is no station; add one as row,column")
        if len(self.ships) > MAX_SHIPS:
            raise ValueError(f"ships: {len(self.ships)} is past the limit of {MAX_SHIPS} ships")
        for ship in self.ships:
            if not 1 <= ship.passengers <= MAX_PASSENGERS:
                raise ValueError(
                    f"ships: the ship at {spell(ship.cell)} has {ship.passengers} passengers; "
                    f"give it 1 to the limit of {MAX_PASSENGERS}"
                )

    def _check_places(self) -> None:
        fixtures = [("station", cell) for cell in self.stations]
        fixtures += [("ship", ship.cell) for ship in self.ships]
        things = [("boat", self.boat), *fixtures]
        for kind, cell in things:
            if not _inside(cell, self.rows, self.columns):
                fix = "cells are row,column, counted from 0"
                if all(_inside(other, self.columns, self.rows) for _, other in things):
                    fix = (
                        f"the size is columns,rows and the grid fits as {self.rows},{self.columns}"
                    )
                raise ValueError(
                    f"the {kind} at {spell(cell)} is outside {self.rows} rows and "
                    f"{self.columns} columns; {fix}"
                )
        cell, most = Counter(cell for _, cell in fixtures).most_common(1)[0]
        if most > 1:
            first, second, *_ = (kind for kind, other in fixtures if other == cell)
            pair = f"two {first}s" if first == second else f"a {first} and a {second}"
            raise ValueError(f"the cell {spell(cell)} holds {pair}; move or remove one")


def _inside(cell: Cell, rows: int, columns: int) -> bool:
    return 0 <= cell[0] < rows and 0 <= cell[1] < columns


def spell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def distance(here: Cell, there: Cell) -> int:
    return abs(here[0] - there[0]) + abs(here[1] - there[1])


def station_between(grid: Grid, here: Cell, there: Cell) -> Cell:
    """The station that is least out of the way."""
    return min(grid.stations, key=lambda cell: distance(here, cell) + distance(cell, there))


def parse_grid(text: str | Grid) -> Grid:
    """Read the course's grid string, or raise a ValueError that names the field and the fix.

    >>> parse_grid("3,4;97;1,2;0,1;3,2,65;").rows
    4
    """
    if isinstance(text, Grid):
        return text
    fields = split_fields(text, "grid")
    while len(fields) > 5 and not fields[-1]:
        fields.pop()
    # Only ";;" means "no ships": after one semicolon the ships may just have been cut off.
    if len(fields) != 5 or (not fields[-1] and text.count(";") < 5):
        given = len(fields) - (not fields[-1])
        raise ValueError(f"expected 5 fields but found {given}; {FORM}")
    size = _exactly(2, "size", "columns,rows", fields[0])
    capacity = _exactly(1, "capacity", "one number", fields[1])
    boat = _exactly(2, "boat", "row,column", fields[2])
    stations = _groups(2, "stations", "two numbers each (row,column)", fields[3])
    ships = _groups(3, "ships", "three numbers each (row,column,passengers)", fields[4])
    return Grid(
        rows=size[1],
        columns=size[0],
        capacity=capacity[0],
        boat=(boat[0], boat[1]),
        stations=tuple((row, column) for row, column in stations),
        ships=tuple(Ship((row, column), passengers) for row, column, passengers in ships),
    )


def split_fields(text: str, what: str) -> list[str]:
    """Split at semicolons, after undoing what copying from a handout or a program adds."""
    if not isinstance(text, str):
        raise ValueError(f"the {what} must be text, not {type(text).__name__}")
    if len(text) > MAX_TEXT:
        raise ValueError(f"the {what} is past the size limit of {MAX_TEXT:,} characters")
    text = re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFKC", text)).strip()
    if quoted := re.fullmatch("[\"'`“‘](.*)[\"'`”’];?", text, re.DOTALL):
        text = quoted[1]
    return [field.strip() for field in text.split(";")]


def _numbers(name: str, field: str) -> list[int]:
    words = [word.strip() for word in field.removesuffix(",").split(",")] if field else []
    for word in words:
        if not re.fullmatch(r"[+-]?[0-9]+", word):
            raise ValueError(
                f"{name}: {word!r:.40} is not a whole number; use digits, with commas between"
            )
        if len(word) > 18:
            raise ValueError(f"{name}: {word:.18}... is past the size limit of 18 digits")
    return [int(word) for word in words]


def _exactly(count: int, name: str, form: str, field: str) -> list[int]:
    numbers = _numbers(name, field)
    if len(numbers) != count:
        raise ValueError(f"{name}: expected {form}, not {field!r:.40}")
    return numbers


def _groups(size: int, name: str, form: str, field: str) -> list[list[int]]:
    numbers = _numbers(name, field)
    if len(numbers) % size:
        raise ValueError(f"{name} take {form}, but the field has {len(numbers)} numbers")
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]
