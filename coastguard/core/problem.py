"""What a search needs to know about a world, and the nodes that it builds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, Generic, Self, TypeVar

from . import errors
from .costs import addable

State = TypeVar("State")
Action = TypeVar("Action")
Cost = Any  # anything that can be added and compared: a number, or a tuple of numbers
Heuristic = Callable[..., Cost]
_blank = object.__new__  # Node(...) takes twice as long


@dataclass(slots=True, eq=False, repr=False)
class Node(Generic[State, Action]):
    """A state, with the way that the search came to it.

    state: where the search is.
    parent: the node before, or None at the root.
    action: what led here from the parent.
    g: the cost of the whole way.
    depth: the number of actions on the way.

    >>> Node("B", Node("A"), "go", g=5, depth=1).path()
    [Node('A', g=0, depth=0), Node('B', g=5, depth=1)]
    """

    state: State
    parent: Node[State, Action] | None = None
    action: Action | Any = None
    g: Cost = 0
    depth: int = 0
    backward: ClassVar[bool] = False

    def child(self, action: Action, state: State, g: Cost) -> Self:
        """The node that `action` leads to. It holds `state`, and its whole way costs `g`."""
        child = _blank(type(self))
        child.state, child.parent, child.action = state, self, action
        child.g, child.depth = g, self.depth + 1
        return child

    def path(self) -> list[Node[State, Action]]:
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def __repr__(self) -> str:
        return f"Node({self.state!r}, g={self.g}, depth={self.depth})"


class BackwardNode(Node[State, Action]):
    """A node of a search that starts at a goal. Its action leads to its parent.

    state: where the search is.
    parent: the node that is one action nearer to the goal.
    action: what leads from here to the parent.
    g: the cost from here to the goal.
    depth: the number of actions on that way.

    >>> BackwardNode("G").backward
    True
    """

    __slots__ = ()
    backward = True


class Problem(Generic[State, Action]):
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

    initial: State
    zero_cost: Cost = 0

    def actions(self, state: State) -> Iterable[Action]:
        """What can be done in `state`, in the order to try it."""
        raise errors.missing(self, "actions(self, state)")

    def result(self, state: State, action: Action) -> State:
        """The new state after `action` in `state`, which must stay as it is."""
        raise errors.missing(self, "result(self, state, action)")

    def is_goal(self, state: State) -> bool:
        """Whether the search may stop at `state`."""
        raise errors.missing(self, "is_goal(self, state)")

    def action_cost(self, state: State, action: Action, result: State) -> Cost:
        """The cost of one action: 1, unless you say otherwise.

        state: where it starts.
        action: one of `actions(state)`.
        result: where it ends.
        """
        return 1

    def h(self, state: State) -> Cost:
        """The estimate of the cost from `state` that a search uses when given no other."""
        return self.zero_cost

    def steps_to_go(self, state: State) -> int:
        """A guess at the actions needed from `state`. It only breaks ties, so it may be too high.

        Worth writing where actions can be free: there `h` is flat, and gives no direction.
        """
        return 0

    def successors(self, state: State) -> Iterable[tuple[Action, State, Cost]]:
        """Every (action, next state, cost) that is open from `state`."""
        for action in errors.checked_actions(self.actions(state), state):
            result = self.result(state, action)
            if result is None and self.initial is not None:
                raise errors.no_result(state, action)
            yield action, result, self.action_cost(state, action, result)

    def root(self) -> Node[State, Action]:
        """The node that every search starts from."""
        return Node(self.initial, g=addable(self.zero_cost))

    def moves_from(self, node: Node[State, Action]) -> list[tuple[Action, State, Cost]]:
        """Each child of `node` as (action, state, g). Most are dropped, and never need a node."""
        moves = self.predecessors if node.backward else self.successors  # type: ignore[attr-defined]
        return with_totals(node, moves(node.state), self.zero_cost)

    def expand(self, node: Node[State, Action]) -> list[Node[State, Action]]:
        """The children of `node`. Those of a backward node come from `predecessors(state)`."""
        return [node.child(action, state, g) for action, state, g in self.moves_from(node)]


def with_totals(node: Node, moves: Iterable[tuple[Any, Any, Cost]], zero: Cost) -> list[Any]:
    totals = []
    for action, state, cost in moves:
        if type(cost) is not int or cost < 0:
            cost = errors.checked_cost(cost, zero, node.state, action)
        totals.append((action, state, node.g + cost))
    return totals


def estimator(problem: Problem, h: Heuristic | None) -> Callable[[Any], Cost]:
    return h or problem.h


class Cutoff(Enum):
    """A search returns one of these if it found no goal, but cut off nodes that may lead to one."""

    DEPTH = "Stopped at the depth limit.", "Raise the limit, or use iterative deepening."
    WIDTH = "The beam dropped every way to a goal.", "Raise its width."
    STUCK = "Hill-climbing is stuck, though there may be a plan.", "Use ff, which then goes on."


Found = Node | Cutoff | None
