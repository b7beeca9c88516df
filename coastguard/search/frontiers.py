"""Where nodes wait. The order in which they leave is what makes each search what it is.

In a graph search a state waits at most once: pushing it again replaces its old node.
"""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from operator import add
from typing import Any

from .alphabet import alphabetical
from .costs import rounded
from .problem import Cost, Node
from .tracing.recorder import Recorder
from .tracing.trace import Order
from .tracing.watcher import current_watcher

Estimate = Callable[[Any], Cost]

# What is compared when f is equal. Lower goes first, and after that the earlier arrival.
TIE_RULES: dict[str, Callable[[Node, Cost, int], Any] | None] = {
    "nearest": None,  # h, which needs no call
    "shallowest": lambda node, h, arrival: node.depth,
    "fifo": lambda node, h, arrival: 0,
    "lifo": lambda node, h, arrival: -arrival,
    "alphabetical": lambda node, h, arrival: alphabetical(node.state),
}


class Frontier:
    """Tells the running search what comes and goes, so that no algorithm has to."""

    waiting: Any

    def __init__(self, order: Order, limit: float | None = None, bound: Cost = None) -> None:
        self.watcher: Any = current_watcher.get(None)
        self.recorder = self.watcher if isinstance(self.watcher, Recorder) else None
        self.peak = 0
        if self.recorder:
            self.recorder.began(self, order, limit, bound)

    def __len__(self) -> int:
        return len(self.waiting)

    def _note_push(self, node: Node, *facts: Any) -> None:
        self.peak = max(self.peak, len(self.waiting))
        if self.watcher:
            self.watcher.budget.peak_frontier = max(self.watcher.budget.peak_frontier, self.peak)
        if self.recorder:
            self.recorder.pushed(self, node, *facts)


class Queue(Frontier):
    """First in, first out.

    root: the first node.

    >>> Queue(Node("A")).pop().state
    'A'
    """

    def __init__(self, root: Node) -> None:
        super().__init__(Order.QUEUE)
        self.waiting: deque[Node] = deque()
        self.push(root)

    def push(self, node: Node) -> None:
        self.waiting.append(node)
        if self.recorder or len(self.waiting) > self.peak:
            self._note_push(node)

    def pop(self) -> Node:
        node = self.waiting.popleft()
        return self.recorder.popped(self, node) if self.recorder else node


class Stack(Frontier):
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

    def __init__(
        self,
        root: Node,
        graph: bool = True,
        h: Estimate | None = None,
        limit: float | None = None,
        bound: Cost = None,
    ) -> None:
        super().__init__(Order.STACK, limit, bound)
        self.graph, self.h = graph, h if self.recorder else None
        self.waiting: dict[Any, Node] = {}  # a dict remembers the order of insertion
        self.push(root)

    def push(self, node: Node) -> None:
        key = node.state if self.graph else node
        replaced = self.waiting.pop(key, None)
        self.waiting[key] = node
        if self.recorder or len(self.waiting) > self.peak:
            h = self.h(node.state) if self.h else None
            self._note_push(node, replaced, h, None if h is None else node.g + h)

    def pop(self) -> Node:
        _, node = self.waiting.popitem()
        return self.recorder.popped(self, node) if self.recorder else node


class PriorityQueue(Frontier):
    """Lowest f first.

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
    rank: Callable[[Node, Cost], Any] | None = None  # what a subclass sorts by, in place of f

    def __init__(
        self,
        root: Node,
        f: Callable[[Cost, Cost], Cost] = add,
        h: Estimate = lambda state: 0,
        graph: bool = True,
        ties: str = "fifo",
    ) -> None:
        if ties not in TIE_RULES:
            raise ValueError(f"ties must be one of {', '.join(TIE_RULES)}, not {ties!r}")
        super().__init__(self.order)
        self.f, self.h, self.graph, self.tie_rule = f, h, graph, TIE_RULES[ties]
        if ties == "nearest" and self.watcher and self.watcher.has_steps_to_go:
            steps_to_go = self.watcher.steps_to_go
            self.tie_rule = lambda node, h, arrival: (h, steps_to_go(node.state))
        self.heap: list[tuple[Any, ...]] = []
        self.waiting: dict[Any, Node] = {}
        self.arrivals = 0  # never the same twice, so the heap never has to compare two states
        self.push(root)

    def push(self, node: Node) -> None:
        state, waiting = node.state, self.waiting
        h = self.h(state)
        f = self.f(node.g, h)
        self.arrivals += 1
        tie = self.tie_rule(node, h, self.arrivals) if self.tie_rule else h
        order = rounded(f) if isinstance(f, float) else f
        entry = self.rank(node, order) if self.rank else order, tie, self.arrivals, node
        heappush(self.heap, entry)
        # A state may wait once in each direction.
        key = node if not self.graph else (Node, state) if node.backward else state
        replaced = waiting.get(key) if self.recorder else None
        waiting[key] = node
        if self.recorder or len(waiting) > self.peak:
            self._note_push(node, replaced, h, f, entry)

    def pop(self) -> Node:
        while True:
            node: Node = heappop(self.heap)[-1]
            key = node if not self.graph else (Node, node.state) if node.backward else node.state
            if self.waiting.get(key) is node:  # else it was replaced: heaps can't delete
                del self.waiting[key]
                return self.recorder.popped(self, node) if self.recorder else node


class Levels(PriorityQueue):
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

    def __init__(self, root: Node, h: Estimate, level: Callable[[Node], Any]) -> None:
        self.rank = lambda node, f: (level(node), f)
        super().__init__(root, add, h, ties="nearest")


class Plateau(PriorityQueue):
    """First in, first out, and it can be emptied.

    root: the first node.
    h: a function of a state, for the trace to show.

    >>> plateau = Plateau(Node("A"), lambda state: 0)
    >>> plateau.clear()
    >>> len(plateau)
    0
    """

    order = Order.QUEUE

    def __init__(self, root: Node, h: Estimate) -> None:
        self.rank = lambda node, f: 0
        super().__init__(root, lambda g, h: h, h)

    def clear(self) -> None:
        if self.recorder:
            self.recorder.cleared(self)
        self.heap.clear()
        self.waiting.clear()
