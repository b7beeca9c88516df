"""Marks one student, in a worker. Each run of their code has a confined process of its own."""

import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache, partial
from math import inf
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from ...limits.processes.program import Room
from ...limits.processes.supervisor import NoAnswer
from ...limits.processes.worker import start_turn
from .answers import flagged, judged, on_all_grids
from .archives import Files
from .marks import Mark
from .questions import CheckQuestion, GridQuestion, Question, SearchQuestion, SolveQuestion
from .running.java_work import JavaWork
from .running.python_work import Call, their_lines
from .running.stand_ins import OtherSideError
from .running.their_python import TheirPython, start_python
from .scoring import checked, diagnosed, generated
from .setting import Setting

LONGEST_MESSAGE = 5000
MOST_NOTES = 3
GRIDS_ASKED_FOR = 30
PATIENCE = 20  # times a question's limit, in real time. It ends a lecturer's check that hangs

Test = Callable[[TheirPython, Any], Mark]


def mark_student(files: Files, setting: Setting) -> list[Mark]:
    if setting.folder and setting.folder not in sys.path:  # a check may import when it is called
        sys.path.append(setting.folder)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        room = Room(Path(folder).resolve(), setting.trusted)
        room.lay_out(_with_starter(files, setting))
        marker = _Marker(room, setting)
        with marker.running:
            marks = [_cleaned(marker.mark(question)) for question in setting.questions]
        return flagged(setting.questions, marks)


def _with_starter(files: Files, setting: Setting) -> Files:
    """A student need not hand in again what everyone was given, unless it was theirs to fill in."""
    names = {PurePosixPath(name).name for name in files}
    asked_for = "|".join(name for each in setting.questions if each.runs for name in each.spellings)
    blank = rf"\b(def|class|String) +({asked_for})\b|^({asked_for}) *=".encode()
    lacking = {
        name: data
        for name, data in setting.starter.items()
        if PurePosixPath(name).name not in names and not re.search(blank, data, re.MULTILINE)
    }
    return lacking | files if files else {}


def _cleaned(mark: Mark) -> Mark:
    """With only characters that can be saved."""
    return mark._replace(message=mark.message[:LONGEST_MESSAGE].encode(errors="replace").decode())


class _Marker:
    def __init__(self, room: Room, setting: Setting) -> None:
        self.room, self.setting = room, setting
        self.asked_for = {name for each in setting.questions for name in each.spellings}
        self.running = ExitStack()
        self.python: TheirPython | None = None  # the last one, and what it was started with
        self.needs: Any = None
        self.java = cache(self._java_if_used)
        self.deadline = time.monotonic() + float(os.environ.get("COASTGUARD_SECONDS", inf))
        self.runs_left = sum(question.runs for question in setting.questions)

    def mark(self, question: Question) -> Mark:
        try:
            if isinstance(question, SearchQuestion):
                return self._in_python(question, partial(_diagnosed, question))
            if isinstance(question, CheckQuestion):
                return self._in_python(question, lambda _, answer: checked(question, answer))
            if isinstance(question, GridQuestion):
                return self._calls(question, [], GRIDS_ASKED_FOR, generated)
            if isinstance(question, SolveQuestion):
                return self._on_each_grid(question)
        except OSError as error:
            return Mark(None, "", f"The marking machine failed: {error}")
        return Mark(None, "", "")  # it is for the lecturer to mark

    def _on_each_grid(self, question: SolveQuestion) -> Mark:
        marks: list[Mark] = []
        for grid in map(str, question.grids or ()):
            wants_replay = not any(each.replay for each in marks)
            judge = partial(judged, self.setting.truths[grid], question.strategy, wants_replay)
            marks.append(self._calls(question, [grid, question.strategy, False], 1, judge))
        return on_all_grids(question, marks)

    def _calls(
        self, question: Question, arguments: list[Any], times: int, judge: Callable[[Any], Mark]
    ) -> Mark:
        """`judge` is given the answers of that many calls, in either language."""
        if (java := self.java(question.spellings)) is None:
            return self._in_python(
                question, lambda _, function: judge([function(*arguments) for _ in range(times)])
            )
        self._share_out_time()
        return java.mark(arguments[:2], times, question.limits, judge)

    def _java_if_used(self, spellings: tuple[str, ...]) -> JavaWork | None:
        if not any(self.room.work.rglob("*.java")):
            return None
        self.room.deadline = self.deadline
        if any(path.suffix in (".py", ".ipynb") for path in self.room.work.rglob("*")):
            with start_python(self.room, JavaWork.BUILDING, with_problems=False) as program:
                if TheirPython(program).ask("find", list(spellings))[1]:
                    return None
        return JavaWork(self.room, spellings)

    def _share_out_time(self) -> None:
        now = time.monotonic()
        self.room.deadline = now + (self.deadline - now) / self.runs_left
        self.runs_left -= 1

    def _python_for(self, question: Question) -> TheirPython:
        needs = question.limits, isinstance(question, SearchQuestion | CheckQuestion)
        side = self.python.successor() if self.python and needs == self.needs else None
        if side is None:
            self.running.close()
            self.python = None
            side = TheirPython(self.running.enter_context(start_python(self.room, *needs)))
        self.python, self.needs = side, needs
        return side

    def _in_python(self, question: Question, test: Test) -> Mark:
        self._share_out_time()
        start_turn(None, 60 + PATIENCE * question.time_limit)
        try:
            with closing(side := self._python_for(question)):
                mark = self._trial(side, question, test)
        finally:
            start_turn(None, inf)
        if mark.mistake and side.missing:
            why = (
                f"It imports {side.missing!s:.60}, which is not in the work and not on the marking "
                "machine. Install it, add it to starter_files, or give a mark in overrides.csv."
            )
            return Mark(None, "", why, file=mark.file)
        return mark

    def _trial(self, side: TheirPython, question: Question, test: Test) -> Mark:
        notes: list[str] = []
        file, others = "", []
        try:
            file, _, others = side.ask("find", list(question.spellings))
            answer = side.load(self.asked_for, notes)
            mark = test(side, answer)
            side.program.check()
        except NoAnswer as lack:
            mark = _zero(lack.reason, str(lack), side.last_calls())
        except OtherSideError as error:
            words = f"It raised {type(error).__name__}: {error}".removesuffix(": ")
            mark = _zero("raises", words, error.calls)
        lines = [mark.message, *(notes[:MOST_NOTES] if mark.mistake else [])]
        if others:
            lines.append(f"The one in {file} was marked, not the one in {' or '.join(others[:5])}.")
        return mark._replace(message="\n".join(lines), file=file)


def _zero(mistake: str, words: str, calls: list[Call]) -> Mark:
    line = (str(calls[-1][0]), int(calls[-1][1])) if calls else None
    return Mark(0, mistake, words + their_lines(calls), faulty_line=line)


def _diagnosed(question: SearchQuestion, side: TheirPython, search: Any) -> Mark:
    mark, place = diagnosed(question, search)
    return mark._replace(faulty_line=place and (side.reader.file_of(place[0]), place[1]))
