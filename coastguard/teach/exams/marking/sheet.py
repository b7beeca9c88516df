"""The sheet with a row for each student: the keys, the empty one, and the one that is filled in."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile

import pandas as pd

from ...._status import with_progress
from ...._words import plural
from ....worlds.game_tree import TreeGame
from ...answers.header import HEADER_WITHIN, text_of
from ...answers.submissions import OTHER_SHEETS, WORKBOOKS, _sheets
from ...grading.keeping.folder import digest
from ...grading.keeping.sheets import Cells, Sheet, as_csv, the_one
from ..question import Question
from ..setting import UNSEEN
from .cells import UNKNOWN, shown
from .estimates import HeuristicScheme
from .games import GameScheme
from .scheme import Answer, Scheme
from .searches import SearchScheme

if TYPE_CHECKING:
    from ..exam import Exam

STUDENT, SEED, CHECK = "Student", "Seed", "Check"
IN_PLAIN_LETTERS = {"α": "alpha", "β": "beta", "h ≤ h*?": "h <= h*?"}
LONGEST_CELL, MOST_STEPS = 5000, 200


def schemes_for(paper: list[Question]) -> list[Scheme]:
    def scheme(question: Question) -> Scheme:
        if isinstance(question.problem, TreeGame):
            return GameScheme(question)
        return SearchScheme(question) if question.algorithm else HeuristicScheme(question)

    return list(map(scheme, paper))


def keys_csv(exam: Exam) -> bytes:
    """A row for each student. The seed has a word before it, or a spreadsheet would round it."""
    papers = exam._set
    rows = [[STUDENT, SEED, CHECK, *_headings(papers)]]
    for name in with_progress(list(papers), "keys"):
        rows.append([name, f"seed {exam.seed}", _check(papers[name])])
        for scheme in schemes_for(papers[name]):
            for place, kind in enumerate(scheme.columns.values()):
                rows[-1].append(kind.between.join(shown(row[place]) for row in scheme.key.rows))
            rows[-1] += map(shown, scheme.key.results)
    return as_csv(rows)


def empty_csv(papers: dict[str, list[Question]]) -> bytes:
    headings = _headings(papers)
    rows = ([name, _check(paper), *[""] * len(headings)] for name, paper in papers.items())
    return as_csv([[STUDENT, CHECK, *headings], *rows])


def read_answers(
    given: Path | pd.DataFrame, papers: dict[str, list[Question]]
) -> dict[str, list[Answer]]:
    """Those of each student who has any."""
    headings, places, answers = _headings(papers), dict[str, str](), {}
    for place, cells in with_progress(list(_rows(given, headings)), "rows"):
        name = _student(place, cells.get(STUDENT, ""), papers)
        if name in places:
            raise ValueError(f"{place}: {name!r} is also in {places[name]}; keep one of the two")
        places[name] = place
        if cells.get(CHECK) and not the_one(cells[CHECK], [_check(papers[name])]):
            raise ValueError(
                f"{place}, column {CHECK!r}: this row is for another paper than {name!r} has here. "
                "Make the exam with the seed, questions and conventions that were printed"
            )
        if any(map(cells.get, headings)):
            schemes = enumerate(schemes_for(papers[name]), 1)
            answers[name] = [_answer(f"{place} ({name})", cells, *each) for each in schemes]
    if not answers:
        raise ValueError("the sheet has no answers in it")
    return answers


def _heading(number: int, name: str) -> str:
    return f"Q{number} {IN_PLAIN_LETTERS.get(name, name)}"


def _headings(papers: dict[str, list[Question]]) -> list[str]:
    schemes = enumerate(schemes_for(next(iter(papers.values()))), 1)
    return [_heading(n, name) for n, each in schemes for name in each.columns | each.results]


def _check(paper: list[Question]) -> str:
    """It stands for what is printed on the paper, so it tells nothing more than that."""
    printed = [(list(each.facts), each.conventions, list(each.key.columns)) for each in paper]
    return f"paper {digest(repr(printed).encode())[:8]}"


def _student(place: str, typed: str, papers: dict[str, list[Question]]) -> str:
    typed = UNSEEN.sub("", typed)
    number = re.sub(r"(?i)^student\s*(?=\d)|(?<=\d)\.0$", "", typed)
    if name := the_one(typed, papers) or the_one(number, papers):
        return name
    raise ValueError(f"{place}, column {STUDENT!r}: the exam has no student {typed!r:.100}")


def _answer(place: str, cells: Cells, number: int, scheme: Scheme) -> Answer:
    def error(name: str, why: object) -> ValueError:
        return ValueError(
            f"{place}, column {_heading(number, name)!r}: {why}. "
            f"Type {UNKNOWN} for anything that the student left out, or that can't be an answer"
        )

    read: dict[str, Any] = {}
    for name, kind in (scheme.columns | scheme.results).items():
        if len(text := cells.get(_heading(number, name), "")) > LONGEST_CELL:
            raise error(name, f"a cell has at most {LONGEST_CELL:,} letters")
        try:
            if text := UNSEEN.sub("", text):
                read[name] = kind.column(text) if name in scheme.columns else kind.one(text)
        except ValueError as why:
            raise error(name, why) from None
    filled = {name: read[name] for name in scheme.columns if name in read}
    size = len(scheme.row_names or next(iter(filled.values()))) if filled else 0
    for name, column in filled.items():
        if not 1 <= len(column) <= MOST_STEPS:
            raise error(name, f"a table has 1 to {MOST_STEPS} rows")
        if len(column) != size:
            counts = f"it has {plural(len(column), 'row')}, and the table has {size}"
            raise error(name, f"{counts}; put {scheme.columns[name].between.strip()} between rows")
    columns = (filled.get(name, [UNKNOWN] * size) for name in scheme.columns)
    return Answer(list(zip(*columns, strict=True)), tuple(map(read.get, scheme.results)))


def _rows(given: Path | pd.DataFrame, headings: list[str]) -> Iterator[tuple[str, Cells]]:
    """Each row that holds something, after words that say where it is."""
    known = [STUDENT, SEED, CHECK, *headings]
    if isinstance(given, pd.DataFrame):
        frame = given.reset_index() if given.index.name == STUDENT else given
        body = {label: list(map(text_of, row)) for label, *row in frame.itertuples(name=None)}
        yield from _under(list(map(str, frame.columns)), body, "the table", known)
    elif given.suffix.lower() in OTHER_SHEETS:
        raise ValueError(f"can't read {given.name}; save it as .xlsx or .csv")
    elif given.suffix.lower() in WORKBOOKS:
        yield from _in_workbook(given, known)
    else:
        sheet = Sheet(given, known)
        body = {number: list(cells.values()) for number, cells in sheet.rows.items()}
        yield from _under(sheet.headings, body, given.name, known)


def _in_workbook(path: Path, known: list[str]) -> Iterator[tuple[str, Cells]]:
    """Every sheet with a header is read, since a class may have one for each group."""
    try:
        sheets = dict(_sheets(path))
    except (BadZipFile, KeyError, SyntaxError):  # the last is from broken XML
        raise ValueError(f"{path.name} is damaged, locked or no workbook; save it again") from None
    has_header = False
    for title, rows in sheets.items():
        for top, header in list(rows.items())[:HEADER_WITHIN]:
            if any(the_one(cell, known[3:]) for cell in header):
                body = {n: row for n, row in rows.items() if n > top and row != header}
                yield from _under(header, body, f"{path.name}, sheet {title!r}", known)
                has_header = True
                break
    if not has_header:
        raise ValueError(f"{path.name} needs a header with the columns {', '.join(known[3:]):.200}")


def _under(
    header: list[str], body: dict[Any, list[str]], source: str, known: list[str]
) -> Iterator[tuple[str, Cells]]:
    header = [the_one(cell, known) or cell for cell in header]
    for heading in [STUDENT, *known[3:]]:
        if (count := header.count(heading)) != 1:
            raise ValueError(f"{source} needs one column called {heading!r}, and has {count}")
    for heading in header:
        if heading not in known and re.match(r"(?i)q\d", heading):
            raise ValueError(f"{source}: the exam marks no {heading!r:.40}; rename that column")
    for number, row in body.items():
        cells = {name: cell for name, cell in zip(header, row, strict=False) if name in known}
        if any(cells.values()):
            yield f"{source}, row {number}", cells
