"""Asks what a game search prunes next, each time that it could go on or stop."""

from ..drawing.board import shorten
from ..drawing.canvas import Box, Canvas
from ..drawing.scene import Scene
from ..paths.quiz import Quiz
from .scene import GameScene

GOES_ON, PRUNES = 0, 1


class PruningQuiz(Quiz):
    most_choices = 2
    search: GameScene

    def __init__(self, search: Scene) -> None:
        if not isinstance(search, GameScene):
            raise ValueError("predict asks what is pruned, and playouts prune nothing. Use stepper")
        search.is_quiz = True
        self.calls, self.height, self.panels = search.trace.calls, search.height, search.panels
        self.questions = sorted(
            (self.calls[child].returned, number, done)
            for number, call in enumerate(self.calls)
            for done, child in enumerate(call.children, 1)
            if done < len(call.children) or (call.pruned and call.returned < len(search))
        )
        super().__init__(search, [step for step, _, _ in self.questions])

    def choices(self, question: int) -> list[int]:
        return [GOES_ON, PRUNES]

    def is_right(self, question: int, choice: int) -> bool:
        _, number, done = self.questions[question]
        return choice == (GOES_ON if done < len(self.calls[number].children) else PRUNES)

    def ask(self, question: int) -> str:
        return f"What is pruned next? Press 1 for nothing yet, or 2 for {self._untried(question)}."

    def ask_without_controls(self, question: int) -> str:
        return f"What is pruned next: nothing yet, or {self._untried(question)}?"

    def explain(self, question: int) -> str:
        given = self.answers.get(question)
        mark = "" if given is None else "✓ " if self.is_right(question, given) else "✗ "
        pruned = self._untried(question) if self.is_right(question, PRUNES) else "nothing yet"
        return f"{mark}Pruned: {pruned}. {self.search.caption(self.asked_at[question] + 1)}"

    def _untried(self, question: int) -> str:
        _, number, done = self.questions[question]
        call = self.calls[number]
        left = [self.calls[child].action for child in call.children[done:]] + call.pruned
        names = ", ".join(sorted(f"“{shorten(action, 12)}”" for action in left))
        return f"{self.search.history.player(call)}'s {shorten(names, 60)}"

    def panel_height(self, name: str) -> float:
        return self.search.panel_height(name)

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        self.search.hidden = self.hidden
        self.search.draw(canvas, box, self.step(frame))
