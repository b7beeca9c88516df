"""Finding a way across a chart, and the usual estimates of the distance."""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import ceil, hypot, sqrt
from typing import Any

from ...core.problem import Node
from ...search.inheriting import inherits, require_same_moves
from ...search.listed import ListedProblem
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
        self.least_cost = terrain.least_cost
        self.initial = terrain.water("start", terrain.start if start is None else start)
        self.goal = terrain.water("goal", terrain.goal if goal is None else goal)
        # Land after the last row and column, which is also at index -1, saves checking the edges.
        self._costs = [*((*row, LAND) for row in terrain.costs), (LAND,) * (terrain.columns + 1)]

    @property
    def goals(self) -> tuple[Cell]:
        return (self.goal,)

    def is_goal(self, state: Cell) -> bool:
        return state == self.goal

    def h(self, state: Cell) -> float:
        if not self._keeps_h:
            return self.zero_cost
        return octile(state, self) if self.diagonal else manhattan(state, self)

    @cached_property
    def _keeps_h(self) -> bool:
        return inherits(self, Walk, "h")

    def moves_from(self, node: Node[Cell, str]) -> list[Move]:
        if node.backward or not self._is_unchanged:
            return super().moves_from(node)
        return self._moves(node.state, node.g)

    def _all_states(self) -> Iterator[Cell]:
        for row, costs in enumerate(self.terrain.costs):
            yield from ((row, column) for column, cost in enumerate(costs) if cost != LAND)

    def _moves(self, state: Cell, g: float = 0) -> list[Move]:
        """Written out move by move, since a search spends most of its time here. It adds `g`."""
        row, column = state
        up, right, down, left = row - 1, column + 1, row + 1, column - 1
        above, level, below = self._costs[up], self._costs[row], self._costs[down]
        moves: list[Move] = []
        if north := above[column]:
            moves.append(("up", (up, column), g + north))
        if east := level[right]:
            moves.append(("right", (row, right), g + east))
        if south := below[column]:
            moves.append(("down", (down, column), g + south))
        if west := level[left]:
            moves.append(("left", (row, left), g + west))
        if self.diagonal:
            if north and east and (cost := above[right]):
                moves.append(("up-right", (up, right), g + cost * DIAGONAL))
            if south and east and (cost := below[right]):
                moves.append(("down-right", (down, right), g + cost * DIAGONAL))
            if south and west and (cost := below[left]):
                moves.append(("down-left", (down, left), g + cost * DIAGONAL))
            if north and west and (cost := above[left]):
                moves.append(("up-left", (up, left), g + cost * DIAGONAL))
        return moves

    @property
    def predecessors(self) -> Callable[[Cell], Iterator[Move]]:
        """A function of a state: every (action, earlier cell, cost) that leads to it."""
        require_same_moves(self, Walk)
        return self._moves_into

    def _moves_into(self, state: Cell) -> Iterator[Move]:
        for _, before, _ in self._moves(state):
            for action, result, cost in self.successors(before):
                if result == state:
                    yield action, before, cost


def manhattan(state: Cell, problem: Any) -> float:
    """Rows apart plus columns apart. With diagonal moves it overestimates.

    state: a cell.
    problem: the Walk, whose goal is measured to.

    >>> from coastguard.worlds.terrain import parse
    >>> manhattan((0, 0), Walk(parse("S..\\n..G")))
    3
    """
    return _cost_of(abs(state[0] - problem.goal[0]) + abs(state[1] - problem.goal[1]), problem)


def octile(state: Cell, problem: Any) -> float:
    """The cost with diagonal moves, if all the water were open.

    state: a cell.
    problem: the Walk, whose goal is measured to.

    >>> from coastguard.worlds.terrain import parse
    >>> round(octile((0, 0), Walk(parse("S..\\n..G"))), 3)
    2.414
    """
    (row, column), (goal_row, goal_column) = state, problem.goal
    down, across = abs(row - goal_row), abs(column - goal_column)
    straight, slanted = (across - down, down) if down < across else (down - across, across)
    return _cost_of(straight + DIAGONAL * slanted, problem)


def euclidean(state: Cell, problem: Any) -> float:
    """The straight line.

    state: a cell.
    problem: the Walk, whose goal is measured to.

    >>> from coastguard.worlds.terrain import parse
    >>> round(euclidean((0, 0), Walk(parse("S..\\n..G"))), 3)
    2.236
    """
    return _cost_of(hypot(state[0] - problem.goal[0], state[1] - problem.goal[1]), problem)


def chebyshev(state: Cell, problem: Any) -> float:
    """The fewest moves, if diagonal ones are allowed.

    state: a cell.
    problem: the Walk, whose goal is measured to.

    >>> from coastguard.worlds.terrain import parse
    >>> chebyshev((0, 0), Walk(parse("S..\\n..G")))
    2
    """
    return _cost_of(max(abs(state[0] - problem.goal[0]), abs(state[1] - problem.goal[1])), problem)


def _cost_of(distance: float, problem: Any) -> float:
    """So that it is admissible where cells cost less than 1."""
    return distance * getattr(problem, "least_cost", 1)
