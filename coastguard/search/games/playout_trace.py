"""The history of a search by playouts: each step down its tree, below it, and back up."""

import sys
from bisect import bisect_right
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple

from .playout_tree import PlayoutNode

KEPT_MOVES = 8  # of each playout


class PlayoutStep(NamedTuple):
    kind: str  # "start", "select", "draw", "expand", "simulate" or "back up"
    node: PlayoutNode
    line: int
    playout: int  # from 1
    facts: Any  # the scores that "select" compared; an Ending; or the value that was backed up


class Ending(NamedTuple):
    """How a playout went, below the tree."""

    first_moves: list[Any]
    moves: int
    state: Any
    source: str  # "utility" or "estimate"
    value: Any


class Tally(NamedTuple):
    """A node's numbers, from this step on."""

    step: int
    visits: int
    value: Any
    mean: float


@dataclass(repr=False)
class PlayoutTrace:
    code: CodeType
    steps: list[PlayoutStep] = field(default_factory=list)
    tallies: dict[PlayoutNode, list[Tally]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<PlayoutTrace of {len(self):,} steps>"

    def add(self, kind: str, node: PlayoutNode, facts: Any) -> None:
        frame: Any = sys._getframe(1)
        while frame and frame.f_code is not self.code:
            frame = frame.f_back
        line = frame.f_lineno if frame else self.code.co_firstlineno
        if kind == "back up" or node not in self.tallies:
            tally = Tally(len(self), node.visits, node.value, node.mean)
            self.tallies.setdefault(node, []).append(tally)
        playout = self.steps[0].node.visits + 1 if self.steps else 0
        if kind == "back up":  # the root may have counted this one already
            playout = self.steps[-1].playout
        self.steps.append(PlayoutStep(kind, node, line, playout, facts))

    def add_playout(self, moves: list[Any], state: Any, source: str, value: Any) -> None:
        ending = Ending(moves[:KEPT_MOVES], len(moves), state, source, value)
        self.add("simulate", self.steps[-1].node, ending)

    def tally(self, node: PlayoutNode, step: int) -> Tally | None:
        """None, if the node was not yet in the tree."""
        tallies = self.tallies.get(node, [])
        known = bisect_right(tallies, step, key=lambda tally: tally.step)
        return tallies[known - 1] if known else None

    def keep_the_end(self) -> None:
        """Free all but what is needed to draw the finished tree."""
        del self.steps[1:]
        for tallies in self.tallies.values():
            del tallies[:-1]

    def tree(self) -> Any:
        """A networkx tree. Nodes have `state`, `visits` and `value`; edges have `action`."""
        import networkx as nx

        tree: nx.DiGraph[int] = nx.DiGraph()
        numbers = {node: number for number, node in enumerate(self.tallies)}
        for node, number in numbers.items():
            tree.add_node(number, state=node.state, visits=node.visits, value=node.value)
            if node.parent:
                tree.add_edge(numbers[node.parent], number, action=node.action)
        return tree
