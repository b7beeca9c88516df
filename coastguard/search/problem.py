"""What a search needs to know about a world, and the nodes that it builds."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

# A cost is anything that can be added and compared: a number, or a pair such as (deaths, boxes).
Heuristic = Callable[..., Any]


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A state, with the way that the search came to it."""

    state: Any
    parent: Node | None = None
    action: Any = None
    g: Any = 0
    depth: int = 0

    def path(self) -> list[Node]:
        """The nodes from the root to this one."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def __repr__(self) -> str:
        return f"Node({self.state!r}, g={self.g}, depth={self.depth})"


class Problem:
    """Subclass this, set `initial`, and write `actions`, `result` and `is_goal`.

    >>> from coastguard.search import breadth_first
    >>> class Ten(Problem):
    ...     initial = 1
    ...     def actions(self, state): return ["+1", "*2"]
    ...     def result(self, state, action): return state + 1 if action == "+1" else state * 2
    ...     def is_goal(self, state): return state == 10
    >>> breadth_first(Ten()).states
    [1, 2, 4, 5, 10]
    """

    initial: Any
    zero_cost: Any = 0

    def actions(self, state: Any) -> Iterable[Any]:
        """What can be done in `state`, in the order to try it."""
        raise NotImplementedError(f"{type(self).__name__} needs a method actions(self, state)")

    def result(self, state: Any, action: Any) -> Any:
        """The state after `action`."""
        raise NotImplementedError(
            f"{type(self).__name__} needs a method result(self, state, action)"
        )

    def is_goal(self, state: Any) -> bool:
        """Whether the search may stop at `state`."""
        raise NotImplementedError(f"{type(self).__name__} needs a method is_goal(self, state)")

    def action_cost(self, state: Any, action: Any, result: Any) -> Any:
        """The cost of one action: 1, unless you say otherwise."""
        return 1

    def h(self, state: Any) -> Any:
        """The estimate of the cost still to come that a search uses when given no other."""
        return self.zero_cost

    def steps_to_go(self, state: Any) -> int:
        """A guess at the actions still needed. It only breaks ties, so it needn't be admissible.

        Worth writing where actions can be free: there `h` is flat, and gives no direction.
        """
        return 0

    def successors(self, state: Any) -> Iterable[tuple[Any, Any, Any]]:
        """Every (action, next state, cost) that is open from `state`."""
        for action in self.actions(state):
            result = self.result(state, action)
            cost = self.action_cost(state, action, result)
            if cost < self.zero_cost:
                raise ValueError(f"{action!r} in {state!r} costs {cost}; costs can't be negative")
            yield action, result, cost

    def root(self) -> Node:
        """The node that every search starts from."""
        return Node(self.initial, g=self.zero_cost)

    def expand(self, node: Node) -> list[Node]:
        """The children of `node`."""
        g, depth = node.g, node.depth + 1
        return [
            Node(state, node, action, g + cost, depth)
            for action, state, cost in self.successors(node.state)
        ]


def estimator(problem: Problem, h: Heuristic | None) -> Callable[[Any], Any]:
    """Turn `h(state)`, `h(state, problem)` or None into a function from a state to a cost."""
    problem = getattr(problem, "__wrapped__", problem)  # a heuristic's own work is not watched
    function = problem.h if h is None else h
    if not callable(function):
        raise TypeError(f"h must be a function of a state, such as problem.h, not {h!r}")
    extra = (problem,) if wants_problem(function) else ()
    zero = problem.zero_cost

    def estimate(state: Any) -> Any:
        value = function(state, *extra)
        try:
            if value == value:  # NaN would silently scramble the frontier
                as_cost = zero + value
                return as_cost if isinstance(value, tuple) else value
        except (TypeError, ValueError):
            pass
        raise TypeError(f"the heuristic gave {value!r} for {state}; return a cost, like {zero}")

    return estimate


def wants_problem(h: Heuristic) -> bool:
    try:
        inspect.signature(h).bind("state")
    except TypeError:
        return True
    except ValueError:  # some built-ins, such as a dict's __getitem__, have no signature
        pass
    return False
