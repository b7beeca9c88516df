"""A page of feedback for each student. For the lecturer, their code and a summary."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..._words import plural
from ...player.drawing import replay
from .assignments import Assignment
from .keeping.overrides import COMMENT, STUDENT, TOTAL, is_note
from .keeping.record import Student
from .keeping.sheets import Cells
from .questions import ManualQuestion, Question
from .results import Result, commonest_mistakes, most_points, still_to_fill_in
from .review.alike import alike
from .review.listing import listing

MOST_PAIRS = 100
# Why the marking failed may quote the lecturer's checks, so a student is not told.
NOT_MARKED = "This could not be marked yet. That says nothing about your work."


def feedback_page(result: Result, assignment: Assignment) -> bytes:
    name = result.student.name
    parts = [f"<h1>{escape(name)}</h1>", _total(result, assignment)]
    if COMMENT in result.given:
        parts.append(_words(f"From your lecturer: {result.given[COMMENT]}", "plain"))
    parts += map(_words, result.work_notes())
    parts += [_section(question, result) for question in assignment.questions]
    return _page(f"{name}: {assignment.title}", parts)


def _total(result: Result, assignment: Assignment) -> str:
    if result.total is None:
        return f"<p>{escape(assignment.title)}: there is no total yet.</p>"
    words = [f"<b>{result.total:g} of {most_points(result.questions):g} points</b>."]
    if TOTAL in result.given:
        words.append("Your lecturer set this total.")
    if result.penalty:
        words.append(f"That is {result.earned:g}, less a penalty of {result.penalty:g}.")
    if result.to_fill_in:
        words.append(
            f"It leaves out what is still to mark: {escape(', '.join(result.to_fill_in))}."
        )
    return f"<p>{escape(assignment.title)}: {' '.join(words)}</p>"


def _section(question: Question, result: Result) -> str:
    name, points = escape(question.name), result.points[question.name]
    is_manual, mark = isinstance(question, ManualQuestion), result.student.marks.get(question.name)
    if points is None:
        why = "Your lecturer marks this part." if is_manual else NOT_MARKED
        return f"<h2>{name}: no mark, of {question.points:g}</h2>{_words(why, 'plain')}"
    score, note = f"{name}: {points:g} of {question.points:g}", "Your lecturer gave this mark."
    if is_manual or mark is None:
        return f"<h2>{score}</h2>{_words(note, 'plain')}"
    sign, kind = ("✗ ", "words") if mark.mistake else ("✓ ", "words right")
    file = f" <small>{escape(mark.file)}</small>" if mark.file else ""
    mistake = f"<b>Mistake: {escape(mark.mistake)}.</b>\n" if mark.mistake else ""
    found = f'<p class="{kind}">{mistake}{escape(mark.message)}</p>{mark.replay}'
    if question.name in result.given:
        sign, found = "", _words(f"{note} The tests found what follows.", "plain") + found
    return f"<h2>{sign}{score}{file}</h2>{found}"


def review_page(result: Result, assignment: Assignment) -> bytes:
    student = result.student
    links = f'<a href="../summary.html">Summary</a> · {_link(f"../{student.feedback}", "Feedback")}'
    parts = [f"<h1>{escape(student.name)}</h1><p>{links}</p>", *map(_words, _to_look_at(result))]
    return _page(f"The code of {student.name}: {assignment.title}", [*parts, listing(student)])


def summary_page(
    results: list[Result], table: list[Cells], assignment: Assignment, chart: str, notes: list[str]
) -> bytes:
    questions = assignment.questions
    parts = [
        f"<h1>{escape(assignment.title)}</h1>",
        f"<p>{plural(len(results), 'student')}, and {most_points(questions):g} points.</p>",
        *map(_words, still_to_fill_in(results)),
        f'<img alt="A chart of the marks" src="data:image/png;base64,{chart}">',
        "<h2>The commonest mistakes</h2>",
    ]
    mistakes = [
        [escape(mistake), escape(", ".join(names)), _folded(who)]
        for mistake, names, who in commonest_mistakes(results, questions)
    ]
    parts.append(_table(["Mistake", "In", "Made by"], mistakes) if mistakes else "<p>None.</p>")
    items = [f"<li>{escape(note)}" for note in notes]
    items += [f"<li>{_code(r.student)}: {escape(n)}" for r in results for n in _to_look_at(r)]
    if items:
        parts.append(f"<h2>To look at yourself</h2><ul>{''.join(items)}</ul>")
    parts += [*_pairs(results, assignment), "<h2>Marks</h2>", _marks(results, table)]
    if past := [f"<li>{_code(r.student)}: {escape(n)}" for r in results for n in r.student.history]:
        parts.append(f"<h2>Earlier marks</h2><ul>{''.join(past)}</ul>")
    return _page(f"Summary: {assignment.title}", parts)


def _to_look_at(result: Result) -> list[str]:
    return [*result.warnings(), *result.flags()]


def _pairs(results: list[Result], assignment: Assignment) -> list[str]:
    students = {each.student.name: each.student for each in results}
    pairs = alike({name: each.work.files for name, each in students.items()}, assignment.starter)
    rows = [
        [_code(students[pair.one]), _code(students[pair.other]), f"{pair.share:.0%}"]
        for pair in pairs[:MOST_PAIRS]
    ]
    parts = [
        "<h2>Code that is alike</h2><p>In each pair, most of the shorter work is also in the "
        "other, but for names and layout. This is no verdict: both may follow a book.</p>",
        _table(["One", "The other", "In common"], rows),
        f"<p>These are {len(rows)} of {len(pairs):,} pairs.</p>" if pairs[MOST_PAIRS:] else "",
    ]
    return parts if pairs else []


def _marks(results: list[Result], table: list[Cells]) -> str:
    shown = [h for h in table[0] if h not in (STUDENT, COMMENT) and not is_note(h)]
    rows = []
    for result, cells in zip(results, table, strict=True):
        student = result.student
        name = escape(student.name) if result.is_absent else _link(student.feedback, student.name)
        code = _code(student, "code") if student.hand_in else "no work"
        rows.append([name, code, *(escape(cells[heading]) for heading in shown)])
    return _table(["Feedback for", "Work", *map(escape, shown)], rows)


def _words(text: str, kind: str = "") -> str:
    return f'<p class="words {kind}">{escape(text)}</p>'


def _link(path: str, words: str, anchor: str = "") -> str:
    return f'<a href="{quote(path)}{anchor}">{escape(words)}</a>'


def _code(student: Student, words: str = "") -> str:
    if not student.hand_in:
        return escape(student.name)
    return _link(student.review, words or student.name, "#fault")


def _folded(students: list[Student]) -> str:
    names = ", ".join(map(_code, students))
    return f"<details><summary>{plural(len(students), 'student')}</summary>{names}</details>"


def _table(headings: list[str], rows: Iterable[Sequence[Any]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="table" tabindex="0"><table><tr>{head}</tr>{body}</table></div>'


def _page(title: str, parts: list[str]) -> bytes:
    style = Path(__file__).with_name("pages.css").read_text(encoding="utf-8")
    return replay.page(title, "\n".join(["<main>", *parts, "</main>"]), style)
