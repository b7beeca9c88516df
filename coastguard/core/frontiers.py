"""Where nodes wait. The order in which they leave is what makes each search what it is.

In a graph search a state waits at most once: pushing it again replaces its old node.
"""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from operator import add
from typing import Any

from .alphabet import alphabetical
from .costs import is_less, rounded
from .problem import Cost, Heuristic, Node

# What is compared when f is equal. Lower goes first, and after that the earlier arrival.
TIE_RULES: dict[str, Callable[[Node, Cost, int], Any] | None] = {
    "nearest": None,  # h, which needs no call
    "shallowest": lambda node, h, arrival: node.depth,
    "fifo": lambda node, h, arrival: 0,
    "lifo": lambda node, h, arrival: -arrival,
    "alphabetical": lambda node, h, arrival: alphabetical(node.state),
}


class Frontier:
    waiting: Any
    peak: int  # the most nodes that have waited at one time

    def __len__(self) -> int:
        return len(self.waiting)

    def note_peak(self) -> None:
        self.peak = len(self.waiting)


class Queue(Frontier):
    """First in, first out."""

    def __init__(self, root: Node) -> None:
        self.waiting: deque[Node] = deque()
        self.peak = 0
        self.push(root)

    def push(self, node: Node) -> None:
        self.waiting.append(node)
        if len(self.waiting) > self.peak:
            self.note_peak()

    def pop(self) -> Node:
        return self.waiting.popleft()


class Stack(Frontier):
    """Last in, first out. The `labels`, such as a depth limit, are only for pictures to show."""

    def __init__(self, root: Node, graph: bool = True, **labels: Any) -> None:
        self.graph = graph
        self.waiting: dict[Any, Node] = {}  # a dict remembers the order of insertion
        self.peak = 0
        self.push(root)

    def push(self, node: Node) -> None:
        key = node.state if self.graph else node
        self.waiting.pop(key, None)
        self.waiting[key] = node
        if len(self.waiting) > self.peak:
            self.note_peak()

    def pop(self) -> Node:
        return self.waiting.popitem()[1]


class PriorityQueue(Frontier):
    """Lowest f(g, h) first."""

    def __init__(
        self,
        root: Node,
        f: Callable[[Cost, Cost], Cost] = add,
        h: Heuristic = lambda state: 0,
        graph: bool = True,
        ties: str = "fifo",
        *,
        rank: Callable[[Node, Cost], Any] | None = None,  # of a node and its f, to sort by
    ) -> None:
        self.rank = rank
        self.f, self.h, self.graph, self.tie_rule = f, h, graph, self.rule_for(ties)
        self.heap: list[Any] = []  # a heap can't delete, so it also holds nodes that were replaced
        self.waiting: set[Node] = set()
        self.newest: list[dict[Any, Node]] = [{}, {}]  # by state, for forward and backward nodes
        self.arrivals = 0  # never the same twice, so the heap never has to compare two states
        self.peak = 0
        self.push(root)

    def rule_for(self, ties: str) -> Callable[[Node, Cost, int], Any] | None:
        if ties not in TIE_RULES:
            raise ValueError(f"ties must be one of {', '.join(TIE_RULES)}, not {ties!r}")
        return TIE_RULES[ties]

    def push(self, node: Node) -> None:
        if self.graph:
            newest = self.newest[node.backward]
            if (old := newest.setdefault(node.state, node)) is not node:
                if node.g < old.g and not is_less(node.g, old.g):
                    return  # it is cheaper only by a rounding error
                self.waiting.discard(old)
                newest[node.state] = node
        h = self.h(node.state)
        f = self.f(node.g, h)
        order = rounded(f) if isinstance(f, float) else f
        self.arrivals += 1
        tie = self.tie_rule(node, h, self.arrivals) if self.tie_rule else h
        self.entry = self.rank(node, order) if self.rank else order, tie, self.arrivals, node, h, f
        heappush(self.heap, self.entry)
        self.waiting.add(node)
        if len(self.waiting) > self.peak:
            self.note_peak()

    def pop(self) -> Node:
        node: Node = heappop(self.heap)[3]
        while node not in self.waiting:
            node = heappop(self.heap)[3]
        self.waiting.remove(node)
        return node


class Levels(PriorityQueue):
    """The lowest level first, and within it the lowest g + h."""

    def __init__(self, root: Node, h: Heuristic, level: Callable[[Node], Any]) -> None:
        super().__init__(root, add, h, ties="nearest", rank=lambda node, f: (level(node), f))


class Plateau(PriorityQueue):
    """First in, first out, and it can be emptied. It keeps each node's h for pictures to show."""

    def __init__(self, root: Node, h: Heuristic) -> None:
        super().__init__(root, lambda g, h: h, h, rank=lambda node, f: 0)

    def clear(self) -> None:
        self.heap, self.waiting, self.newest = [], set(), [{}, {}]


class Forgetful(dict[Any, Any]):
    """A table or a set that stays empty."""

    def __setitem__(self, state: Any, value: Any) -> None: ...

    def add(self, state: Any) -> None: ...


def memory(reached: Any, graph: bool) -> Any:
    """`reached`, a set or dict, if `graph` is True. A tree search gets one that stays empty."""
    return reached if graph else Forgetful()
