"""The core's frontiers, made to tell the running search what comes and goes."""

from collections.abc import Callable
from functools import cache
from typing import Any, Self

from ..core import frontiers as core
from ..core.problem import Cost, Heuristic, Node
from .tracing.recorder import Recorder
from .tracing.trace import Order
from .tracing.watcher import current_watcher


class Watched(core.Frontier):
    """Reports only its peak, unless the search keeps a trace. Then it is `Recorded` too."""

    order: Order
    watcher: Any
    limit: float | None = None
    bound: Cost = None

    def __new__(cls, *arguments: Any, **options: Any) -> Self:
        watcher = current_watcher.get(None)
        kind: Any = cls
        frontier = object.__new__(_recorded(kind) if isinstance(watcher, Recorder) else kind)
        frontier.watcher = watcher
        return frontier

    def note_peak(self) -> None:
        self.peak = len(self.waiting)
        if self.watcher and self.peak > self.watcher.budget.peak_frontier:
            self.watcher.budget.peak_frontier = self.peak

    def _replaced_by(self, node: Node) -> Node | None:
        return None

    def _costs_of(self, node: Node) -> tuple[Any, ...] | None:
        """Its h, its f and its priority, as far as it has them. None, if it was not added."""
        return ()


class Recorded(Watched):
    has_begun = False

    def push(self, node: Node) -> None:
        if not self.has_begun:
            self.has_begun = True
            self.watcher.began(self, self.order, self.limit, self.bound)
        replaced = self._replaced_by(node)
        super().push(node)  # type: ignore[misc]
        if (costs := self._costs_of(node)) is not None:
            self.watcher.pushed(self, node, replaced, *costs)

    def pop(self) -> Node:
        return self.watcher.popped(self, super().pop())  # type: ignore[misc]

    def clear(self) -> None:
        super().clear()  # type: ignore[misc]
        self.watcher.cleared(self)


@cache
def _recorded(kind: type) -> Any:
    """A class of its own, so that a search with no trace pays nothing for traces."""
    return type(kind.__name__, (kind, Recorded), {})


class Queue(Watched, core.Queue):
    """First in, first out.

    root: the first node.

    >>> Queue(Node("A")).pop().state
    'A'
    """

    order = Order.QUEUE
    __init__ = core.Queue.__init__  # or `help` would show the arguments of __new__


class Stack(Watched, core.Stack):
    """Last in, first out. The last three arguments are only for the trace to show.

    root: the first node.
    graph: False to let a state wait more than once.
    h: the search's estimate, if it has one.
    limit: its depth limit, if it has one.
    bound: its bound on g + h, if it has one.

    >>> stack = Stack(Node("A"))
    >>> stack.push(Node("B"))
    >>> stack.pop().state
    'B'
    """

    order = Order.STACK

    def __init__(
        self,
        root: Node,
        graph: bool = True,
        h: Heuristic | None = None,
        limit: float | None = None,
        bound: Cost = None,
    ) -> None:
        self.h, self.limit, self.bound = h, limit, bound
        super().__init__(root, graph)

    def _replaced_by(self, node: Node) -> Node | None:
        return self.waiting.get(node.state if self.graph else node)

    def _costs_of(self, node: Node) -> tuple[Any, ...]:
        return (h := self.h(node.state), node.g + h) if self.h else ()


class PriorityQueue(Watched, core.PriorityQueue):
    """Lowest f first. A node that beats its state's last one only by rounding is not added.

    root: the first node.
    f: a function of g and h. The default is their sum.
    h: a function of a state. The default is 0.
    graph: False to let a state wait more than once.
    ties: among equal f, take the "nearest", the "shallowest", "fifo", "lifo" or "alphabetical".

    >>> queue = PriorityQueue(Node("A", g=5))
    >>> queue.push(Node("B", g=2))
    >>> queue.pop().state
    'B'
    """

    order = Order.PRIORITY
    __init__ = core.PriorityQueue.__init__

    def rule_for(self, ties: str) -> Callable[[Node, Cost, int], Any] | None:
        if ties == "nearest" and self.watcher and self.watcher.has_steps_to_go:
            steps_to_go = self.watcher.steps_to_go
            return lambda node, h, arrival: (h, steps_to_go(node.state))
        return super().rule_for(ties)

    def _replaced_by(self, node: Node) -> Node | None:
        old = self.newest[node.backward].get(node.state) if self.graph else node
        return old if old in self.waiting else None

    def _costs_of(self, node: Node) -> tuple[Any, ...] | None:
        *priority, added, h, f = self.entry
        return (h, f, tuple(priority)) if added is node else None


class Levels(PriorityQueue, core.Levels):
    """The lowest level first, and within it the lowest g + h.

    root: the first node.
    h: a function of a state.
    level: a function of a node.

    >>> levels = Levels(Node("A", g=9), lambda state: 0, lambda node: node.depth)
    >>> levels.push(Node("B", g=1, depth=1))
    >>> levels.pop().state
    'A'
    """

    order = Order.LEVELS
    __init__ = core.Levels.__init__


class Plateau(PriorityQueue, core.Plateau):
    """First in, first out, and it can be emptied.

    root: the first node.
    h: a function of a state, for the trace to show.

    >>> plateau = Plateau(Node("A"), lambda state: 0)
    >>> plateau.clear()
    >>> len(plateau)
    0
    """

    order = Order.QUEUE
    __init__ = core.Plateau.__init__
