"""The same maze for an agent that has the map, and can search before it moves."""

from functools import cached_property

from ...search import Problem
from ...search.inheriting import inherits
from .compass import Cell, step
from .grid import MONSTER, Maze, require_maze


class Escape(Problem[Cell, str]):
    """From the entrance to the exit, past no monster. A state is a cell, and an action a way.

    maze: the maze, all of which the search can see.

    >>> from coastguard.search import astar
    >>> from coastguard.worlds.maze import parse
    >>> astar(Escape(parse("SME \\n ..."))).plan
    ['S', 'E', 'E', 'N']
    """

    def __init__(self, maze: Maze) -> None:
        require_maze(maze)
        self.maze, self.initial = maze, maze.entrance

    def actions(self, state: Cell) -> list[str]:
        return [way for way in self.maze.ways(state) if self.maze[step(state, way)] != MONSTER]

    def result(self, state: Cell, action: str) -> Cell:
        return step(state, action)

    def is_goal(self, state: Cell) -> bool:
        return state == self.maze.exit

    def h(self, state: Cell) -> int:
        if not self._keeps_h:
            return self.zero_cost
        return abs(state[0] - self.maze.exit[0]) + abs(state[1] - self.maze.exit[1])

    @cached_property
    def _keeps_h(self) -> bool:
        return inherits(self, Escape, "h")
