"""Opens a folder whose records have version 1. Those hold marks, but no names and no work."""

import json
import re
from contextlib import suppress
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from ..archives import Work
from ..assignments import Assignment
from ..marks import Mark
from .edits import MARKS
from .folder import OutFolder, write_whole
from .overrides import STUDENT, TOTAL
from .record import Student, new_stem, plain_stem, record
from .sheets import Cells, Sheet, is_same, the_one

BY_ID, SUMMARY = "marks_by_id.csv", "summary.html"
COPY = "version-1"  # in record/earlier


class OldFolder:
    """Its summary shows marks.csv as it was written, and so tells what has been edited since."""

    def __init__(self, out: OutFolder, assignment: Assignment) -> None:
        self.out, self.copy = out, out.earlier / COPY
        self.source = self.copy if self.copy.exists() else out.path  # an upgrade may have stopped
        self.marks = {path.stem: _marks_in(path) for path in self.source.glob("record/*.json")}
        self.title, self.points = assignment.title, {q.name: q.points for q in assignment.questions}
        self.questions = list(self.points)
        self.rows: dict[str, Cells] = {}  # by stem
        if self.exists:
            self._read()

    @property
    def exists(self) -> bool:
        return any(self.marks.values())

    def _read(self) -> None:
        typed = Sheet(self.source / MARKS, [STUDENT, TOTAL])
        names = [cells.get(STUDENT, "") for cells in typed.rows.values()]
        if (summary := self.source / SUMMARY).exists():
            self._read_summary(summary.read_text(encoding="utf-8", errors="replace"))
        if not self.rows and TOTAL in typed.headings:
            self.questions = typed.headings[1 : typed.headings.index(TOTAL)]
        # Marking one late file cut everyone else from the table, but left their records.
        for stem in sorted(self.marks.keys() - self.rows.keys()):
            name = next((each for each in names if plain_stem(each) == stem), stem)
            self.rows[stem] = self._row(name, self._named_marks(stem))
        known = [row[STUDENT] for row in self.rows.values()]
        self.added = [name for name in names if name and not the_one(name, known)]

    def _read_summary(self, text: str) -> None:
        head, _, table = text.rpartition("<h2>Marks</h2>")
        if title := re.search(r"<h1>(.*?)</h1>", head):
            self.title = unescape(title[1])
            self.questions = [unescape(each) for each in re.findall("<th>(.*?)</th>", table)[1:-1]]
            for stem, name, row in re.findall(r'"feedback/(.*?)\.html">(.*?)</a>(.*?)</tr>', table):
                cells = [unescape(name), *re.findall("<td>(.*?)</td>", row)]
                self.rows[unquote(stem)] = dict(zip(self._headings(), cells, strict=False))

    def _headings(self) -> list[str]:
        return [STUDENT, *self.questions, TOTAL]

    def _named_marks(self, stem: str) -> dict[str, Mark]:
        marks = self.marks.get(stem, [])
        fits = len(marks) == len(self.questions)
        return dict(zip(self.questions, marks, strict=True)) if fits else {}

    def _row(self, name: str, marks: dict[str, Mark]) -> Cells:
        row = dict.fromkeys(self._headings(), "") | {STUDENT: name}
        scores = {
            question: round(self.points[question] * (mark.share or 0), 2)
            for question, mark in marks.items()
            if question in self.points
        }
        if scores and len(scores) == len(self.questions):
            scores[TOTAL] = round(sum(scores.values()), 2)
        return row | {heading: f"{score:g}" for heading, score in scores.items()}

    def upgrade(self) -> str:
        self._keep_copy()
        by_id, index = Sheet(self.copy / BY_ID, [STUDENT, "id"]), self.out.index
        numbers = {cells.get(STUDENT): cells.get("id", "") for cells in by_id.rows.values()}
        students: list[Student] = []
        for stem, row in self.rows.items():
            name, marks = row[STUDENT], self._named_marks(stem)
            scores = ", ".join(f"{each} {row[each]}" for each in self._headings()[1:] if row[each])
            history = [f"An earlier coastguard gave {scores}."] if scores else []
            work = Work(name, numbers.get(name, ""))
            students.append(Student(name, stem, work, marks=marks, history=history))
        for name in self.added:
            students.append(Student(name, new_stem(name, students), Work(name)))
        for student in students:
            saved = f"record/{student.stem}.json"
            if _bytes(self.out.path / saved) == _bytes(self.copy / saved):  # not yet upgraded
                record(student, self.out)
        index.table = [*self.rows.values(), *(self._row(name, {}) for name in self.added)]
        index.title, index.questions, index.next_draw = self.title, self.questions, 1
        written = [SUMMARY, *(each.feedback for each in students)]
        for name in [*written, BY_ID] if self._is_as_written(by_id) else written:
            self.out.may_replace(name, _bytes(self.copy / name))
        self.out.save()
        return f"An earlier coastguard made this folder. All that it held is copied to {self.copy}."

    def _is_as_written(self, by_id: Sheet) -> bool:
        written = {row[STUDENT]: row for row in self.rows.values()}
        return all(
            heading == "id" or is_same(cell, written.get(cells[STUDENT], {}).get(heading, ""))
            for cells in by_id.rows.values()
            for heading, cell in cells.items()
        )

    def _keep_copy(self) -> None:
        """We can't tell whether a page was edited, so every one is kept."""
        if self.copy.exists():
            return
        draft = self.copy.with_suffix(".part")
        for pattern in (MARKS, BY_ID, SUMMARY, "feedback/*.html", "record/*.json"):
            for path in self.source.glob(pattern):
                write_whole(draft / path.relative_to(self.source), path.read_bytes())
        draft.rename(self.copy)


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _marks_in(path: Path) -> list[Mark]:
    with suppress(ValueError, LookupError, TypeError):  # it may be only half written
        values = json.loads(path.read_bytes())
        if values["version"] == 1:
            return [Mark(**mark) for mark in values["marks"]]
    return []
