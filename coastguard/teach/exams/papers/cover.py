"""The first page of a paper."""

from collections.abc import Sequence
from typing import NamedTuple

from ...._words import plural
from ..question import Question, written
from .layout import Block, Rules, Sheet, Table


class Cover(NamedTuple):
    title: str
    course: str
    duration: str
    instructions: Sequence[str]

    def sheet(self, header: str, questions: Sequence[Question], marks: Sequence[float]) -> Sheet:
        pairs = enumerate(zip(questions, marks, strict=True), 1)
        rows = [[str(number), each.title, written(worth), ""] for number, (each, worth) in pairs]
        rows.append(["Total", "", written(sum(marks)), ""])
        blocks: list[Block] = [
            self.course and f"Course: {self.course}",
            self.duration and f"Time allowed: {self.duration}",
            Table(["Name", "Student number"], [["", ""]], [0.65, 0.35], lines=2),
            f"This paper has {plural(len(questions), 'question')}.",
            Rules(self.instructions) if self.instructions else "",
            Table(
                ["Question", "Topic", "Marks", "For the marker"], rows, [0.15, 0.5, 0.15, 0.2], 1
            ),
        ]
        return Sheet(header, self.title, list(filter(None, blocks)))
