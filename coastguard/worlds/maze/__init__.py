"""An agent that learns a maze by dying in it, after Caio-Sousa/AI-Inteligente-Agent-Maze."""

from .agent import choose
from .attempts import attempt, learn
from .compass import step
from .generator import generate
from .grid import Maze
from .junctions import from_junctions
from .memory import Memory
from .offline import Escape
from .text import load, parse

__all__ = [
    "Escape",
    "Maze",
    "Memory",
    "attempt",
    "choose",
    "example",
    "from_junctions",
    "generate",
    "learn",
    "load",
    "parse",
    "step",
]


def example() -> Maze:
    """The original's example, drawn as a grid, with its junctions named 0 to 10.

    >>> attempt(example())
    Escaped in 20 steps. Died at 7. The way out: S S E N E.
    """
    drawing = """
        ##S#M###
        ##.#.###
        M....###
        ##.###.E
        ##.###.#
        ##.....#
        ##.#####
        M..#####
    """
    cells = (0, 2), (2, 2), (2, 4), (5, 2), (5, 6), (3, 6), (7, 2), (0, 4), (2, 0), (7, 0), (3, 7)
    return parse(drawing, names={cell: str(number) for number, cell in enumerate(cells)})
