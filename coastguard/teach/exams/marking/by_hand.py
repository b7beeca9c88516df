"""A search as it is done on paper, where any node can be taken and any rule misremembered."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from ....core.alphabet import alphabetical
from ....core.costs import is_less, rounded
from ....core.frontiers import TIE_RULES
from ....search import Node, Problem

F: dict[str, Callable[[Any, Any, Any], Any]] = {
    "g": lambda g, edge, h: g,
    "h": lambda g, edge, h: h,
    "g + h": lambda g, edge, h: g + h,
    "edge": lambda g, edge, h: edge,
    "edge + h": lambda g, edge, h: edge + h,
}
OTHER_TIES = {
    "nearest": "the lower h",
    "shallowest": "the shallower node",
    "fifo": "the node that was added first",
    "lifo": "the node that was added last",
    "alphabetical": "the alphabet",
}
OTHER_ORDERS = {
    "g": {"edge": "going by the last edge's cost, and not the whole path's"},
    "h": {"g": "going by g alone", "g + h": "going by g + h"},
    "g + h": {
        "g": "going by g alone",
        "h": "going by h alone",
        "edge + h": "taking the last edge's cost for g",
    },
    "oldest": {"newest": "taking the newest node"},
    "newest": {"oldest": "taking the oldest node"},
}


@dataclass(frozen=True)
class Rules:
    take: str  # "oldest", "newest", or the lowest of one in F
    add_if: str  # a state that was seen: "never", "not expanded", "shallower" or "cheaper"
    limit: float = inf  # on depth, in the first pass
    graph: bool = True
    goal_test: str | None = "taken"
    ties: str = "fifo"
    sorts: bool = False
    reverses: bool = False
    replaces: bool = True
    reopens: bool = True


RULES = {
    "BF": Rules("oldest", "never"),
    "DF": Rules("newest", "not expanded"),
    "ID": Rules("newest", "shallower", limit=0),
    "UC": Rules("g", "cheaper"),
    "GR": Rules("h", "cheaper"),
    "AS": Rules("g + h", "cheaper"),
}


def slips_from(rules: Rules) -> Iterator[tuple[str, Rules]]:
    """Each has one rule changed."""
    if rules.goal_test == "taken":
        yield "testing the goal too early, when it is added", replace(rules, goal_test="added")
    else:
        yield "testing the goal too late, when it is taken", replace(rules, goal_test="taken")
    for take, slip in OTHER_ORDERS[rules.take].items():
        yield slip, replace(rules, take=take)
    if rules.take in F:
        for ties, what in OTHER_TIES.items():
            if ties != "nearest" or "h" in rules.take:
                yield f"breaking ties by {what}", replace(rules, ties=ties)
    else:
        yield "trying successors in the opposite order", replace(rules, reverses=True)
    if rules.limit == 0:
        yield "starting with a depth limit of 1", replace(rules, limit=1)
    if not rules.graph:
        yield "skipping states that were seen, in a tree search", replace(rules, graph=True)
        return
    yield "adding every successor, as a tree search does", replace(rules, graph=False)
    yield "never adding a state again, even by a better path", replace(rules, add_if="never")
    yield "leaving a replaced node in the frontier", replace(rules, replaces=False)
    yield "never reopening a state that was expanded", replace(rules, reopens=False)


@dataclass(frozen=True)
class Search:
    """One moment of it. Each method gives a new one, so that two readings can be followed."""

    problem: Problem
    rules: Rules
    limit: float
    waiting: tuple[Node, ...] = ()  # oldest first
    newest: dict[Any, Node] = field(default_factory=dict)  # that was added for each state
    expanded: frozenset[Any] = frozenset()
    met_limit: bool = False
    found: Node | None = None

    @staticmethod
    def start(problem: Problem, rules: Rules, limit: float) -> Search:
        return Search(problem, rules, limit)._adding(problem.root())

    def in_order(self) -> list[Node]:
        """The frontier, next first. It is empty when the search has ended."""
        if self.rules.take not in F:
            return list(self.waiting[:: 1 if self.rules.take == "oldest" else -1])
        return [node for _, node in sorted(enumerate(self.waiting), key=self._rank)]

    def taking(self, node: Node) -> Search:
        if self.problem.is_goal(node.state):
            return replace(self, waiting=(), found=node)
        if node.depth >= self.limit:
            return replace(self, met_limit=True).without(node)
        children = self.problem.expand(node)
        if self.rules.sorts:
            children = sorted(children, key=lambda child: alphabetical(child.state))
        is_backwards = (self.rules.take == "newest") != self.rules.reverses
        waiting = tuple(each for each in self.waiting if each is not node)
        search = replace(self, waiting=waiting, expanded=self.expanded | {node.state})
        for child in children[:: -1 if is_backwards else 1]:
            if search.found is None and search._wants(child):
                search = search._adding(child)
        return search.without(node)

    def without(self, node: Node) -> Search:
        waiting = tuple(each for each in self.waiting if each is not node)
        if self.met_limit and not waiting and self.found is None:
            return self.next_pass()
        return replace(self, waiting=waiting)

    def next_pass(self) -> Search:
        return Search.start(self.problem, self.rules, self.limit + 1)

    def _rank(self, entry: tuple[int, Node]) -> tuple[Any, ...]:
        arrival, node = entry
        h = self.problem.h(node.state) if "h" in self.rules.take else 0
        edge = node.g if node.parent is None else node.g - node.parent.g
        f, tie = F[self.rules.take](node.g, edge, h), TIE_RULES[self.rules.ties]
        return rounded(f) if isinstance(f, float) else f, tie(node, h, arrival) if tie else h

    def _wants(self, child: Node) -> bool:
        old, was_expanded = self.newest.get(child.state), child.state in self.expanded
        if old is None or not self.rules.graph:
            return True
        return (self.rules.reopens or not was_expanded) and {
            "never": False,
            "not expanded": not was_expanded,
            "shallower": child.depth < old.depth,
            "cheaper": is_less(child.g, old.g),
        }[self.rules.add_if]

    def _adding(self, node: Node) -> Search:
        if self.rules.goal_test == "added" and self.problem.is_goal(node.state):
            return replace(self, waiting=(), found=node)
        waiting = self.waiting
        if self.rules.graph and self.rules.replaces:
            waiting = tuple(each for each in waiting if each.state != node.state)
        return replace(self, waiting=(*waiting, node), newest=self.newest | {node.state: node})
