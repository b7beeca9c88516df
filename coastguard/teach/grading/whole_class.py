"""Adds a download to the class, and marks whoever needs it. Each is recorded as soon as marked."""

from concurrent.futures import Executor
from dataclasses import replace

from ..._words import plural
from ...limits.processes.failures import Failure
from ...limits.processes.jobs import run_jobs
from .archives import Work
from .assignments import Assignment
from .keeping.folder import OutFolder
from .keeping.names import full_name, owners
from .keeping.record import Student, hash_of, new_stem, recall, record, set_aside
from .marker import mark_student
from .marks import Mark
from .questions import ManualQuestion
from .results import Result, some
from .setting import set_problems


class WholeClass:
    def __init__(self, out: OutFolder, assignment: Assignment, trusted: bool) -> None:
        self.out, self.assignment, self.trusted = out, assignment, trusted
        # Code that ran unconfined may have read the answers, so a confined run marks it again.
        self.fingerprint = assignment.fingerprint + " trusted" * trusted
        self.before = {each.name: each for each in recall(out)}
        self.students = dict(self.before)
        self.remarks: list[str] = []

    def add(self, works: list[Work]) -> list[Student]:
        known = owners(works, list(self.before.values()), self.out)
        added = [
            self._handed_in(owner or self._newcomer(work), work)
            for work, owner in zip(works, known, strict=True)
        ]
        self.students |= {each.name: each for each in added}
        self.students = dict(sorted(self.students.items(), key=lambda pair: pair[0].casefold()))
        if self.before and (new := [each.name for each in added if each.name not in self.before]):
            self.remarks.append(f"New in the class: {some(new)}.")
        pairs = zip(added, works, strict=True)
        if passed_over := [each.name for each, work in pairs if each.hand_in != hash_of(work)]:
            self.remarks.append(
                f"A later hand-in than this one still counts for {some(passed_over)}. "
                "To go back to this one, delete their file in record/."
            )
        return added

    def _newcomer(self, work: Work) -> Student:
        name = full_name(work) if work.student in self.students else work.student
        while name in self.students:
            name += " (new)"
        self.students[name] = Student(name, new_stem(name, self.students.values()), work)
        return self.students[name]

    def _handed_in(self, student: Student, work: Work) -> Student:
        hand_in, old = hash_of(work), student.work
        if hand_in in student.replaced:  # the first download again, after a late file
            return student
        if old.number and not work.number:  # a plain file, from someone whom a gradebook knows
            late = old.late and hand_in == student.hand_in
            work = replace(old, files=work.files, others=work.others, notes=work.notes, late=late)
        if hand_in == student.hand_in:
            return replace(student, work=work)
        replaced = [*student.replaced, student.hand_in] if student.hand_in else []
        new = Student(student.name, student.stem, work, hand_in, self.out.index.next_draw)
        return replace(new, replaced=replaced, history=student.history)

    def to_mark(self) -> list[Student]:
        with_work = [each for each in self.students.values() if each.hand_in]
        return [each for each in with_work if each.fingerprint != self.fingerprint]

    def mark(self, executor: Executor | None) -> None:
        to_do, secret = self.to_mark(), self.out.secret()
        draws = {each.draw for each in to_do}
        settings = {n: set_problems(self.assignment, secret, n, self.trusted) for n in draws}
        jobs = [(each.work.files, settings[each.draw]) for each in to_do]
        waiting = {each.name for each in to_do}
        reused = [each for each in self.students.values() if each.name not in waiting]
        for each in reused:
            if each != self.before[each.name]:  # the same code, but now called late, say
                record(each, self.out)
        run_jobs(
            mark_student,
            jobs,
            executor,
            fresh=executor is not None,  # an executor's own process may not be safe to fork
            keep=lambda job, marks: self._keep(to_do[job], marks),
            unit="students",
        )
        counts = f"Marked {plural(len(to_do), 'student')}, and reused the marks of {len(reused):,}."
        self.remarks.insert(0, counts)

    def _keep(self, student: Student, marks: list[Mark] | Failure) -> None:
        questions = self.assignment.questions
        if isinstance(marks, Failure):
            marks = [Mark(None, "", marks.why)] * len(questions)
        student = self.students[student.name] = replace(student, marks={}, failures={})
        for question, mark in zip(questions, marks, strict=True):
            if mark.share is None and not isinstance(question, ManualQuestion):
                student.failures[question.name] = mark.message
            else:
                student.marks[question.name] = mark
        student.fingerprint = "" if student.failures else self.fingerprint
        if (old := self.before.get(student.name)) and old.hand_in:
            self._keep_earlier(old, student)
        record(student, self.out)

    def _keep_earlier(self, old: Student, new: Student) -> None:
        if old.hand_in != new.hand_in:
            what = "An earlier hand-in"
        elif old.marks.keys() & new.failures.keys():
            what = "An earlier marking, before one that failed,"
        else:
            return
        earned, place = Result(old, self.assignment.questions, {}).earned, set_aside(old, self.out)
        new.history = [*new.history, f"{what} earned {earned:g}, and is kept in {place}."]
        self.remarks.append(f"{new.name}: {new.history[-1]}")
