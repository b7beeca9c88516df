"""Marks one student, in a worker. Each run of their code has a process of its own."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...limits.processes.limited import limited
from ...limits.processes.supervisor import NoAnswer
from ..answers.promises import Truth
from .answers import judged
from .archives import Files
from .java_work import BUILDING, JavaWork
from .marks import Mark, Pictures
from .python_work import their_lines
from .questions import CheckQuestion, ManualQuestion, Question, SearchQuestion, SolveQuestion
from .replays import PICTURES
from .setting import Setting
from .trials import cases_of, checked, diagnosed, is_attempted, solved, trial

LONGEST_MESSAGE = 5000


def mark_student(files: Files, setting: Setting) -> list[Mark]:
    questions, truths, pictures = setting.questions, setting.truths, PICTURES
    pictures.warm_up()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        root, marks = Path(folder).resolve() / "work", []
        marker = _Marker(root, questions, truths, pictures)
        for question in questions:
            _lay_out(files, root)
            marks.append(_cleaned(marker.mark(question), root))
        return marks


def _lay_out(files: Files, root: Path) -> None:
    """Afresh, since the last question's code may have changed them."""
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir(exist_ok=True)
    for name, content in files.items():
        with suppress(OSError):  # such as a name that is too long
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)


def _cleaned(mark: Mark, root: Path) -> Mark:
    """With paths as the student knows them, and only characters that can be saved."""
    message, file = (text.replace(f"{root}{os.sep}", "") for text in (mark.message, mark.file))
    message = message[:LONGEST_MESSAGE].encode(errors="replace").decode()
    return mark._replace(message=message, file=file)


class _Marker:
    def __init__(
        self, root: Path, questions: list[Question], truths: dict[str, Truth], pictures: Pictures
    ) -> None:
        self.root, self.truths, self.pictures = root, truths, pictures
        self.asked_for = {question.function for question in questions}

    def mark(self, question: Question) -> Mark:
        if isinstance(question, ManualQuestion):
            return Mark(None, "", "")
        if isinstance(question, SearchQuestion):
            cases_of(question)  # made once here, and not in every fork
            return self._in_python(question, partial(diagnosed, question, self.pictures))
        if isinstance(question, CheckQuestion):
            return self._in_python(question, partial(checked, question, self.root))
        assert isinstance(question, SolveQuestion)
        return self._on_each_grid(question)

    def _in_python(self, question: Question, test: Callable[[Any], Mark]) -> Mark:
        try:
            return limited(
                question.limits, trial, self.root, question.function, self.asked_for, test
            )
        except NoAnswer as lack:
            return self._zero(lack)

    def _zero(self, lack: NoAnswer) -> Mark:
        return Mark(0, lack.reason, f"{lack}{their_lines(lack.calls, self.root)}")

    def _on_each_grid(self, question: SolveQuestion) -> Mark:
        marks: list[Mark] = []
        for grid in map(str, question.grids):
            mark = self._answer(question, grid)
            if not mark.mistake:
                pictures = None if any(each.replay for each in marks) else self.pictures
                verdict = judged(self.truths[grid], question.strategy, mark.message, pictures)
                mark = verdict._replace(file=mark.file)
            marks.append(mark)
        lines = [
            f"{'✗' if mark.mistake else '✓'} {grid} {mark.message}"
            for grid, mark in zip(question.grids, marks, strict=True)
        ]
        if marks[0].mistake and len({mark.message for mark in marks}) == 1:
            lines = [marks[0].message]
        return Mark(
            sum(mark.share for mark in marks) / len(marks),
            next((mark.mistake for mark in marks if mark.mistake), ""),
            "\n".join(lines),
            "".join(mark.replay for mark in marks),
            max(mark.file for mark in marks),
        )

    def _answer(self, question: SolveQuestion, grid: str) -> Mark:
        if self._java is None:
            return self._in_python(question, partial(solved, grid, question.strategy))
        if isinstance(self._java, Mark):
            return self._java
        try:
            mark = Mark(0, "", self._java.solve(grid, question.strategy, question.limits))
        except NoAnswer as lack:
            mark = self._zero(lack)
        return mark._replace(file=str(self._java.main.path))

    @cached_property
    def _java(self) -> JavaWork | Mark | None:
        """The built project, or why it can't be built; or None if the work is in Python."""
        if not any(self.root.rglob("*.java")):
            return None
        try:
            has_python = limited(BUILDING, is_attempted, self.root, SolveQuestion.function)
            return None if has_python else JavaWork(self.root)
        except NoAnswer as lack:
            return self._zero(lack)
