"""The map of a rescue."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ..._numbers import whole

Cell = tuple[int, int]  # row, column

BOX_LIFE = 20
MAX_SIDE = 50
MAX_SHIPS = 500
MAX_PASSENGERS = 1000


class Ship(NamedTuple):
    """A ship, or its wreck.

    cell: (row, column).
    passengers: how many people are on it. At 0 it is a wreck.
    box_life: a wreck's box can be retrieved by any of this many next actions. At 0 it is gone.

    >>> Ship((0, 1), 10)
    Ship(cell=(0, 1), passengers=10, box_life=20)
    """

    cell: Cell
    passengers: int
    box_life: int = BOX_LIFE


@dataclass(frozen=True)
class Grid:
    """Where everything is at the start. `str(grid)` is the course's grid string.

    rows: the height of the sea.
    columns: its width.
    capacity: how many people the boat holds.
    boat: the cell (row, column) where the boat starts.
    stations: the cell of each station.
    ships: a Ship for each ship.

    >>> print(Grid(5, 5, 50, boat=(0, 0), stations=((0, 2),), ships=(Ship((0, 1), 10),)))
    5,5;50;0,0;0,2;0,1,10;
    """

    rows: int
    columns: int
    capacity: int
    boat: Cell
    stations: tuple[Cell, ...]
    ships: tuple[Ship, ...]

    def __post_init__(self) -> None:
        self._make_whole()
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

    def _make_whole(self) -> None:
        """5.0 and NumPy's 5 become 5, because the caches of states can't tell them apart."""
        fields = {
            **{name: whole(name, getattr(self, name)) for name in ("rows", "columns", "capacity")},
            "boat": _whole_cell(self.boat),
            "stations": tuple(map(_whole_cell, self.stations)),
            "ships": tuple(
                Ship(_whole_cell(cell), whole("passengers", passengers), whole("box_life", life))
                for cell, passengers, life in self.ships
            ),
        }
        for name, value in fields.items():
            object.__setattr__(self, name, value)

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
        fixed = [("station", cell) for cell in self.stations]
        fixed += [("ship", ship.cell) for ship in self.ships]
        things = [("boat", self.boat), *fixed]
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
        cell, most = Counter(cell for _, cell in fixed).most_common(1)[0]
        if most > 1:
            first, second, *_ = (kind for kind, other in fixed if other == cell)
            pair = f"two {first}s" if first == second else f"a {first} and a {second}"
            raise ValueError(f"the cell {spell(cell)} holds {pair}; move or remove one")


def _whole_cell(cell: Cell) -> Cell:
    row, column = cell
    return whole("a cell's row", row), whole("a cell's column", column)


def _inside(cell: Cell, rows: int, columns: int) -> bool:
    return 0 <= cell[0] < rows and 0 <= cell[1] < columns


def spell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def distance(here: Cell, there: Cell) -> int:
    """The number of moves between two cells.

    here: a cell (row, column).
    there: another cell.

    >>> distance((0, 0), (2, 3))
    5
    """
    return abs(here[0] - there[0]) + abs(here[1] - there[1])


def station_between(grid: Grid, here: Cell, there: Cell) -> Cell:
    """The station that is least out of the way."""
    return min(grid.stations, key=lambda cell: distance(here, cell) + distance(cell, there))
