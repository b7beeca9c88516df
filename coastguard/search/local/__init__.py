"""Local search: keep a state or a few, and make them better. A higher value is always better."""

from ...core.local_problem import LocalProblem
from .declared import genetic, hill_climbing, simulated_annealing
from .runner import LocalResult, local_search

__all__ = [
    "LocalProblem",
    "LocalResult",
    "genetic",
    "hill_climbing",
    "local_search",
    "simulated_annealing",
]
