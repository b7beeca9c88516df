"""What each cell costs to enter."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any

from ..._numbers import is_number, is_whole

Cell = tuple[int, int]

LAND = 0
GROUNDS = {"land": LAND, "open water": 1, "shallows": 2, "current": 3, "weed": 5}
SYMBOLS = {"#": LAND, ".": 1, ":": 2, "~": 3, "*": 5}


@dataclass(frozen=True, repr=False)
class Terrain:
    """Made by `load`, `parse`, `from_costs` or `generate`. `str(terrain)` is its text.

    costs: for each row, what each cell costs to enter. 0 is land.
    start: where a walk starts unless it is told otherwise, as (row, column).
    goal: where it ends.

    >>> print(Terrain(((1, 0, 1), (1, 5, 1)), (0, 0), (0, 2)))
    S#G
    .*.
    """

    costs: tuple[tuple[float, ...], ...]
    start: Cell | None = None
    goal: Cell | None = None

    def __post_init__(self) -> None:
        rows = [tuple(row) for row in self.costs]
        if not rows or {len(row) for row in rows} != {max(1, len(rows[0]))}:
            raise ValueError("costs must be one or more rows, all of the same length")
        plain = {cost: _as_cost(cost) for cost in set().union(*rows)}
        object.__setattr__(self, "costs", tuple(tuple(map(plain.get, row)) for row in rows))
        for role in ("start", "goal"):
            if (cell := getattr(self, role)) is not None:
                object.__setattr__(self, role, _as_cell(role, cell))

    @property
    def rows(self) -> int:
        return len(self.costs)

    @property
    def columns(self) -> int:
        return len(self.costs[0])

    @cached_property
    def least_cost(self) -> float:
        """Of entering a cell, or 1 if none costs less. The heuristics count each move as this."""
        return min({1}.union(*self.costs) - {LAND})

    def water(self, role: str, cell: Any) -> Cell:
        """`cell` as a pair of ints, if a boat can be there."""
        if cell is None:
            raise ValueError(f"the chart has no {role}; use Walk(terrain, start, goal)")
        row, column = _as_cell(role, cell)
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            raise ValueError(
                f"the {role}, {row, column}, is outside {self.rows} rows and {self.columns} "
                "columns; a cell is (row, column), counted from 0"
            )
        if self.costs[row][column] == LAND:
            raise ValueError(f"the {role}, {row, column}, is on land; a cell is (row, column)")
        return row, column

    def painted(self, cells: Iterable[Cell], cost: int) -> "Terrain":
        """The start and the goal stay as they are."""
        rows = [list(row) for row in self.costs]
        for row, column in set(cells) - {self.start, self.goal}:
            rows[row][column] = cost
        return replace(self, costs=tuple(map(tuple, rows)))

    def __str__(self) -> str:
        symbols: dict[float, str] = {cost: symbol for symbol, cost in SYMBOLS.items()}
        rows = [[symbols.get(cost, str(cost)) for cost in row] for row in self.costs]
        ends = []
        for role, cell in (("start", self.start), ("goal", self.goal)):
            if cell is None:
                continue
            row, column = cell
            if 0 <= row < self.rows and 0 <= column < self.columns and rows[row][column] == ".":
                rows[row][column] = role[0].upper()
            else:  # a letter would hide what is there
                ends.append(f"{role}: {row}, {column}")
        width = max(len(sign) for row in rows for sign in row)
        if width > 1:  # the last comma keeps a lone 12 from being two cells
            rows = [[f"{sign:>{width}}," for sign in row] for row in rows]
        return "\n".join([*map("".join, rows), *ends])

    def __repr__(self) -> str:
        return f"<Terrain of {self.rows} rows and {self.columns} columns>"


def _as_cost(cost: Any) -> float:
    if cost not in (0, 1) and not (is_number(cost) and 0 < cost < inf):
        raise ValueError(f"a cell costs a positive number, or 0 for land, not {cost!r:.40}")
    return int(cost) if cost % 1 == 0 and cost < 1e15 else float(cost)


def _as_cell(role: str, cell: Any) -> Cell:
    pair = tuple(cell) if isinstance(cell, Iterable) else ()
    if len(pair) != 2 or not all(map(is_whole, pair)):
        raise ValueError(f"the {role} must be a cell, as (row, column), not {cell!r:.40}")
    return int(pair[0]), int(pair[1])
