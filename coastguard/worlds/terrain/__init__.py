"""A sea chart of square cells, with land to sail round and water that is slow to cross."""

from . import profile  # noqa: F401
from .chart import Terrain
from .generator import example, generate
from .text import load, parse, scenarios
from .walk import Walk, chebyshev, euclidean, manhattan, octile

__all__ = [
    "Terrain",
    "Walk",
    "chebyshev",
    "euclidean",
    "example",
    "generate",
    "load",
    "manhattan",
    "octile",
    "parse",
    "scenarios",
]
