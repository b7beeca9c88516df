"""What any quiz does, and the quiz on which node is next."""

import random
from dataclasses import replace
from functools import partial
from math import isclose
from typing import Any

import numpy as np

from ...search.tracing.timeline import Moment
from ...search.tracing.trace import Event, Order, Pass, Visit
from ..drawing import theme
from ..drawing.board import amount
from ..drawing.canvas import Box, Canvas
from ..drawing.numerals import told_apart
from ..drawing.scene import FULL_HEIGHT, SETTINGS_HEIGHT, Scene
from ..drawing.table import Row, draw_table
from .scene import SearchScene
from .traced import TracedScene
from .tree import TreePanel

MOST_CHOICES = 8
TABLE_HEIGHT = 19 + 17 * (MOST_CHOICES + 1)
RULES = {
    Order.PRIORITY: "the lowest f",
    Order.QUEUE: "a shallowest node",
    Order.STACK: "a deepest node",
}


class Quiz(Scene):
    """Frame 2n asks question n, and frame 2n + 1 answers it. The last frame is the search's end."""

    milliseconds = 2000
    most_choices = MOST_CHOICES

    def __init__(self, search: TracedScene, asked_at: list[int]) -> None:
        """Question n is asked at the step `asked_at[n]`, and is about the step after it."""
        self.search, self.asked_at, self.warning = search, asked_at, search.warning
        self.answers: dict[int, int] = {}  # the latest answer to each question
        self.marks: dict[int, bool | None] = {}  # for first tries; None if revealed unanswered

    def choices(self, question: int) -> list[int]:
        raise NotImplementedError

    def is_right(self, question: int, choice: int) -> bool:
        raise NotImplementedError

    def ask(self, question: int) -> str:
        raise NotImplementedError

    def ask_without_controls(self, question: int) -> str:
        raise NotImplementedError

    def explain(self, question: int) -> str:
        raise NotImplementedError

    def __len__(self) -> int:
        return 2 * len(self.asked_at) + 1

    def step(self, frame: int) -> int:
        if frame == len(self) - 1:
            return len(self.search) - 1
        return self.asked_at[frame // 2] + frame % 2

    def caption(self, frame: int) -> str:
        if frame == len(self) - 1:
            return self.search.caption(self.step(frame))
        return told_apart(lambda: self.explain(frame // 2)) if frame % 2 else self.ask(frame // 2)

    def saved_caption(self, frame: int) -> str:
        if frame % 2 or frame == len(self) - 1:
            return self.caption(frame)
        return f"{self.ask_without_controls(frame // 2)} The answer comes next."


class QuizTree(TreePanel):
    """A tree that does not show the answer."""

    def __init__(self, search: SearchScene) -> None:
        super().__init__(search.timeline, search.board)
        self.visits = [replace(visit, f=None) for visit in self.visits]

    def _places(self, moment: Moment, end: int) -> tuple[Any, int]:
        """The usual layout keeps room for future children, and that would show the answer."""
        across, leaves = super()._places(moment, moment.end)
        return np.pad(across, (0, end - moment.end)), leaves


class NodeQuiz(Quiz):
    """A question for each node taken, except the start. Nodes are numbers of visits."""

    height = FULL_HEIGHT - 2 * SETTINGS_HEIGHT  # for the buttons, and a remark on a click
    panels = ("board", "frontier", "tree")
    search: SearchScene

    def __init__(self, search: SearchScene) -> None:
        self.steps, self.visits = search.trace.steps, search.trace.visits
        if not all(map(self._has_rule, search.trace.passes)) or self._mixes_depths(search):
            raise ValueError(
                "predict needs a search with one rule for what is next, such as BF, DF, UC or AS. "
                "For any other, or for your own function, use stepper"
            )
        pops = search.timeline.pops
        later = [t for t in pops if self.visits[self.steps[t].visit].parent is not None]
        super().__init__(search, [step - 1 for step in later])
        self.tree = QuizTree(search)
        search.board.follow(self.visits, "")  # a number would show the answer

    def _has_rule(self, this_pass: Pass) -> bool:
        """Branch and bound uses h to sort the children on its stack. IDA* uses h for its bound."""
        has_h = self.visits[0].h is not None
        may_sort = this_pass.order is Order.STACK and has_h and this_pass.bound is None
        return this_pass.order in RULES and not may_sort

    def _mixes_depths(self, search: SearchScene) -> bool:
        """Whether a queue or a stack is given a node while a deeper one is waiting."""
        added: list[Visit] = []
        for visit in (self.visits[step.visit] for step in self.steps if step.event is Event.PUSH):
            while added and (added[-1].left <= visit.pushed or visit.parent is None):
                added.pop()
            by_depth = search.timeline.pass_at(visit.pushed).order is not Order.PRIORITY
            if by_depth and added and added[-1].node.depth > visit.node.depth:
                return True
            added.append(visit)
        return False

    def order(self, question: int) -> Order:
        return self.search.timeline.pass_at(self.asked_at[question]).order

    def taken(self, question: int) -> int:
        return self.steps[self.asked_at[question] + 1].visit

    def waiting(self, question: int) -> list[int]:
        return self.search.timeline.at(self.asked_at[question]).frontier.tolist()

    def waiting_at(self, question: int, hotspot: tuple[str, Any]) -> list[int]:
        """The waiting nodes that a click there could mean."""
        (kind, value), place = hotspot, self.search.board.place
        return [
            node
            for node in self.waiting(question)
            if value == (node if kind == "node" else place(self.visits[node].node.state))
        ]

    def name(self, node: int) -> str:
        return self.search.narrator.name(self.visits[node])

    def choices(self, question: int) -> list[int]:
        """The frontier, or a sample of it that includes the right answer, sorted by name."""
        rng, taken = random.Random(question), self.taken(question)
        others = [node for node in self.waiting(question) if node != taken]
        nodes = [taken, *rng.sample(others, min(len(others), MOST_CHOICES - 1))]
        rng.shuffle(nodes)  # many nodes may share a name
        return sorted(nodes, key=self.name)

    def is_right(self, question: int, node: int) -> bool:
        order = self.order(question)
        mine, best = self._rank(node, order), self._rank(self.taken(question), order)
        if isinstance(mine, float):  # on paper, 0.1 + 0.2 equals 0.3
            return isclose(mine, best)
        return bool(mine == best)

    def ask(self, question: int) -> str:
        return f"{self.ask_without_controls(question)} Click it, or press its number."

    def ask_without_controls(self, question: int) -> str:
        return f"{self.search.title}. Which node is taken next?"

    def explain(self, question: int) -> str:
        node, taken = self.answers.get(question), self.taken(question)
        order = self.order(question)
        facts = partial(self._facts, order=order)
        rule = f"This search takes {RULES[order]}"
        if node is None:
            return f"{rule}: {facts(taken)}."
        if node == taken:
            return f"Right. {rule}: {facts(taken)}."
        if self.is_right(question, node):
            tie = f"a tie with “{self.name(taken)}”, which this run happens to take"
            return f"Right: {facts(node)}, {tie}."
        return f"No: {facts(node)}, but {facts(taken)}. Take {RULES[order]}."

    def _rank(self, node: int, order: Order) -> Any:
        visit = self.visits[node]
        return visit.f if order is Order.PRIORITY else visit.node.depth

    def _facts(self, node: int, order: Order) -> str:
        visit = self.visits[node]
        if order is not Order.PRIORITY:
            return f"“{self.name(node)}” is at depth {visit.node.depth}"
        parts = f"g = {amount(visit.node.g)}, h = {amount(visit.h)}"
        return f"“{self.name(node)}” has f = {amount(visit.f)} from {parts}"

    def panel_height(self, name: str) -> float:
        return TABLE_HEIGHT + 10 if name == "frontier" else self.search.panel_height(name)

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        moment = self.search.timeline.at(self.step(frame))
        right = {"tree": box.h - TABLE_HEIGHT - 6, "frontier": TABLE_HEIGHT}
        if frame == len(self) - 1:
            del right["frontier"]
        boxes = self.arrange(canvas, box, (54, {"board": 1}), (46, right))
        if "board" in boxes:
            self.search.draw_board(canvas, boxes["board"], moment)
        if "frontier" in boxes:
            self._draw_choices(canvas, boxes["frontier"], frame // 2, frame % 2 == 1)
        if "tree" in boxes:
            self.tree.draw(canvas, boxes["tree"], moment)

    def _draw_choices(self, canvas: Canvas, box: Box, question: int, revealed: bool) -> None:
        nodes, waiting = self.choices(question), len(self.waiting(question))
        some = f"{len(nodes)} of " if len(nodes) < waiting else ""
        body = canvas.titled(box, "Frontier, by name", f"{some}{waiting:,} waiting")
        rows = [Row(["node", *self.search.columns], colour=theme.MUTED)]
        for number, node in enumerate(nodes, 1):
            visit, mark = self.visits[node], ""
            if right := revealed and self.is_right(question, node):
                mark = "✓ "
            elif revealed and self.answers.get(question) == node:
                mark = "✗ "
            values = self.search.values(visit)
            if visit.f is not None and not revealed:
                values[-1] = "?"
            cells = [f"{number}. {mark}{self.name(node)}", *values]
            rows.append(Row(cells, right, hotspot=("node", node)))
        draw_table(canvas, body, rows)
