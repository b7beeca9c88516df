"""A page of feedback for each student, and a summary for the lecturer."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..._words import plural
from ...player.drawing import replay
from .assignments import Assignment
from .marks import Mark
from .questions import Question
from .results import commonest_mistakes, notes_on, points, scores, total
from .whole_class import Marked


def feedback_page(marked: Marked, assignment: Assignment) -> bytes:
    student, questions = marked.work.student, assignment.questions
    parts = [f"<h1>{escape(student)}</h1>"]
    if marked.marks:
        score = f"{total(questions, marked.marks):g} of {_most(questions):g}"
        parts.append(f"<p>{escape(assignment.title)}: <b>{score} points</b></p>")
    parts += [f'<p class="words">{escape(note)}</p>' for note in notes_on(marked)]
    parts += map(_section, questions, marked.marks)
    return _page(f"{student}: {assignment.title}", parts)


def _section(question: Question, mark: Mark) -> str:
    sign, kind = ("✗", "words") if mark.mistake else ("✓", "words right")
    score = f"{points(question, mark):g} of {question.points:g}"
    file = f" <small>{escape(mark.file)}</small>" if mark.file else ""
    mistake = f"<b>Mistake: {escape(mark.mistake)}.</b>\n" if mark.mistake else ""
    return (
        f"<h2>{sign} {escape(question.name)}: {score}{file}</h2>"
        f'<p class="{kind}">{mistake}{escape(mark.message)}</p>{mark.replay}'
    )


def summary_page(everyone: list[Marked], assignment: Assignment, chart: str) -> bytes:
    questions = assignment.questions
    parts = [
        f"<h1>{escape(assignment.title)}</h1>",
        f"<p>{plural(len(everyone), 'student')}, and {_most(questions):g} points.</p>",
        f'<img alt="A chart of the marks" src="data:image/png;base64,{chart}">',
        "<h2>The commonest mistakes</h2>",
    ]
    mistakes = [
        [escape(mistake), escape(", ".join(names)), _folded(who)]
        for mistake, names, who in commonest_mistakes(everyone, questions)
    ]
    parts.append(_table(["Mistake", "In", "Made by"], mistakes) if mistakes else "<p>None.</p>")
    notes = [f"<li>{_link(each)}: {escape(note)}" for each in everyone for note in notes_on(each)]
    if notes:
        parts.append(f"<h2>To look at yourself</h2><ul>{''.join(notes)}</ul>")
    headings = ["Student", *(escape(question.name) for question in questions), "Total"]
    rows = [[_link(each), *_scores(each, questions)] for each in everyone]
    return _page(f"Summary: {assignment.title}", [*parts, "<h2>Marks</h2>", _table(headings, rows)])


def _scores(marked: Marked, questions: list[Question]) -> list[str]:
    return ["" if score is None else f"{score:g}" for score in scores(marked, questions)]


def _most(questions: list[Question]) -> float:
    return sum(question.points for question in questions)


def _link(marked: Marked) -> str:
    return f'<a href="feedback/{quote(marked.stem)}.html">{escape(marked.work.student)}</a>'


def _folded(students: list[Marked]) -> str:
    names = ", ".join(map(_link, students))
    return f"<details><summary>{plural(len(students), 'student')}</summary>{names}</details>"


def _table(headings: list[str], rows: Iterable[Sequence[Any]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="table" tabindex="0"><table><tr>{head}</tr>{body}</table></div>'


def _page(title: str, parts: list[str]) -> bytes:
    style = Path(__file__).with_name("pages.css").read_text(encoding="utf-8")
    return replay.page(title, "\n".join(["<main>", *parts, "</main>"]), style)
