"""Coast Guard: a boat saves passengers and black boxes from sinking ships.

From the German University in Cairo's introductory AI course. docs/rescue.md has the rules.
"""

from . import profile  # noqa: F401
from .cost import Cost
from .generator import generate
from .grid import Grid, Ship, distance
from .heuristics import best_order, each_alone, fullest_ship, nearest_job
from .opt.solver import optimal
from .problem import Rescue, State
from .stops import Stops
from .text import example, load, parse
from .tour import Tour

__all__ = [
    "Cost",
    "Grid",
    "Rescue",
    "Ship",
    "State",
    "Stops",
    "Tour",
    "best_order",
    "distance",
    "each_alone",
    "example",
    "fullest_ship",
    "generate",
    "load",
    "nearest_job",
    "optimal",
    "parse",
]
