"""Three kinds of map: ours, Berkeley's search mazes, and those of the Moving AI benchmarks."""

import re
from collections.abc import Mapping, Sequence
from math import inf
from os import PathLike
from pathlib import PurePosixPath
from typing import NamedTuple

from ..._files import as_path, given_text, read_text
from .chart import LAND, SYMBOLS, Cell, Terrain
from .numbers import as_costs
from .walk import Walk

OURS = SYMBOLS | {"#": inf, "S": 1, "G": 1}
BERKELEY = {"%": LAND} | dict.fromkeys(" P.OG1234", 1)  # ghosts and capsules play no part
MOVING_AI = dict.fromkeys(".GS", 1) | dict.fromkeys("@OTW", LAND)

END = re.compile(r"(START|GOAL)\s*:?\s*\(?(-?\d+)\s*,\s*(-?\d+)\)?")
NUMBER = re.compile(r"-?((0|[1-9]\d*)(\.\d+)?(E[-+]?\d+)?|INF)", re.ASCII)

Line = tuple[int, str]  # its number, and its text
Row = tuple[int, Sequence[str]]  # its line's number, and the text of each cell


class Scenario(NamedTuple):
    """A walk with diagonal moves, and the cost that the benchmark lists for it."""

    walk: Walk
    length: float


def load(path: str | PathLike[str], *, wall: float | None = None) -> Terrain:
    """Read a map of any of the three kinds. For a .scen file, use `scenarios`.

    path: the file.
    wall: as for `parse`.

    >>> load("arena.map")  # doctest: +SKIP
    <Terrain of 49 rows and 49 columns>
    """
    text = read_text(path)
    try:
        return parse(text, wall=wall)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def parse(text: str, *, wall: float | None = None) -> Terrain:
    """Read the text of a map of any of the three kinds.

    text: in ours, `#` is land, `.` `:` `~` `*` cost 1, 2, 3 and 5, and S and G mark the ends.
        Costs may also be numbers, with commas or spaces between them, and `inf` is land.
    wall: a number that stands for land. A maze of 0s and 1s needs `wall=0` or `wall=1`.

    >>> parse("S.#\\n.*G").costs
    ((1, 1, 0), (1, 5, 1))
    >>> parse("1 12 1").costs
    ((1, 12, 1),)
    """
    numbered = enumerate(given_text(text).upper().splitlines(), 1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    if not lines:
        raise ValueError("the map is empty")
    if lines[0][1].startswith("VERSION"):
        raise ValueError("line 1: this is a list of scenarios; read it with scenarios(path)")
    if lines[0][1].startswith("TYPE"):
        return _moving_ai(lines)
    if lines[0][1].startswith("%"):
        lines = [(number, line.replace("\xa0", " ")) for number, line in lines]
        food = _cells(lines, ".")
        goal = food[0] if len(food) == 1 else None
        return Terrain(_costs(lines, BERKELEY), _only(lines, "P"), goal)
    return _ours(lines, wall)


def _ours(lines: list[Line], wall: float | None) -> Terrain:
    rows = _split([(number, line) for number, line in lines if not END.fullmatch(line)])
    cells = {cell for _, row in rows for cell in row}
    numbers = {cell: float(cell) for cell in cells if NUMBER.fullmatch(cell)}
    # Only a number can be the wall, so signs wait as the other of 0 and 1.
    signs = OURS | dict.fromkeys(".SG", 0) if wall == 1 else OURS
    table = _costs(rows, signs | numbers, "#.:~*SG, or a number")
    costs = as_costs(table, wall, lambda row, column: f"line {rows[row][0]}, cell {column + 1}")
    ends = {"START": _only(rows, "S"), "GOAL": _only(rows, "G")}
    for number, line in lines:
        if end := END.fullmatch(line):
            if ends[end[1]]:
                raise ValueError(f"line {number} gives a second {end[1].lower()}; keep only one")
            ends[end[1]] = int(end[2]), int(end[3])
    return Terrain(costs, ends["START"], ends["GOAL"])


def _split(lines: list[Line]) -> list[Row]:
    """Each sign is a cell, unless commas or spaces show where a longer number ends."""
    rows: list[Row]
    for gap in ";,":
        if any(gap in line for _, line in lines):
            rows = [(n, line.removesuffix(gap).split(gap)) for n, line in lines if line.strip(gap)]
            return [(number, [cell.strip().strip('"') for cell in row]) for number, row in rows]
    rows = [(number, line.split()) for number, line in lines]
    words = [word for _, row in rows for word in row]
    if len(words) == len(rows) or not any(len(w) > 1 and NUMBER.fullmatch(w) for w in words):
        return [(number, "".join(row)) for number, row in rows]
    return rows


def _moving_ai(lines: list[Line]) -> Terrain:
    texts = [line for _, line in lines]
    if "MAP" not in texts[:-1]:
        raise ValueError('a Moving AI map needs the line "map", and then its rows')
    head, body = lines[: texts.index("MAP")], lines[texts.index("MAP") + 1 :]
    terrain = Terrain(_costs(body, MOVING_AI))
    for number, line in head:
        name, *given = line.split()
        size = {"HEIGHT": terrain.rows, "WIDTH": terrain.columns}.get(name)
        if size and given != [str(size)]:
            raise ValueError(f"line {number} says {line.lower()!r:.40}, but the map's is {size}")
    return terrain


def _costs(
    lines: Sequence[Row], symbols: Mapping[str, float], allowed: str = ""
) -> tuple[tuple[float, ...], ...]:
    for number, line in lines:
        if not set(line) <= symbols.keys():
            place, cell = next((n, c) for n, c in enumerate(line, 1) if c not in symbols)
            allowed = allowed or "".join(symbols)
            raise ValueError(f"line {number}, cell {place}: {cell!r:.20} is not one of {allowed}")
        if len(line) != len(lines[0][1]):
            first, width = lines[0][0], len(lines[0][1])
            raise ValueError(f"line {number} has {len(line)} cells, and line {first} has {width}")
    return tuple(tuple(map(symbols.__getitem__, line)) for _, line in lines)


def _cells(lines: Sequence[Row], mark: str) -> list[Cell]:
    marked = ((row, line) for row, (_, line) in enumerate(lines) if mark in line)
    return [(row, column) for row, line in marked for column, c in enumerate(line) if c == mark]


def _only(lines: Sequence[Row], mark: str) -> Cell | None:
    if len(cells := _cells(lines, mark)) > 1:
        raise ValueError(f"line {lines[cells[1][0]][0]} has a second {mark}; keep only one")
    return cells[0] if cells else None


def scenarios(path: str | PathLike[str], terrain: Terrain | None = None) -> list[Scenario]:
    """Read a Moving AI .scen file. Each entry has a `walk`, and its listed `length`.

    path: the file.
    terrain: the map. The default is the one that the file names, in the same folder.

    >>> scenarios("arena.map.scen")[2].length  # doctest: +SKIP
    3.41421
    """
    found: list[Scenario] = []
    maps: dict[str, Terrain] = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not (fields := line.split()) or fields[0].lower() == "version":
            continue
        try:
            if len(fields) < 9:
                raise ValueError(f"a scenario has nine fields, not {len(fields)}")
            name = PurePosixPath(" ".join(fields[1:-7])).name
            if name not in maps:
                maps[name] = terrain or load(as_path(path).with_name(name))
            width, height, x, y, goal_x, goal_y = map(int, fields[-7:-1])
            if (height, width) != (maps[name].rows, maps[name].columns):
                raise ValueError(f"it is for a map {width} wide and {height} high")
            walk = Walk(maps[name], (y, x), (goal_y, goal_x), diagonal=True)
            found.append(Scenario(walk, float(fields[-1])))
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    if not found:
        raise ValueError(f"{path} has no scenarios")
    return found
