"""A sea chart of square cells, with land to sail round and water that is slow to cross."""

from . import profile  # noqa: F401
from .chart import Terrain
from .generator import example, generate
from .numbers import from_costs
from .text import load, parse, scenarios
from .walk import Walk, chebyshev, euclidean, manhattan, octile

__all__ = [
    "Terrain",
    "Walk",
    "chebyshev",
    "euclidean",
    "example",
    "from_costs",
    "generate",
    "load",
    "manhattan",
    "octile",
    "parse",
    "scenarios",
]
