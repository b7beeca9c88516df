"""Problems and the searches that solve them. Knows no world and draws nothing."""

from ..core.problem import Node, Problem
from .basic import (
    astar,
    breadth_first,
    depth_first,
    depth_limited,
    greedy,
    iterative_deepening,
    uniform_cost,
)
from .result import Outcome, Result

# isort: split
from .advanced import beam, bidirectional, branch_and_bound, ida_star

# isort: split
from . import games, local  # noqa: F401 (so that their codes are taken from the start)

__all__ = [
    "Node",
    "Outcome",
    "Problem",
    "Result",
    "astar",
    "beam",
    "bidirectional",
    "branch_and_bound",
    "breadth_first",
    "depth_first",
    "depth_limited",
    "greedy",
    "ida_star",
    "iterative_deepening",
    "uniform_cost",
]
