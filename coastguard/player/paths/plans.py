"""A plan played out, on any problem."""

from collections.abc import Iterable
from typing import Any

from ...search import Node, Problem, Result
from ...search.profiles import as_problem
from ..drawing import lettering, theme
from ..drawing.board import Overlay, amount, board_for, shorten
from ..drawing.canvas import Box, Canvas
from ..drawing.scene import FULL_HEIGHT, SETTINGS_HEIGHT, Scene
from ..drawing.table import Row, draw_table, rows_that_fit
from ..showing import played
from ..verbs import player_for
from ..widget import Player

NUMBERS_WIDTH = 100  # beside an action: its number and its cost


class PlanScene(Scene):
    height = FULL_HEIGHT - SETTINGS_HEIGHT
    unit = "action"

    def __init__(self, problem: Problem, plan: list[Any], start: Node | None = None) -> None:
        self.problem, self.board = problem, board_for(problem)
        self.nodes, self.fault = [start or problem.root()], ""
        self.sentences = ["The start."]
        self._follow(plan)
        if len(self) > 1:
            self.panels = ("board", "plan")

    def _follow(self, plan: list[Any]) -> None:
        for time, action in enumerate(plan, 1):
            children = self.problem.expand(self.nodes[-1])
            node = next((child for child in children if child.action == action), None)
            if node is None:
                self.fault = f" Then action {time} ({shorten(action)}) is impossible."
                return
            ending = " That is a goal." if self.problem.is_goal(node.state) else ""
            self.nodes.append(node)
            self.sentences.append(f"Action {time}: {shorten(action)}.{ending}")

    def __len__(self) -> int:
        return len(self.nodes)

    def caption(self, frame: int) -> str:
        return self.sentences[frame] + (self.fault if frame == len(self) - 1 else "")

    @property
    def _longest_action(self) -> str:
        return max((shorten(node.action) for node in self.nodes[1:200]), key=len, default="")

    def panel_height(self, name: str) -> float:
        if name == "plan":
            return 25 + 17 * min(len(self), 10)
        return 480 if self.board.needs_room else super().panel_height(name)

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        boxes = {"board": box}
        if self.panels:
            needed = lettering.width(self._longest_action, canvas.least_size) + NUMBERS_WIDTH
            share = min(max(1 / 3, needed / box.w), 0.55)
            boxes = self.arrange(canvas, box, (1 - share, {"board": 1}), (share, {"plan": 1}))
        if "plan" in boxes:
            self._draw_plan(canvas, canvas.titled(boxes["plan"], "Plan", "cost so far"), frame)
        if "board" in boxes:
            self.draw_board(canvas, boxes["board"], self.nodes[: frame + 1])

    def draw_board(self, canvas: Canvas, box: Box, path: list[Node]) -> None:
        self.board.draw(canvas, box, Overlay(path))

    def _draw_plan(self, canvas: Canvas, box: Box, frame: int) -> None:
        most = rows_that_fit(box)
        first = max(1, min(frame - most // 2, len(self) - most))
        rows = []
        for time, node in enumerate(self.nodes[first : first + most], first):
            cells = [str(time), shorten(node.action), amount(node.g)]
            rows.append(Row(cells, time == frame, theme.INK if time <= frame else theme.MUTED))
        if rows:
            draw_table(canvas, box, rows, names=1)


def actions_of(plan: Result | Iterable[Any]) -> list[Any]:
    if isinstance(plan, Result):
        if plan.plan is None:
            raise ValueError(f"there is no plan to show. {plan.message}")
        return plan.plan
    if not isinstance(plan, Iterable):
        raise TypeError(f"a plan is a result or a list of actions, not {plan!r:.40}")
    return list(plan)


@player_for.register(object)  # so that `as_problem` can say what is wrong with anything else
def show_plan(
    problem: Problem, plan: Result | Iterable[Any] = (), *, large_text: bool = False
) -> Player:
    return played(PlanScene(as_problem(problem), actions_of(plan)), large_text)
