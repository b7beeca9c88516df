"""The marks as points, as a table, and as Gradescope reads them."""

from collections import defaultdict
from typing import Any

import pandas as pd

from .archives import CODE
from .marks import Mark
from .questions import Question
from .whole_class import Marked

MOST_NAMED = 5  # files


def points(question: Question, mark: Mark) -> float:
    return round(float(question.points * mark.share), 2)


def total(questions: list[Question], marks: list[Mark]) -> float:
    return round(sum(map(points, questions, marks)), 2)


def scores(marked: Marked, questions: list[Question]) -> list[float | None]:
    """The points for each question, and the total. A student whom we could not mark has none."""
    if marked.failure:
        return [None] * (len(questions) + 1)
    return [*map(points, questions, marked.marks), total(questions, marked.marks)]


def marks_table(everyone: list[Marked], questions: list[Question]) -> pd.DataFrame:
    rows = [scores(each, questions) for each in everyone]
    table = pd.DataFrame(rows, columns=[*(each.name for each in questions), "total"], dtype=float)
    table = table.convert_dtypes()
    table.insert(0, "student", [each.work.student for each in everyone])
    return table


def notes_on(marked: Marked) -> list[str]:
    """What a person should look at, since the work may not have been seen."""
    work, notes = marked.work, marked.work.notes[:MOST_NAMED]
    if marked.failure:
        return [f"Not marked, because the marking failed. {marked.failure}", *notes]
    if not notes and not any(name.endswith(CODE) for name in work.files):
        names = ", ".join([*work.files, *work.others][:MOST_NAMED])
        return [f"No code was handed in, only {names}." if names else "Nothing was handed in."]
    return notes


def commonest_mistakes(
    everyone: list[Marked], questions: list[Question]
) -> list[tuple[str, list[str], list[Marked]]]:
    """Each mistake, the questions in which it was made, and by whom."""
    where: dict[str, set[str]] = defaultdict(set)
    who: dict[str, dict[str, Marked]] = defaultdict(dict)  # a dict, to count each student once
    for marked in everyone:
        for question, mark in zip(questions, marked.marks, strict=False):
            if mark.mistake:
                where[mark.mistake].add(question.name)
                who[mark.mistake][marked.stem] = marked
    return [
        (mistake, [q.name for q in questions if q.name in where[mistake]], [*who[mistake].values()])
        for mistake in sorted(who, key=lambda mistake: -len(who[mistake]))
    ]


def for_gradescope(marked: Marked, questions: list[Question]) -> dict[str, Any]:
    tests = [
        {
            "name": question.name,
            "score": points(question, mark),
            "max_score": float(question.points),
            "status": "failed" if mark.mistake else "passed",
            "output": f"Mistake: {mark.mistake}.\n{mark.message}" if mark.mistake else mark.message,
        }
        for question, mark in zip(questions, marked.marks, strict=True)
    ]
    return {
        "score": total(questions, marked.marks),
        "output": "\n".join(notes_on(marked)),
        "output_format": "text",  # a student's words must not be taken for HTML
        "test_output_format": "text",
        "tests": tests,
    }
