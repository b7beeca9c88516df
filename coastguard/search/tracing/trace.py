"""A search's history as plain data: each step is one change, never a copy of the frontier."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.problem import Node

if TYPE_CHECKING:
    import networkx as nx

NEVER = 2**62  # later than every step: the time of something that never happens


class Event(StrEnum):
    PUSH = "push"
    POP = "pop"
    NOT_GOAL = "not goal"
    GOAL = "goal"
    EXPAND = "expand"
    FOUND = "found"  # a plan that no goal test led to, as when two searches meet
    END = "end"  # it returned, raised an error or was stopped, and no other step shows that


class Order(StrEnum):
    """Which node a frontier gives next."""

    QUEUE = "queue"
    STACK = "stack"
    PRIORITY = "priority"
    LEVELS = "levels"
    SEVERAL = "several"  # the pass uses more than one frontier, so no single order is known
    NONE = "none"  # it uses none of our frontiers. It may have one that we can't see
    UNKNOWN = "unknown"  # a plain function, without @search. We see only what it asks the problem


class PathStep(NamedTuple):
    """One thing that happened to `trace.visits[visit]`, and the line that did it, or 0."""

    event: Event
    visit: int
    code: CodeType
    line: int


@dataclass(slots=True)
class Visit:
    """What happened to one node. A time is a step's number. Other visits are given by number."""

    node: Node
    parent: int | None
    made: int
    pushed: int = NEVER
    h: Any = None
    f: Any = None
    priority: tuple[Any, ...] | None = None
    replaces: int | None = None  # the node for the same state that it replaced in the frontier
    reopens: int | None = None  # the node for the same state that had already been expanded
    after_emptying: bool = False  # the frontier was emptied just before it was pushed
    left: int = NEVER  # when it left the frontier
    expanded: int = NEVER
    children: int = 0


class Pass(NamedTuple):
    """One search from the start. Iterative deepening has one for each limit."""

    first_step: int
    first_visit: int
    order: Order
    limit: float | None = None  # on the depth
    bound: Any = None  # on g + h


@dataclass(repr=False)
class Trace:
    """Everything that a search did, in order."""

    steps: list[PathStep] = field(default_factory=list)
    visits: list[Visit] = field(default_factory=list)
    passes: list[Pass] = field(default_factory=list)
    guesses: set[int] = field(default_factory=set)  # steps that may name another node of the state

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<Trace of {len(self):,} steps>"

    def expansions(self) -> list[Any]:
        """The states that were expanded, in order."""
        return [
            self.visits[step.visit].node.state for step in self.steps if step.event is Event.EXPAND
        ]

    def tree(self) -> nx.DiGraph[int]:
        """The explored-state tree: a root for each pass, and nodes numbered as they were added.

        Nodes have `state`, `g`, `h`, `f`, `depth` and `expanded`; edges have `action`.
        """
        import networkx as nx

        tree: nx.DiGraph[int] = nx.DiGraph()
        for number, visit in enumerate(self.visits):
            node, expanded = visit.node, visit.expanded != NEVER
            costs = {"g": node.g, "h": visit.h, "f": visit.f}
            tree.add_node(number, state=node.state, depth=node.depth, expanded=expanded, **costs)
            if visit.parent is not None:
                tree.add_edge(visit.parent, number, action=node.action)
        return tree


def missing_way(node: Node, has_visit: Callable[[Node], bool]) -> list[Node]:
    """The node and those of its ancestors that need a visit before it can have one, top first."""
    missing = []
    each: Node | None = node
    while each and not has_visit(each):
        missing.append(each)
        each = each.parent
    return missing[::-1]
