"""The marks as points, with the lecturer's overrides, and as a table."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from .archives import CODE
from .keeping.overrides import COMMENT, LATE, OVERRIDES, PENALTY, STUDENT, TOTAL, is_note
from .keeping.record import Student
from .keeping.sheets import Cells, as_number
from .questions import ManualQuestion, Question

MOST_NAMED = 5  # files or students, in a sentence


def some(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def most_points(questions: list[Question]) -> float:
    return round(sum(question.points for question in questions), 2)


@dataclass
class Result:
    student: Student
    questions: list[Question]
    given: Cells  # their row of overrides.csv
    given_earlier: bool = False  # that row was filled in before this hand-in came

    @property
    def is_absent(self) -> bool:
        """They are only on the roster, so they have no record and no pages."""
        return not self.student.stem

    @cached_property
    def points(self) -> dict[str, float | None]:
        return {question.name: self._points(question) for question in self.questions}

    def _points(self, question: Question) -> float | None:
        if question.name in self.given:
            return as_number(self.given[question.name])
        mark = self.student.marks.get(question.name)
        if mark is None or mark.share is None:
            return None
        return round(float(question.points * mark.share), 2)

    @cached_property
    def _empty(self) -> list[Question]:
        empty = [each for each in self.questions if self.points[each.name] is None]
        return [] if TOTAL in self.given else empty

    @property
    def unmarked(self) -> list[str]:
        return [each.name for each in self._empty if not isinstance(each, ManualQuestion)]

    @property
    def to_fill_in(self) -> list[str]:
        return [each.name for each in self._empty if isinstance(each, ManualQuestion)]

    @property
    def earned(self) -> float:
        return round(sum(filter(None, self.points.values())), 2)

    @property
    def penalty(self) -> float | None:
        typed = self.given.get(PENALTY, "")
        number = as_number(typed.removesuffix("%").strip())
        return round(self.earned * number / 100, 2) if number and typed.endswith("%") else number

    @property
    def total(self) -> float | None:
        if TOTAL in self.given:
            return as_number(self.given[TOTAL])
        return None if self.unmarked else max(0, round(self.earned - (self.penalty or 0), 2))

    @property
    def final(self) -> float | None:
        """For a gradebook, which must not get a total that is still to grow."""
        return None if self.to_fill_in else self.total

    def row(self) -> dict[str, Any]:
        notes = {h: cell for h, cell in self.given.items() if is_note(h) and h not in self.points}
        late = "LATE" if self.student.work.late else None
        numbers = {**self.points, PENALTY: self.penalty, TOTAL: self.total}
        words = {LATE: late, COMMENT: self.given.get(COMMENT), **notes}
        return {STUDENT: self.student.name, **numbers, **words}

    def work_notes(self) -> list[str]:
        """On what may not have been seen. The student is told these too."""
        work, notes = self.student.work, self.student.work.notes[:MOST_NAMED]
        if self.student.hand_in and not notes and not any(n.endswith(CODE) for n in work.files):
            names = some([*work.files, *work.others])
            return [f"No code was handed in, only {names}." if names else "Nothing was handed in."]
        return notes

    def warnings(self) -> list[str]:
        """For the lecturer alone: why the row may be wrong."""
        causes: dict[str, list[str]] = defaultdict(list)
        for name, why in self.student.failures.items():
            causes[why].append(name)
        notes = [f"Not marked in {', '.join(names)}. {why}" for why, names in causes.items()]
        if not (self.student.hand_in or self.is_absent):
            notes.append("We don't have this work, so it was not marked again. Give it once more.")
        if self.given_earlier:
            notes.append(
                f"The row in {OVERRIDES} was filled in before this hand-in came, and still counts. "
                "Check it, and change a cell or add a note."
            )
        limits = {q.name: q.points for q in self.questions} | {TOTAL: most_points(self.questions)}
        for name, most in limits.items():
            if (as_number(self.given.get(name, "")) or 0) > most:
                notes.append(f"You gave {self.given[name]} for {name}, which is out of {most:g}.")
        return [*notes, *self.work_notes()]

    def flags(self) -> list[str]:
        return list(dict.fromkeys(f for mark in self.student.marks.values() for f in mark.flags))


def marks_table(results: list[Result], questions: list[Question]) -> pd.DataFrame:
    """A column such as `late` is there only if someone has something in it."""
    table, names = pd.DataFrame([each.row() for each in results]), [q.name for q in questions]
    numbers = [*names, PENALTY, TOTAL]
    table[numbers] = table[numbers].astype(float).convert_dtypes()
    return table[[h for h in table if h in (*names, TOTAL) or table[h].notna().any()]]


def as_cells(table: pd.DataFrame) -> list[Cells]:
    rows = table.to_dict("records")
    return [{str(h): _as_text(value) for h, value in row.items()} for row in rows]


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else "" if pd.isna(value) else f"{value:.12g}"


def still_to_fill_in(results: list[Result]) -> list[str]:
    waiting = [each.to_fill_in for each in results if each.to_fill_in and not each.is_absent]
    names = ", ".join(dict.fromkeys(name for each in waiting for name in each))
    sentence = (
        f"For {len(waiting):,} of the students, the total leaves out marks that are yours to give: "
        f"{names}. Fill them in, in {OVERRIDES}, and run this again."
    )
    return [sentence] if waiting else []


def commonest_mistakes(
    results: list[Result], questions: list[Question]
) -> list[tuple[str, list[str], list[Student]]]:
    """Each mistake, the questions in which it was made, and by whom."""
    where: dict[str, set[str]] = defaultdict(set)
    who: dict[str, dict[str, Student]] = defaultdict(dict)  # a dict, to count each student once
    for student in (each.student for each in results):
        for question in questions:
            if (mark := student.marks.get(question.name)) and mark.mistake:
                where[mark.mistake].add(question.name)
                who[mark.mistake][student.name] = student
    return [
        (mistake, [q.name for q in questions if q.name in where[mistake]], [*who[mistake].values()])
        for mistake in sorted(who, key=lambda mistake: -len(who[mistake]))
    ]
