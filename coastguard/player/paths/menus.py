"""An explorer's menu of the algorithms that suit its problem."""

import inspect
from typing import Any

from ...search import Problem
from ...search.catalog import algorithm_of, suitable
from ...search.estimates import Heuristic
from ...search.tracing.runner import Search
from ..widget import bare_menu

ORDERS_WITHOUT_H = "depth", "g", "deepest", "deepening"


def algorithm_menu(problem: Problem, search: Search) -> Any:
    offered = [(a.title.removesuffix(" search"), a.run) for a in suitable(problem).values()]
    if all(run is not search for _, run in offered):
        titles = ", ".join(title for title, _ in offered)
        raise ValueError(f"explore offers {titles}; for others, use stepper")
    return bare_menu("algorithm", offered, search)


def is_informed(search: Search) -> bool:
    return "h" in inspect.signature(search).parameters


def require_h(search: Search, heuristics: list[Heuristic]) -> None:
    """A user's search may take its heuristic in another way, and would then ignore these."""
    algorithm = algorithm_of(search)
    if not heuristics or not algorithm or is_informed(search):
        return
    if not algorithm.is_ours and algorithm.order not in ORDERS_WITHOUT_H:
        raise ValueError(
            f"heuristics: {algorithm.run.__name__} has no parameter named h, so it can't be given "
            "one. Write h=None among its parameters, and use estimator(problem, h)"
        )
