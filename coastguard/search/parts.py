"""What the searches are made of. Import from here to write one of your own."""

from ..core.costs import is_less
from ..core.frontiers import memory
from ..core.problem import BackwardNode, Cutoff, Found
from .catalog import declare
from .estimates import Heuristic, estimator
from .frontiers import Levels, Plateau, PriorityQueue, Queue, Stack
from .tracing.runner import search

__all__ = [
    "BackwardNode",
    "Cutoff",
    "Found",
    "Heuristic",
    "Levels",
    "Plateau",
    "PriorityQueue",
    "Queue",
    "Stack",
    "declare",
    "estimator",
    "is_less",
    "memory",
    "search",
]
