"""Each student's name, work and marks. The class is whoever has a record."""

import json
import re
import shutil
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..archives import Work, safe_name
from ..marks import Mark
from .folder import OutFolder, digest, load, store

VERSION = 2


@dataclass
class Student:
    name: str  # of their row. It never changes, since overrides.csv goes by it
    stem: str  # of the names of their record and their pages
    work: Work
    hand_in: str = ""  # a hash of the files; empty if we don't have their work
    draw: int = 0  # which of the secret problems they get
    marks: dict[str, Mark] = field(default_factory=dict)  # by question
    fingerprint: str = ""  # of the assignment, once every question is marked
    replaced: list[str] = field(default_factory=list)  # the hashes of their earlier hand-ins
    history: list[str] = field(default_factory=list)  # sentences on the marks that they once had
    failures: dict[str, str] = field(default_factory=dict)  # by question; never recorded

    @property
    def feedback(self) -> str:
        return f"feedback/{self.stem}.html"

    @property
    def review(self) -> str:
        return f"review/{self.stem}.html"


def hash_of(work: Work) -> str:
    return digest(json.dumps({n: digest(d) for n, d in sorted(work.files.items())}).encode())


def plain_stem(name: str) -> str:
    return re.sub(r"\W+", "_", name)[:60]


def new_stem(name: str, others: Iterable[Student]) -> str:
    """It differs from the others' even where case doesn't count."""
    stem, taken = safe_name(plain_stem(name)), {each.stem.casefold() for each in others}
    while stem.casefold() in taken:
        stem += "_"
    return stem


def record(student: Student, out: OutFolder) -> None:
    files = {name: b64encode(data).decode() for name, data in student.work.files.items()}
    values = vars(student) | {
        "work": vars(student.work) | {"files": files},
        "marks": {question: mark._asdict() for question, mark in student.marks.items()},
    }
    del values["failures"], values["stem"]
    store(out.record / f"{student.stem}.json", VERSION, values)


def recall(out: OutFolder) -> list[Student]:
    students = []
    for path in sorted(out.record.glob("[!.]*.json")):
        values = load(path, VERSION)
        work = Work(**values.pop("work"))
        work.files = {name: b64decode(text) for name, text in work.files.items()}
        marks = {question: Mark(**mark) for question, mark in values.pop("marks").items()}
        students.append(Student(stem=path.stem, work=work, marks=marks, **values))
    return students


def set_aside(student: Student, out: OutFolder) -> str:
    """Copy their record and their pages as they are now, and say where to."""
    saved = out.record / f"{student.stem}.json"
    folder = out.earlier / f"{student.stem}.{digest(saved.read_bytes())[:8]}"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(saved, folder / "record.json")
    for page in (out.path / student.feedback, out.path / student.review):
        if page.exists():
            shutil.copy(page, folder / f"{page.parent.name}.html")
    return folder.relative_to(out.path).as_posix()
