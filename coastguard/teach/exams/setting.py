"""Sets each student's questions, from the seed and their name alone."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from numbers import Number
from random import Random
from typing import Any
from unicodedata import normalize

from ..._numbers import is_whole, whole
from .conventions import Conventions
from .kinds import kind_of, question_of
from .question import Question

MOST_STUDENTS, MOST_QUESTIONS, MOST_IN_ALL, LONGEST_NAME = 2000, 20, 10_000, 100
UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\ufeff]")  # marks that come with copied text

Student = str | int


class Setting:
    """A paper is made when it is first asked for."""

    def __init__(self, questions: Any, students: Any, seed: int, conventions: Conventions) -> None:
        asked = _listed("questions", questions, MOST_QUESTIONS, '["BF", "AS", "alpha-beta"]')
        self.kinds = [kind_of(text, conventions) for text in asked]
        self.seed, self.conventions = whole("seed", seed), conventions
        if isinstance(students, Number):
            students = range(1, whole("students", students, 1, MOST_STUDENTS) + 1)
        given = _listed("students", students, MOST_STUDENTS, '["Ada", "Alan"], or a count')
        if len(given) * len(asked) > MOST_IN_ALL:
            raise ValueError(
                f"all the papers together hold at most {MOST_IN_ALL:,} questions; "
                "make an exam with the same seed for each part of the class"
            )
        self.students = [
            student_from(each, f"students: name {place}") for place, each in enumerate(given, 1)
        ]
        name, times = Counter(map(str, self.students)).most_common(1)[0]
        if times > 1:
            raise ValueError(f"students: {name!r} is there {times} times; add a number to each")
        self._papers: dict[str, list[Question]] = {str(each): [] for each in self.students}

    def paper(self, student: Student) -> list[Question]:
        name = str(student_from(student))
        if name not in self._papers:
            first, last = self.students[0], self.students[-1]
            raise ValueError(
                f"there is no student {student!r}; they run from {first!r} to {last!r}"
            )
        if not self._papers[name]:
            self._papers[name] = [
                question_of(kind, Random(f"{self.seed}/{number}/{kind.code}/{name}"))
                for number, kind in enumerate(self.kinds, 1)
            ]
        return self._papers[name]


def student_from(given: Any, what: str = "student") -> Student:
    """A name is the same with extra spaces, or with an accent that is stored in another way."""
    if is_whole(given):
        return int(given)
    return one_line(what, given)


def one_line(what: str, given: Any) -> str:
    text = UNSEEN.sub("", given) if isinstance(given, str) else ""
    text = " ".join(normalize("NFC", text).split())
    if not 1 <= len(text) <= LONGEST_NAME or min(text) < " ":
        raise ValueError(f"{what} must be text of 1 to {LONGEST_NAME} letters, not {given!r:.40}")
    return text


def _listed(name: str, given: Any, most: int, example: str) -> list[Any]:
    # A DataFrame is refused, since looping over it gives only its headings.
    if isinstance(given, str) or not isinstance(given, Iterable) or hasattr(given, "columns"):
        raise TypeError(f"{name} must be a list such as {example}, not {given!r:.40}")
    items = list(islice(given, most + 1))
    if not 1 <= len(items) <= most:
        raise ValueError(f"an exam has 1 to {most:,} {name}")
    return items
