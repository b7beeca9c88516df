"""Puts the marks and the lecturer's overrides together, and writes all that comes out."""

import json
from collections.abc import Collection, Iterable
from dataclasses import replace

from ...comparing.contests.report import ContestReport
from .archives import Work
from .gradescope import results_json
from .keeping.edits import MARKS, take_over
from .keeping.folder import digest, write_whole
from .keeping.overrides import OVERRIDES, STUDENT, Overrides
from .keeping.record import Student
from .keeping.sheets import as_csv
from .keeping.version_1 import BY_ID, SUMMARY
from .marks import Mark
from .pages import feedback_page, review_page, summary_page
from .results import Result, as_cells, marks_table, most_points, some, still_to_fill_in
from .review.chart import marks_chart
from .rosters import Filled, Roster
from .whole_class import WholeClass

RESULTS = "results.json"
MOST_WARNINGS = 8


class MarksReport(ContestReport):
    """`unmarked` counts the students with a question that failed to be marked."""

    unmarked = 0

    def _first_remarks(self) -> list[str]:
        return self._remarks


class Outcome:
    def __init__(self, whole: WholeClass, roster: Roster | None, alone: str | None) -> None:
        """`alone` names the student whose results go to Gradescope."""
        self.whole, self.roster, self.alone = whole, roster, alone
        self.out, self.assignment = whole.out, whole.assignment
        self.questions = whole.assignment.questions
        self.remarks: list[str] = []
        self.names = [RESULTS] if alone else []  # of the files that only some runs write
        if filled := self._filled((each, None) for each in whole.students.values()):
            self.out.index.absent = _told_apart(filled.absent, whole.students)
            self.names.append(filled.name)
        self.absent = [name for name in self.out.index.absent if name not in whole.students]

    def check(self) -> None:
        """Before the long work, refuse what would stop us from writing afterwards."""
        students, to_mark = self.whole.students.values(), self.whole.to_mark()
        names = [SUMMARY, *self.names, *(n for s in students for n in (s.feedback, s.review))]
        self.out.require_ours(name for name in names if name not in self.out.index.hashes)
        self.out.require_ours(name for s in to_mark for name in (s.feedback, s.review))
        self._note_the_work(self._overrides()[0])
        self.out.save()

    def _overrides(self) -> tuple[Overrides, bytes, list[str]]:
        names = [question.name for question in self.questions]
        overrides = Overrides(self.out.path, names, [*self.whole.students, *self.absent])
        return overrides, *take_over(self.out, overrides)

    def _note_the_work(self, overrides: Overrides) -> None:
        """What was typed before this run was meant for the work that was here before it."""
        index, seen = self.out.index, self.whole.students | self.whole.before
        noted, index.overridden = index.overridden, {}
        was_absent = {row[STUDENT] for row in index.table} - self.whole.before.keys()
        for name in filter(overrides.of, overrides.rows):
            row = digest(json.dumps(overrides.of(name), sort_keys=True).encode())
            hand_in = seen[name].hand_in if name in seen and name not in was_absent else ""
            is_as_before = name in noted and noted[name][0] == row
            index.overridden[name] = noted[name] if is_as_before else [row, hand_in]
        if gone := [name for name in noted if name not in index.overridden]:
            where = "Its earlier copies are in record/earlier."
            self.remarks.append(f"{OVERRIDES} no longer has anything for {some(gone)}. {where}")

    def _results(self) -> list[Result]:
        """The files are read again, since they may have been edited while we marked."""
        overrides, edited, taken = self._overrides()
        self._note_the_work(overrides)
        if self.out.index.overridden:  # in case the file is lost, or saved over
            self.out.keep_copy(OVERRIDES, overrides.sheet.as_bytes())
        if overrides.has_more:
            write_whole(overrides.sheet.path, overrides.sheet.as_bytes())
        if edited:
            self.out.keep_copy(MARKS, edited)
            self.out.may_replace(MARKS, edited)
        if taken:
            self.remarks.append(f"Your edits in {MARKS} are now in {OVERRIDES}: {some(taken)}.")
        students = [*self.whole.students.values(), *(Student(n, "", Work(n)) for n in self.absent)]
        made_for = {name: hand_in for name, (_, hand_in) in self.out.index.overridden.items()}
        return [
            Result(
                s,
                self.questions,
                overrides.of(s.name),
                made_for.get(s.name, s.hand_in) != s.hand_in,
            )
            for s in students
        ]

    def write(self, first_remarks: list[str]) -> MarksReport:
        results, index = self._results(), self.out.index
        table = marks_table(results, self.questions)
        cells, chart = as_cells(table), marks_chart(table, self.questions)
        files = self._pages(results)
        filled = self._filled((each.student, each.final) for each in results if not each.is_absent)
        if filled:
            files[filled.name] = filled.data
        notes = filled.remarks if filled else []
        if by_hand := [each.student.name for each in results if each.is_absent and each.given]:
            notes.append(f"With no work here, these get no mark in a roster: {some(by_hand)}.")
        picture = MarksReport(table, chart)._chart()
        files[SUMMARY] = summary_page(results, cells, self.assignment, picture, notes)
        draws = [each.student.draw + 1 for each in results if each.student.hand_in]
        index.next_draw = max([index.next_draw, *draws])
        self.out.write(files)
        self.out.write({MARKS: as_csv([list(cells[0]), *(list(row.values()) for row in cells)])})
        index.former += [row for row in index.table if row not in cells + index.former]
        index.table = cells
        self._clear_up({MARKS, *files, *(each.student.feedback for each in results)})
        self.out.save()
        warnings = [f"{r.student.name}: {note}" for r in results for note in r.warnings()]
        remarks = [*first_remarks, *_first(self.whole.remarks), *self.remarks, *notes]
        report = MarksReport(table, chart, remarks + still_to_fill_in(results) + _first(warnings))
        report.unmarked = sum(bool(each.unmarked) for each in results if not each.is_absent)
        return report

    def _pages(self, results: list[Result]) -> dict[str, bytes]:
        pages = {}
        for result in (each for each in results if not each.is_absent):
            student = result.student
            # Without the work there is nothing new to say, so an earlier coastguard's page stays.
            if student.hand_in or result.given or not (self.out.path / student.feedback).exists():
                pages[student.feedback] = feedback_page(result, self.assignment)
            if student.hand_in:
                pages[student.review] = review_page(result, self.assignment)
            if student.name == self.alone:
                failed = {name: Mark(None, "", why) for name, why in student.failures.items()}
                marks = [(student.marks | failed)[each.name] for each in self.questions]
                pages[RESULTS] = results_json(self.questions, marks, result.work_notes())
        return pages

    def _filled(self, totals: Iterable[tuple[Student, float | None]]) -> Filled | None:
        # Work that a record of version 1 did not keep was handed in all the same.
        marks = [(s.work if s.hand_in else replace(s.work, others=["?"]), n) for s, n in totals]
        return self.roster.filled(marks, most_points(self.questions)) if self.roster else None

    def _clear_up(self, current: set[str]) -> None:
        """A file of ours that this run did not write again may hold marks that are out of date."""
        for name in sorted(self.out.index.hashes.keys() - current):
            if (self.out.path / name).exists():
                fate = "removed" if self.out.remove(name) else "left, since it has been changed"
                self.remarks.append(f"{name} is not up to date, and was {fate}.")
        if (self.out.path / BY_ID).exists():
            self.remarks.append(
                f"Don't import {BY_ID}: it is out of date, and Moodle would give its marks to the "
                f"wrong people. Move any edits to {OVERRIDES}, delete it, and use --roster."
            )
        if (self.out.path / OVERRIDES).with_suffix(".xlsx").exists():
            self.remarks.append(f"overrides.xlsx is not read. Save it as {OVERRIDES}.")


def _told_apart(absent: list[str], students: Collection[str]) -> list[str]:
    names: list[str] = []
    for name in absent:
        while name in students or name in names:
            name += " (another)"
        names.append(name)
    return names


def _first(remarks: list[str]) -> list[str]:
    more = [f"There are more notes like these in {SUMMARY}."] if remarks[MOST_WARNINGS:] else []
    return remarks[:MOST_WARNINGS] + more
