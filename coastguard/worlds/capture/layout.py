"""A maze, as the contest's .lay files give it. (0, 0) is the bottom left."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from statistics import mode

from ..._files import given_text, read_text

Cell = tuple[int, int]
RED, BLUE = 0, 1
STEPS = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0), "Stop": (0, 0)}
MAX_WIDTH, MAX_HEIGHT = 80, 50
LAYOUTS = Path(__file__).with_name("layouts")


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def steps_from(cells: Iterable[Cell], neighbours: Mapping[Cell, Iterable[Cell]]) -> dict[Cell, int]:
    """Breadth-first: the steps from the nearest of `cells` to each cell, nearest first."""
    steps = dict.fromkeys(cells, 0)
    queue = list(steps)
    for cell in queue:
        for other in neighbours[cell]:
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


@dataclass(frozen=True, repr=False)
class Layout:
    """A maze, made by `load`, `parse`, `generate` or `example`. `str(layout)` is its .lay text.

    A cell is (x, y), counted from the bottom left. Red (team 0: agents 0 and 2) owns the left half.

    width: the number of columns.
    height: the number of rows.
    walls: the cells that are walls.
    food: the cells that have food at the start.
    capsules: the cells that have a capsule at the start.
    starts: the cell where each of the four agents starts.

    >>> layout = example("yard")
    >>> layout.height, layout.owner(layout.starts[0])
    (7, 0)
    """

    width: int
    height: int
    walls: frozenset[Cell]
    food: frozenset[Cell]
    capsules: frozenset[Cell]
    starts: tuple[Cell, ...]

    def owner(self, cell: Cell) -> int:
        """The team whose half this is: 0 for Red, 1 for Blue."""
        return RED if cell[0] < self.width // 2 else BLUE

    @cached_property
    def moves(self) -> Mapping[Cell, Mapping[str, Cell]]:
        """For each open cell, where each legal action leads."""
        cells = {(x, y) for x in range(self.width) for y in range(self.height)} - self.walls
        return {
            (x, y): {
                a: (x + dx, y + dy) for a, (dx, dy) in STEPS.items() if (x + dx, y + dy) in cells
            }
            for x, y in sorted(cells)
        }

    def border(self, team: int) -> list[Cell]:
        """The cells of `team`'s half from which one step crosses over."""
        x, across = (self.width // 2, "West") if team else (self.width // 2 - 1, "East")
        return [(x, y) for y in range(self.height) if across in self.moves.get((x, y), ())]

    def distance(self, a: Cell, b: Cell) -> float:
        """The steps through the maze from cell `a` to cell `b`; inf if there is no way."""
        if b not in self._distances:
            self._distances[b] = self.distances_to([b])
        return self._distances[b].get(a, float("inf"))

    def distances_to(self, cells: Iterable[Cell]) -> dict[Cell, int]:
        """Steps to the nearest of `cells`, from everywhere that can reach one."""
        return steps_from(cells, self._neighbours)

    @cached_property
    def _neighbours(self) -> dict[Cell, list[Cell]]:
        return {cell: [c for c in to.values() if c != cell] for cell, to in self.moves.items()}

    @cached_property
    def _distances(self) -> dict[Cell, dict[Cell, int]]:
        return {}

    def __reduce__(self) -> tuple[object, ...]:
        """The caches are not sent with a layout to another process."""
        return Layout, (self.width, self.height, self.walls, self.food, self.capsules, self.starts)

    def __str__(self) -> str:
        marks = {cell: str(number) for number, cell in enumerate(self.starts, 1)}
        for mark, cells in (("%", self.walls), (".", self.food), ("o", self.capsules)):
            marks.update(dict.fromkeys(cells, mark))
        rows = reversed(range(self.height))
        return "\n".join("".join(marks.get((x, y), " ") for x in range(self.width)) for y in rows)

    __repr__ = __str__


def load(path: str | PathLike[str]) -> Layout:
    """Read a .lay file.

    path: the file, in UTF-8.

    >>> from coastguard.worlds.capture import load
    >>> layout = load("my_maze.lay")  # doctest: +SKIP
    """
    return parse(read_text(path))


def example(name: str = "harbour") -> Layout:
    """One of our own layouts.

    name: "yard" (18x7), "harbour" (32x16) or "coast" (40x14).

    >>> example("yard").height
    7
    """
    paths = {path.stem: path for path in sorted(LAYOUTS.glob("*.lay"))}
    if str(name) not in paths:
        raise ValueError(f"there is no layout {name!r:.40}; there are {', '.join(paths)}")
    return load(paths[name])


def parse(text: str) -> Layout:
    """Read a layout from text. An error names the row, counted from the top of the text.

    text: a row on each line: `%` wall, `.` food, `o` capsule, and `1` to `4` for the starts.

    >>> parse("%%%%%%\\n%1..2%\\n%3  4%\\n%%%%%%").starts
    ((1, 2), (4, 2), (1, 1), (4, 1))
    """
    lines = enumerate(given_text(text).splitlines(), 1)
    rows = {number: line.strip().replace("\xa0", " ") for number, line in lines if line.strip()}
    if not rows:
        raise ValueError("the layout is empty")
    if len(rows) > MAX_HEIGHT or max(map(len, rows.values())) > MAX_WIDTH:
        raise ValueError(f"a layout is at most {MAX_WIDTH} wide and {MAX_HEIGHT} high")
    width = mode(map(len, rows.values()))
    found: dict[str, list[Cell]] = {mark: [] for mark in "%.o1234 "}
    for y, (number, row) in zip(reversed(range(len(rows))), rows.items(), strict=True):
        for x, mark in enumerate(row):
            place = f"row {number}, column {x + 1}"
            if mark not in found:
                raise ValueError(f"{place}: {mark!r} is none of % . o 1 2 3 4 and space")
            if mark.isdigit() and found[mark]:
                raise ValueError(f"{place}: start {mark} is given twice")
            if mark.isdigit() and (x < width // 2) != (mark in "13") and len(row) == width:
                raise ValueError(
                    f"{place}: starts 1 and 3 belong on the left, 2 and 4 on the right"
                )
            found[mark].append((x, y))
        if len(row) != width:
            raise ValueError(f"row {number} is {len(row)} wide, but the others are {width}")
    for mark in "1234":
        if not found[mark]:
            raise ValueError(f"start {mark} is missing: mark where agent {int(mark) - 1} begins")
    walls, food, capsules = (frozenset(found[mark]) for mark in "%.o")
    return Layout(width, len(rows), walls, food, capsules, tuple(found[m][0] for m in "1234"))
