"""Charts from tables of numbers, where 0 may be a wall or may be open ground."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Any

from ..._numbers import is_number
from .chart import LAND, Cell, Terrain

MOST_CELLS = 4_000_000


def from_costs(
    rows: Iterable[Iterable[float]],
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    wall: float | None = None,
) -> Terrain:
    """A chart from what each cell costs to enter.

    rows: nested lists or a NumPy array, of positive numbers, with `inf` for land.
    start: where a walk starts, as (row, column).
    goal: where it ends.
    wall: another number that stands for land. A maze of 0s and 1s needs `wall=0` or `wall=1`.

    >>> print(from_costs([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2), wall=1))
    S#G
    ...
    """
    table: Any = getattr(rows, "values", rows) if hasattr(rows, "columns") else rows  # pandas's
    try:
        size = table.size if hasattr(table, "tolist") else sum(map(len, table := list(table)))
        if size > MOST_CELLS:
            raise ValueError(f"the chart has {size:,} cells, and the limit is {MOST_CELLS:,}")
        table = table.tolist() if hasattr(table, "tolist") else table
        table = [row.tolist() if hasattr(row, "tolist") else list(row) for row in table]
        set().union(*table)
    except TypeError:
        raise TypeError(f"rows must be a list of rows of numbers, not {rows!r:.40}") from None
    for number, row in enumerate(table):
        if len(row) != len(table[0]):
            raise ValueError(f"row {number} has {len(row)} cells, and row 0 has {len(table[0])}")
    costs = as_costs(table, wall, lambda row, column: f"row {row}, column {column}")
    return Terrain(costs, start, goal)


def as_costs(rows: Sequence[Sequence[Any]], wall: Any, place: Callable[[int, int], str]) -> Any:
    """With LAND for each wall and each `inf`. `place` names a cell, for an error."""
    if not (wall is None or isinstance(wall, bool) or is_number(wall)):
        raise TypeError(f"wall is the number that stands for land, not {wall!r:.40}")
    values = set().union(*rows)
    costs = {each: each for each in values if each is True or (is_number(each) and each > 0)}
    costs |= {each: LAND for each in values if each in (inf, wall) and each is not None}
    if wall is not None and wall != 0 and values <= {0, wall, inf}:
        costs[0] = 1
    for number, row in enumerate(rows if values - costs.keys() else ()):
        for column, value in enumerate(row):
            if value not in costs:
                raise ValueError(f"{place(number, column)}: {_why_not(value, values)}")
    return tuple(tuple(map(costs.__getitem__, row)) for row in rows)


def _why_not(value: Any, values: set[Any]) -> str:
    if values <= {0, 1, inf}:
        return "in a maze of 0s and 1s, either may be the wall. Pass wall=0 or wall=1"
    advice = (
        f". If it stands for land, pass wall={value}" if is_number(value) and value <= 0 else ""
    )
    return f"{value!r:.20} is not a positive cost{advice}"
