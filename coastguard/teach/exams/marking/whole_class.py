"""Marks every student, and writes the marks and the pages."""

from __future__ import annotations

from math import floor, nan
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from ...._files import as_path
from ...._status import with_progress
from ...grading.keeping.folder import OutFolder, digest, opened
from ...grading.keeping.record import plain_stem
from ...grading.keeping.sheets import as_csv
from . import pages
from .scheme import Answer, Marked
from .sheet import STUDENT, empty_csv, read_answers, schemes_for

if TYPE_CHECKING:
    from ..exam import Exam

MARKS = "marks.csv"


def mark_answers(
    exam: Exam, answers: str | Path | pd.DataFrame, out: str | Path | None, empty: bool
) -> pd.DataFrame:
    """See `Exam.mark`."""
    papers = exam._set
    if empty:
        _write_new(as_path(answers), empty_csv(papers))
        return _table(exam, {})
    if not isinstance(answers, pd.DataFrame) and not (answers := as_path(answers)).exists():
        raise FileNotFoundError(f"there is no {answers}; empty=True writes a sheet to fill in")
    typed = read_answers(answers, papers)
    marked = {
        name: [s.mark(a) for s, a in zip(schemes_for(papers[name]), typed[name], strict=True)]
        for name in with_progress(list(typed), "papers")
    }
    table = _table(exam, marked)
    if out is not None:
        with opened(as_path(out)) as folder:
            _write(folder, exam, table, typed, marked)
    return table


def _write_new(path: Path, data: bytes) -> None:
    if path.suffix.lower() != ".csv":
        raise ValueError(f"the empty sheet's name must end in .csv, unlike {path.name!r}")
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        if path.read_bytes() != data:
            raise FileExistsError(f"{path} is there already; choose another name") from None


def _points(exam: Exam, marked: list[Marked]) -> list[float]:
    """To two places, but never rounded up to full marks."""
    return [
        most if each.share == 1 else min(round(each.share * most, 2), floor(most * 100 - 0.5) / 100)
        for each, most in zip(marked, exam._points, strict=True)
    ]


def _table(exam: Exam, marked: dict[str, list[Marked]]) -> pd.DataFrame:
    questions = [f"Q{number}" for number, _ in enumerate(exam._points, 1)]
    rows: list[list[Any]] = []
    for name in map(str, exam.students):
        if name in marked:
            points = _points(exam, marked[name])
            rows.append([round(sum(points), 2), *points, *(each.remark for each in marked[name])])
        else:
            rows.append([nan, *[nan] * len(questions), *["No answers are typed."] * len(questions)])
    columns = ["Total", *questions, *(f"{each} remark" for each in questions)]
    return pd.DataFrame(rows, pd.Index(exam.students, name=STUDENT), columns)


def _write(
    folder: OutFolder,
    exam: Exam,
    table: pd.DataFrame,
    typed: dict[str, list[Answer]],
    marked: dict[str, list[Marked]],
) -> None:
    title = f"{exam._title} ({digest(str(exam.seed).encode())[:8]})"
    if not folder.is_new and folder.index.title != title:
        raise ValueError(f"{folder.path} holds the marks of something else; choose another out")
    papers = exam._set
    # The number keeps apart two names that a file system would take for one.
    files = {
        name: f"pages/{number}_{plain_stem(name)}.html"
        for number, name in enumerate(papers, 1)
        if name in marked
    }
    for file in MARKS, *files.values():
        if not folder.is_ours(file):
            raise FileExistsError(
                f"{folder.path / file} is not as we wrote it. Move it away, or choose another out"
            )
    folder.index.title = title
    for file in set(folder.index.hashes) - {MARKS, *files.values()}:
        folder.remove(file)
    cells = table.astype(object).where(table.notna(), "").itertuples(name=None)
    folder.write({MARKS: as_csv([[STUDENT, *table.columns], *([*map(str, row)] for row in cells)])})
    for name in with_progress(list(files), "pages"):
        points = _points(exam, marked[name])
        marks = [f"{each:g} of {most:g}" for each, most in zip(points, exam._points, strict=True)]
        parts = zip(marks, schemes_for(papers[name]), typed[name], marked[name], strict=True)
        sections = (pages.section(number, *part) for number, part in enumerate(parts, 1))
        total = f"{sum(points):g} of {sum(exam._points):g}"
        called = f"Student {name}" if name.isdecimal() else name
        folder.write({files[name]: pages.page(exam._title, called, total, sections)})
