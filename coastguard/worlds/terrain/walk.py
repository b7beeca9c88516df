"""Finding a way across a chart, and the usual estimates of the distance."""

import warnings
from collections.abc import Iterator
from math import ceil, hypot, sqrt
from typing import Any

from ...search.listed import ListedProblem
from ...search.problem import Node
from .chart import LAND, Cell, Terrain

# √2, to 11 places. Sums of this number are exact, so ways that are equally long really tie.
DIAGONAL = ceil(sqrt(2) * 2**38) / 2**38

Move = tuple[str, Cell, float]


class Walk(ListedProblem[Cell, str]):
    """A move costs what the cell that it enters does. Its `h` is `manhattan`, or else `octile`.

    terrain: the chart.
    start: a cell, as (row, column). The default is the chart's own.
    goal: likewise.
    diagonal: True to allow diagonal moves too. One costs √2 times as much, and cuts no corner.

    >>> from coastguard.search import astar
    >>> from coastguard.worlds.terrain import parse
    >>> astar(Walk(parse("S*G\\n..."))).plan
    ['down', 'right', 'right', 'up']
    """

    def __init__(
        self,
        terrain: Terrain,
        start: Cell | None = None,
        goal: Cell | None = None,
        diagonal: bool = False,
    ) -> None:
        if not isinstance(terrain, Terrain):
            raise TypeError(f"expected a Terrain, as from load(path), not {terrain!r:.60}")
        self.terrain, self.diagonal = terrain, bool(diagonal)
        self.initial = terrain.water("start", terrain.start if start is None else start)
        self.goal = terrain.water("goal", terrain.goal if goal is None else goal)
        rules = "result", "action_cost", "successors", "is_goal"
        self._must_warn = any(map(self._replaces, rules)) and not self._replaces("h")
        # Land after the last row and column, which is also at index -1, saves checking the edges.
        self._costs = [*((*row, LAND) for row in terrain.costs), (LAND,) * (terrain.columns + 1)]

    @property
    def goals(self) -> tuple[Cell]:
        return (self.goal,)

    def is_goal(self, state: Cell) -> bool:
        return state == self.goal

    def h(self, state: Cell) -> float:
        if self._must_warn:
            self._must_warn = False
            warnings.warn(
                f"{type(self).__name__} changes the rules. If a goal can now cost less than its "
                "distance, A* may miss the best plan. If it can't, pass h=manhattan or h=octile",
                stacklevel=1,
            )
        return octile(state, self) if self.diagonal else manhattan(state, self)

    def expand(self, node: Node[Cell, str]) -> list[Node[Cell, str]]:
        is_usual = self._is_unchanged and not node.backward
        return self._children(node) if is_usual else super().expand(node)

    def _all_states(self) -> Iterator[Cell]:
        for row, costs in enumerate(self.terrain.costs):
            yield from ((row, column) for column, cost in enumerate(costs) if cost != LAND)

    def _moves(self, state: Cell) -> list[Move]:
        return [(child.action, child.state, child.g) for child in self._children(Node(state))]

    def _children(self, node: Node[Cell, str]) -> list[Node[Cell, str]]:
        """Written out move by move, since a search spends most of its time here."""
        (row, column), g, depth = node.state, node.g, node.depth + 1
        up, right, down, left = row - 1, column + 1, row + 1, column - 1
        above, level, below = self._costs[up], self._costs[row], self._costs[down]
        nodes = []
        if north := above[column]:
            nodes.append(Node((up, column), node, "up", g + north, depth))
        if east := level[right]:
            nodes.append(Node((row, right), node, "right", g + east, depth))
        if south := below[column]:
            nodes.append(Node((down, column), node, "down", g + south, depth))
        if west := level[left]:
            nodes.append(Node((row, left), node, "left", g + west, depth))
        if self.diagonal:
            if north and east and (cost := above[right]):
                nodes.append(Node((up, right), node, "up-right", g + cost * DIAGONAL, depth))
            if south and east and (cost := below[right]):
                nodes.append(Node((down, right), node, "down-right", g + cost * DIAGONAL, depth))
            if south and west and (cost := below[left]):
                nodes.append(Node((down, left), node, "down-left", g + cost * DIAGONAL, depth))
            if north and west and (cost := above[left]):
                nodes.append(Node((up, left), node, "up-left", g + cost * DIAGONAL, depth))
        return nodes

    def predecessors(self, state: Cell) -> Iterator[Move]:
        """Every (action, earlier cell, cost) that leads to `state`."""
        for _, before, _ in self._moves(state):
            for action, result, cost in self.successors(before):
                if result == state:
                    yield action, before, cost


def manhattan(state: Cell, problem: Any) -> int:
    """Rows apart plus columns apart. With diagonal moves it overestimates.

    state: a cell.
    problem: the Walk, whose goal is measured to.

    >>> from coastguard.worlds.terrain import parse
    >>> manhattan((0, 0), Walk(parse("S..\\n..G")))
    3
    """
    return abs(state[0] - problem.goal[0]) + abs(state[1] - problem.goal[1])


def octile(state: Cell, problem: Any) -> float:
    """The cost with diagonal moves, if all the water were open.

    state: a cell.
    problem: the Walk, whose goal is measured to.

    >>> from coastguard.worlds.terrain import parse
    >>> round(octile((0, 0), Walk(parse("S..\\n..G"))), 3)
    2.414
    """
    down, across = abs(state[0] - problem.goal[0]), abs(state[1] - problem.goal[1])
    return abs(down - across) + DIAGONAL * (down if down < across else across)


def euclidean(state: Cell, problem: Any) -> float:
    """The straight line.

    state: a cell.
    problem: the Walk, whose goal is measured to.

    >>> from coastguard.worlds.terrain import parse
    >>> round(euclidean((0, 0), Walk(parse("S..\\n..G"))), 3)
    2.236
    """
    return hypot(state[0] - problem.goal[0], state[1] - problem.goal[1])


def chebyshev(state: Cell, problem: Any) -> int:
    """The fewest moves, if diagonal ones are allowed.

    state: a cell.
    problem: the Walk, whose goal is measured to.

    >>> from coastguard.worlds.terrain import parse
    >>> chebyshev((0, 0), Walk(parse("S..\\n..G")))
    2
    """
    return max(abs(state[0] - problem.goal[0]), abs(state[1] - problem.goal[1]))
