"""A traced game search as a scene: the position, the source and the tree, in step."""

from bisect import bisect_right

from ...limits.places import Place
from ...search import Outcome
from ...search.games import Decision, Game
from ...search.games.trace import GameTrace
from ..drawing.board import Board, plural, shorten
from ..drawing.canvas import Box, Canvas
from ..drawing.scene import HEADING_HEIGHT
from ..paths.source import draw_source
from ..paths.traced import TracedScene
from .history import History
from .narration import Narration, sentence, worth
from .tree import GameTree

TREE_SHARE = 0.42  # of the width. The rest holds the longest line of alpha-beta


def panels_of(board: Board) -> tuple[str, ...]:
    return ("board", "tree", "code") if board.shows_positions else ("tree", "code")


def stacked_height(game: Game, board: Board, panel: str) -> float:
    if panel == "board":
        return 320 if board.pictured or hasattr(game, "draw") else 110
    if panel == "tree":
        return 440 if board.pictured else 380  # with room for boards in its nodes
    return 320


class GameScene(TracedScene):
    trace: GameTrace
    tree_title, is_quiz = "Game tree", False

    def __init__(self, game: Game, result: Decision, title: str, narration: Narration) -> None:
        super().__init__(game, result)
        self.title, self.narration = title, narration
        self.history, self.panels = History(game, self.trace), panels_of(self.board)

    def set_unit(self, unit: str) -> None:
        """A frame for each call and each return, or for the returns only."""
        self.unit = "step" if unit == "line" else unit
        self.steps = range(len(self.trace))
        if unit == "node":
            returns = {call.returned for call in self.trace.calls}
            last = len(self.trace) - 1
            self.steps = [step for step in self.steps if step in returns or step in (0, last)]

    def sentence(self, frame: int) -> str:
        step = self.steps[frame]
        number = self.trace.steps[step].call
        call, last = self.trace.calls[number], frame == len(self) - 1
        if last and self.result.outcome is not Outcome.SOLVED:
            chosen = "" if self.result.value is None else f" Best: “{shorten(self.result.action)}”."
            return self.result.message + chosen
        if call.parent is not None or (best := self.history.best_child(call, step)) is None:
            return sentence(self.history, number, step, self.narration)
        action = shorten(self.trace.calls[best].action, 30)
        said = f"{self.history.player(call)} chooses “{action}”, which {worth(self.history, call)}."
        counts = f" Expanded {self.result.expanded:,}, generated {self.result.generated:,}."
        return said + counts if last else said

    def place(self, step: int) -> Place:
        _, line, code = self.trace.steps[step]
        return code or self.trace.code, line

    def panel_height(self, name: str) -> float:
        return stacked_height(self.history.game, self.board, name)

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        step = self.steps[frame]
        number, (code, line) = self.trace.steps[step].call, self.place(step)
        tree = GameTree(canvas, self.history, number, step, self.is_quiz, self.board)
        panels = self.arrange(canvas, box, *self._columns(box, tree))
        if "board" in panels:
            self._draw_position(canvas, panels["board"], number)
        if "code" in panels and code:
            draw_source(canvas, panels["code"], code, line, self.title)
        if "tree" in panels:
            reached = bisect_right(self.trace.calls, step, key=lambda each: each.began)
            note = f"{plural(reached, 'node')} so far"
            tree.draw(canvas.titled(panels["tree"], self.tree_title, note))

    def _columns(self, box: Box, tree: GameTree) -> list[tuple[float, dict[str, float]]]:
        """The tree goes beside the board and the code, or above the code if it fits only there."""
        pictured = self.board.pictured or hasattr(self.history.game, "draw")
        board: dict[str, float] = {"board": 4 if pictured else 1} if "board" in self.panels else {}
        beside = [(1 - TREE_SHARE, {**board, "code": 3}), (TREE_SHARE, {"tree": 1.0})]

        def fits(width: float, height: float) -> bool:
            return tree.fits(Box(0, 0, width * (box.w - 14), height * (box.h - 6) - HEADING_HEIGHT))

        if "tree" in self.hidden or (board and fits(TREE_SHARE, 1)):
            return beside
        for height in (0.48, 0.68):
            if fits(0.75 if board else 1, height):
                return [(1, board), (3, {"tree": height, "code": 1 - height})]
        return beside

    def _draw_position(self, canvas: Canvas, box: Box, number: int) -> None:
        call = self.trace.calls[number]
        over = self.history.ask("is_over", call)
        title = "Game over" if over else f"{self.history.player(call)} to move"
        way = [shorten(self.trace.calls[n].action, 12) for n in self.history.path(number)[1:]]
        after = "after … " if len(way) > 4 else "after "
        note = after + ", ".join(way[-4:]) if way else "the start"
        self.board.draw_state(canvas, canvas.titled(box, title, note), call.state)
