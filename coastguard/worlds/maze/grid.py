"""The maze itself, which the agent never gets to see."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from statistics import mode

from .compass import CLOCKWISE, Cell, step
from .memory import Memory

WALL, FREE, MONSTER, ENTRANCE, EXIT = SYMBOLS = tuple("#.MSE")
LARGEST_SIDE = 100


@dataclass(frozen=True, repr=False)
class Maze:
    """`maze[row, column]` is one of `# . M S E`. Everything beyond the edge is wall.

    `maze.memory` is the memory in RAM that `attempt` uses when it is given no other.

    rows: the text of each row.
    names: labels for pictures and messages, as {cell: name}. They don't count in `==`.

    >>> Maze(["S.M", "#.E"])[0, 2]
    'M'
    """

    rows: tuple[str, ...]
    names: Mapping[Cell, str] = field(default_factory=dict, compare=False)
    memory: Memory = field(default_factory=Memory, init=False, compare=False)

    def __post_init__(self) -> None:
        if isinstance(self.rows, str) or not isinstance(self.rows, Iterable):
            raise TypeError(
                f"Maze takes a list of rows, and parse takes text; not {self.rows!r:.40}"
            )
        if not isinstance(self.names, Mapping):
            raise TypeError(f"names is a dict, such as {{(0, 2): 'gate'}}, not {self.names!r:.40}")
        object.__setattr__(self, "rows", tuple(self.rows))
        object.__setattr__(self, "names", {cell: str(name) for cell, name in self.names.items()})
        require_map(self.rows, range(1, len(self.rows) + 1))
        for cell, name in self.names.items():
            if not (isinstance(cell, tuple) and len(cell) == 2) or self[cell] == WALL:
                raise ValueError(f"names maps open cells to names, and {cell!r} is no open cell")
            if self.cell_named(name) != cell:
                raise ValueError(f"{self.cell_named(name)} and {cell} are both named {name!r}")

    def __getitem__(self, cell: Cell) -> str:
        row, column = cell
        inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])
        return self.rows[row][column] if inside else WALL

    __iter__ = None  # or Python would try maze[0], maze[1] and so on

    def __repr__(self) -> str:
        return "\n".join(self.rows)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and of columns."""
        return len(self.rows), len(self.rows[0])

    @cached_property
    def entrance(self) -> Cell:
        return self.cells(ENTRANCE)[0]

    @cached_property
    def exit(self) -> Cell:
        return self.cells(EXIT)[0]

    @property
    def monsters(self) -> list[Cell]:
        return self.cells(MONSTER)

    @cached_property
    def key(self) -> str:
        """This maze's name in a memory. It depends on every cell, and on nothing else."""
        return sha256("\n".join(self.rows).encode()).hexdigest()[:16]

    def cells(self, symbols: str) -> list[Cell]:
        """The cells that hold any of `symbols`, in reading order."""
        return [
            (row, column)
            for row, text in enumerate(self.rows)
            for column, symbol in enumerate(text)
            if symbol in symbols
        ]

    def ways(self, cell: Cell) -> str:
        """Which of N, E, S and W have no wall, from `cell`. A way to a monster is open too."""
        return "".join(way for way in CLOCKWISE if self[step(cell, way)] != WALL)

    def name(self, cell: Cell) -> str:
        """The name of `cell`, or else its row and column."""
        return self.names.get(cell, str(cell))

    def cell_named(self, name: object) -> Cell:
        """The cell that has this `name`."""
        for cell, each in self.names.items():
            if each == str(name):
                return cell
        raise ValueError(f"no cell is named {name!r}")

    def edited(self, cell: Cell, symbol: str) -> "Maze":
        """A new maze with `symbol` at `cell`. An S or an E moves there from where it was."""
        row, column = cell
        if not (0 <= row < self.shape[0] and 0 <= column < self.shape[1]):
            raise ValueError(f"{cell} is outside a maze of {self.shape[0]} by {self.shape[1]}")
        if symbol not in SYMBOLS:
            raise ValueError(f"a cell is one of {' '.join(SYMBOLS)}, not {symbol!r}")
        if self[cell] in (ENTRANCE, EXIT) and self[cell] != symbol:
            role = "entrance" if self[cell] == ENTRANCE else "exit"
            raise ValueError(f"the {role} is at {cell}: move it first")
        moves = symbol in (ENTRANCE, EXIT)
        rows = [text.replace(symbol, FREE) if moves else text for text in self.rows]
        rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
        names = {at: name for at, name in self.names.items() if at != cell or symbol != WALL}
        return Maze(tuple(rows), names)


def rows_of(symbols: Mapping[Cell, str], rows: int, columns: int) -> tuple[str, ...]:
    """A cell with no symbol is a wall."""
    return tuple("".join(symbols.get((r, c), WALL) for c in range(columns)) for r in range(rows))


def require_map(rows: Sequence[str], lines: Sequence[int]) -> None:
    """`lines` says where in a text each row stood."""

    def fault(index: int, what: str) -> ValueError:
        line = "" if lines[index] == index + 1 else f", on line {lines[index]}"
        return ValueError(f"row {index + 1} (counting from 1{line}) {what}")

    if not rows:
        raise ValueError("the maze has no rows")
    if len(rows) > LARGEST_SIDE:
        raise fault(LARGEST_SIDE, f"is past the limit of {LARGEST_SIDE} rows")
    for index, text in enumerate(rows):
        for column, symbol in enumerate(text, 1):
            if symbol not in SYMBOLS:
                known = "# (wall), . (free), M (monster), S (entrance) and E (exit)"
                raise fault(index, f"has {symbol!r} in column {column}; a maze is made of {known}")
        if len(text) > LARGEST_SIDE:
            raise fault(index, f"has {len(text):,} cells, and the limit is {LARGEST_SIDE}")
    widths = [len(text) for text in rows]
    usual = mode(widths)
    for index, width in enumerate(widths):
        if width != usual:
            raise fault(index, f"is {width} wide, but the maze is {usual} wide: {rows[index]}")
    for symbol, role in ((ENTRANCE, "entrance"), (EXIT, "exit")):
        found = [index for index, text in enumerate(rows) for each in text if each == symbol]
        if not found:
            raise ValueError(f"no row has an {role}: mark one cell with {symbol}")
        if len(found) > 1:
            raise fault(found[1], f"has a second {role}, {symbol}; a maze has one")


def require_maze(maze: object) -> None:
    if not isinstance(maze, Maze):
        raise TypeError(f"a maze comes from load, parse, generate or example, not {maze!r:.40}")
