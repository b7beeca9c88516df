"""An exam with a different paper for each student."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

import pandas as pd

from ..._status import with_progress
from ..._words import plural
from .conventions import Conventions
from .papers import as_html, as_moodle, saving
from .papers.layout import NAME_LINE, Sheet, answers, statement, to_fill_in
from .question import Question
from .setting import Setting, Student, one_line, student_from


class Exam:
    """Papers and keys for `students`. A notebook shows the first paper."""

    def __init__(self, setting: Setting, title: str) -> None:
        self._setting, self._title = setting, title
        self.students, self.seed = list(setting.students), setting.seed
        self._points = [10.0] * len(setting.kinds)
        self._conventions = setting.conventions

    @property
    def _set(self) -> dict[str, list[Question]]:
        return {str(each): self._setting.paper(each) for each in self.students}

    def keys(self, student: Student) -> list[pd.DataFrame]:
        """The filled-in table for each of `student`'s questions.

        Its `attrs` hold the answers that go below it, such as the plan.
        """
        keys = []
        for question in self._setting.paper(student):
            keys.append(question.key.copy())
            keys[-1].attrs = deepcopy(question.results)
        return keys

    def problems(self, student: Student) -> list[Any]:
        """The `GraphProblem` or `TreeGame` of each of `student`'s questions."""
        return [question.problem for question in self._setting.paper(student)]

    def save(self, path: str | Path, student: Student | None = None) -> None:
        """Write every paper, or one. Only the .xml holds answers.

        path: it ends in .pdf, .tex or .html; or in .xml, for Moodle.
        student: whose paper to write, or None for all.
        """
        path = saving.checked(path, ".xml")
        if path.suffix.lower() == ".xml":
            papers = ((_called(each), self._setting.paper(each)) for each in self._chosen(student))
            path.write_bytes(as_moodle.quiz(self._title, papers))
        else:
            saving.save(path, self._title, self._sheets(student, are_keys=False))

    def save_keys(self, path: str | Path, student: Student | None = None) -> None:
        """Write every answer key, or one.

        path: it ends in .pdf, .tex or .html.
        student: whose key to write, or None for all.
        """
        path = saving.checked(path, ".csv")
        if path.suffix.lower() == ".csv":
            from . import marking

            path.write_bytes(marking.keys_csv(self))
        else:
            saving.save(path, self._title, self._sheets(student, are_keys=True))

    def mark(self, *args: Any, **options: Any) -> Any:
        """Mark the students' typed answers."""
        from . import marking

        return marking.mark_answers(self, *args, **options)

    def _chosen(self, student: Student | None) -> Iterator[Student]:
        chosen = self._setting.students if student is None else [student_from(student)]
        return with_progress(chosen, "papers")

    def _sheets(self, student: Student | None, are_keys: bool) -> Iterator[Sheet]:
        for each in self._chosen(student):
            header, questions = f"{self._title} · {_called(each)}", self._setting.paper(each)
            if isinstance(each, str):  # a number finds the key even if the name can't be printed
                header += f" · Paper {self._setting.students.index(each) + 1}"
            if are_keys:
                header += " · Answer key"
            elif not isinstance(each, str):
                header += f" · {NAME_LINE}"
            for number, question in enumerate(questions, 1):
                title = f"Question {number} of {len(questions)}: {question.title}"
                below = answers(question) if are_keys else to_fill_in(question)
                yield Sheet(header, title, [*statement(question), *below])

    def __repr__(self) -> str:
        questions = plural(len(self._setting.kinds), "question")
        return f"<Exam: {questions} for {plural(len(self.students), 'student')}>"

    def _repr_html_(self) -> str:
        sheets = self._sheets(self._setting.students[0], are_keys=False)
        return as_html.STYLE + "".join(map(as_html.sheet, sheets))


def _called(student: Student) -> str:
    return student if isinstance(student, str) else f"Student {student}"


def exam(
    questions: Iterable[str],
    students: int | Iterable[Student],
    seed: int = 0,
    *,
    title: str = "Exam",
    ties: str | None = None,
    graph: bool = True,
    goal_test: str | None = None,
) -> Exam:
    """A different paper for each student, all of about the same length, with answer keys.

    questions: a list of "BF", "DF", "ID", "UC", "GR", "AS", "AS reopening", "minimax",
        "alpha-beta" and "heuristic". One such as "UC tree" is a tree search.
    students: a list of names or numbers; or a count, for students numbered from 1.
    seed: a whole number. Keep it secret: with a student's name, it gives their key.
    title: what heads each page.
    ties: a rule such as "alphabetical" or "fifo", or None for each search's own.
    graph: False to make every search a tree search, which remembers no states.
    goal_test: test a node when it is "taken" or when it is "added"; None for each search's own way.

    >>> final = exam(["AS", "alpha-beta"], ["Ada", "Alan"], seed=2718)
    >>> list(final.keys("Ada")[0].columns)[:5]
    ['Step', 'Node taken', 'g', 'h', 'f']
    """
    setting = Setting(questions, students, seed, Conventions(ties, graph, goal_test))
    return Exam(setting, one_line("title", title))
