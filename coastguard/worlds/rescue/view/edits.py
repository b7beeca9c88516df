"""What a click or a slider does to a grid. Each edit returns a new grid, or raises a ValueError."""

import random
from dataclasses import replace

from .. import Grid, Ship
from ..grid import Cell, spell


def toggle_ship(grid: Grid, cell: Cell, passengers: int) -> Grid:
    others = tuple(ship for ship in grid.ships if ship.cell != cell)
    if others != grid.ships:
        return replace(grid, ships=others)
    return replace(grid, ships=(*others, Ship(cell, passengers)))


def toggle_station(grid: Grid, cell: Cell) -> Grid:
    if cell not in grid.stations:
        return replace(grid, stations=(*grid.stations, cell))
    if len(grid.stations) == 1:
        raise ValueError(f"the station at {spell(cell)} is the only one; add another first")
    return replace(grid, stations=tuple(other for other in grid.stations if other != cell))


def set_passengers(grid: Grid, cell: Cell, passengers: int) -> Grid:
    if all(ship.cell != cell for ship in grid.ships):
        raise ValueError(f"there is no ship at {spell(cell)}; click a ship to set its passengers")
    ships = (Ship(cell, passengers) if ship.cell == cell else ship for ship in grid.ships)
    return replace(grid, ships=tuple(ships))


def with_ships(grid: Grid, count: int, seed: int) -> Grid:
    """The newest ships go, or new ones are put on free cells."""
    cells = _free_cells(grid, count - len(grid.ships), seed)
    new = (Ship(cell, random.Random(f"{seed} {cell}").randint(1, 100)) for cell in cells)
    return replace(grid, ships=(*grid.ships[:count], *new))


def with_stations(grid: Grid, count: int, seed: int) -> Grid:
    new = _free_cells(grid, count - len(grid.stations), seed)
    return replace(grid, stations=(*grid.stations[:count], *new))


def _free_cells(grid: Grid, count: int, seed: int) -> list[Cell]:
    cells = [(row, column) for row in range(grid.rows) for column in range(grid.columns)]
    random.Random(seed).shuffle(cells)
    taken = {grid.boat, *grid.stations, *(ship.cell for ship in grid.ships)}
    free = [cell for cell in cells if cell not in taken]
    if count > len(free):
        raise ValueError(f"the sea has room for {len(free)} more, not {count}")
    return free[: max(0, count)]
