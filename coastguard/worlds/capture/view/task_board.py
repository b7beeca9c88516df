"""A task of the PDDL team, with its relaxed plan drawn on the maze."""

from typing import Any

from ....player.drawing import theme
from ....player.drawing.board import Overlay, board_for
from ....player.drawing.canvas import Box, Canvas
from ....player.planning.board import HELPFUL, PlanningBoard
from ....search import Node
from ....search.planning.strips import written
from ..layout import Cell
from ..teams.pddl.problems import MazeTask, name_of
from .arena import Arena

RELAXED = theme.ORANGE
KEY = [
    (theme.SQUARE, RELAXED, "relaxed plan"),
    (theme.TRIANGLE, HELPFUL, "helpful"),
    (theme.SQUARE, theme.CURRENT, "plan so far"),
    (theme.RING, theme.GREEN, "goal"),
]


@board_for.register(MazeTask)
class MazeTaskBoard(PlanningBoard):
    problem: MazeTask

    def place(self, state: Any) -> Cell | None:
        return self.problem.cell_in(state)

    def name(self, node: Node) -> str:
        words = super().name(node).split()
        return f"{words[0]} {words[-1]}" if len(words) > 2 else " ".join(words)

    def tag(self, node: Node) -> str:
        words = super().name(node).split()
        return words[-1] if len(words) > 2 else words[0]

    def draw(self, canvas: Canvas, box: Box, overlay: Overlay) -> None:
        task, state = self.problem, overlay.path[-1].state
        box = self.titled_with_h(canvas, box, f"As agent {task.view.index} imagines it", state)
        if not overlay.brief:
            box = self.above_goal(canvas, self.above_helpful(canvas, box, state), state)
            box = canvas.above_legend(box, KEY)
        arena, here = Arena(canvas, box, task.view.layout), self.place(state)
        arena.ground()
        arena.mark(filter(None, overlay.explored), theme.SQUARE, 0.8, theme.EXPLORED)
        arena.walls()
        self.draw_relaxed_plan(arena, state)
        arena.path(self.trail(overlay), theme.CURRENT)
        arena.food(
            self.left(state, "at-food", task.view.state.food),
            self.left(state, "has-capsule", task.view.state.capsules),
        )
        goals = task.instance.goal.true + task.instance.goal.false
        arena.ring([task.cells[atom[1]] for atom in goals], theme.GREEN)
        agents = list(task.view.state.agents)
        agents[task.view.index] = task.view.me._replace(cell=here) if here else None
        arena.agents(agents)
        for there in filter(None, map(task.destination, task.helpful(state))):
            if here and here != there:
                start, centre = arena.centres([here, there])
                tip = centre + 0.3 * (centre - start)
                canvas.arrowhead(start, tip, 0.7 * arena.size, HELPFUL)

    def trail(self, overlay: Overlay) -> list[Cell]:
        cells = [cell for state in overlay.states if (cell := self.place(state))]
        return [cell for n, cell in enumerate(cells) if not n or cell != cells[n - 1]]

    def left(self, state: Any, predicate: str, cells: frozenset[Cell]) -> list[Cell]:
        """Those that the plan so far has not eaten."""
        eaten = self.problem.initial - state
        return [cell for cell in cells if written((predicate, name_of(cell))) not in eaten]

    def draw_relaxed_plan(self, arena: Arena, state: Any) -> None:
        """It may fork: with nothing ever deleted, the agent can be in many cells at once."""
        task, plan = self.problem, self.problem.relaxed_plan(state)
        moves, stops = [], []
        for action in plan.actions if plan else ():
            start = task.cell_in(task.grounding.named[action].needs)
            if start and (end := task.destination(action)):
                moves.append(arena.centres([start, end]))
            elif start:
                stops.append(start)
        arena.canvas.segments(moves, RELAXED, max(2, arena.size / 4))
        arena.mark(stops, theme.CIRCLE, 0.6, RELAXED)
