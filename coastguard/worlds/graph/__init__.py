"""Any networkx graph as a problem, the two graphs that a first lecture needs, and street maps."""

from . import profile  # noqa: F401
from .examples import romania, six_nodes
from .problem import GraphProblem
from .streets import street_map

__all__ = ["GraphProblem", "romania", "six_nodes", "street_map"]
