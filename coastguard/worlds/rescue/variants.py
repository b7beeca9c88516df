"""Tries a subclass's rules against the usual ones, which the heuristics were made for."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from ...search import Node
from .cost import Cost

if TYPE_CHECKING:
    from .problem import Rescue

STEPS = 2000


def parts_no_cheaper(changed: Rescue, usual: Rescue) -> int:
    """2 if a long walk finds no way to lose less, 1 if only to lose fewer boxes, and else 0."""
    if isinstance(changed.zero_cost, tuple) and len(changed.zero_cost) != 2:
        return 0
    parts, state, visits = 2, changed.initial, Counter[Any]()
    for _ in range(STEPS):
        usual_costs = {after: cost for _, after, cost in usual.successors(_usual_part(state))}
        children = changed.expand(Node(state, g=changed.root().g))
        for child in children:
            cost, least = Cost(0, 0) + child.g, usual_costs.get(_usual_part(child.state))
            ends_early = changed.is_goal(child.state) and not usual.is_goal(child.state)
            people_wait = any(ship.passengers for ship in child.state.ships)
            if least is None or cost.deaths < least.deaths or (ends_early and people_wait):
                return 0
            if cost < least or ends_early:
                parts = 1
        # Going where it has been least, it comes to every ship and station.
        states = [child.state for child in children if not changed.is_goal(child.state)]
        state = min(
            states, key=lambda each: visits[each.boat, each.aboard], default=changed.initial
        )
        visits[state.boat, state.aboard] += 1
    return parts


def _usual_part(state: Any) -> Any:
    """A subclass's states may hold more, such as fuel."""
    return state.boat, state.aboard, state.ships
