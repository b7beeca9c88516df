"""Marks everyone, and keeps a record of each student, so that a stopped run can go on."""

import hashlib
import json
import re
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...limits.processes.failures import Failure
from ...limits.processes.jobs import run_jobs
from .archives import Work
from .assignments import Assignment
from .marker import mark_student
from .marks import Mark
from .setting import set_problems

VERSION = 1  # of a record. A student whose record has another is marked again


@dataclass
class Marked:
    work: Work
    stem: str  # of the names of their record and their page
    marks: list[Mark]  # one for each question, or none if the marking failed
    failure: str = ""  # why it did. That is our failure, and says nothing about the work


def mark_class(
    works: list[Work],
    assignment: Assignment,
    records: Path,
    executor: Executor | None,
) -> list[Marked]:
    records.mkdir(parents=True, exist_ok=True)
    everyone = [Marked(work, stem, []) for work, stem in zip(works, _stems(works), strict=True)]
    to_do = []
    for each in everyone:
        path, fingerprint = records / f"{each.stem}.json", _fingerprint(each.work, assignment)
        each.marks = _recall(path, fingerprint)
        if not each.marks:
            to_do.append((each, path, fingerprint))

    def keep(job: int, result: list[Mark] | Failure) -> None:
        marked, path, fingerprint = to_do[job]
        if isinstance(result, Failure):
            marked.failure = result.why
        else:
            marked.marks = result
            _record(path, fingerprint, result)

    setting = set_problems(assignment, 0, 0, False) if to_do else None
    jobs = [(each.work.files, setting) for each, _, _ in to_do]
    # An executor's own process may not be safe to fork, so there each student gets a worker.
    run_jobs(mark_student, jobs, executor, fresh=executor is not None, keep=keep, unit="students")
    return everyone


def _stems(works: list[Work]) -> list[str]:
    """Names for files, which differ even where case doesn't count."""
    stems: dict[str, str] = {}
    for work in works:
        stem = re.sub(r"\W+", "_", work.student)[:60]
        while stem.casefold() in stems:
            stem += "_"
        stems[stem.casefold()] = stem
    return list(stems.values())


def _fingerprint(work: Work, assignment: Assignment) -> str:
    files = [(name, hashlib.sha256(data).hexdigest()) for name, data in sorted(work.files.items())]
    return hashlib.sha256(json.dumps([assignment.fingerprint, files]).encode()).hexdigest()


def _record(path: Path, fingerprint: str, marks: list[Mark]) -> None:
    record = {"version": VERSION, "fingerprint": fingerprint, "marks": [m._asdict() for m in marks]}
    path.write_text(json.dumps(record), encoding="utf-8")


def _recall(path: Path, fingerprint: str) -> list[Mark]:
    with suppress(OSError, ValueError, LookupError, TypeError):  # missing, or only half written
        record = json.loads(path.read_text(encoding="utf-8"))
        if (record["version"], record["fingerprint"]) == (VERSION, fingerprint):
            return [Mark(**mark) for mark in record["marks"]]
    return []
