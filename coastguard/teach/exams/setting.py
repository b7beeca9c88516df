"""Sets each student's questions, from the seed and their name alone."""

import re
import secrets
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from numbers import Number
from random import Random
from typing import Any
from unicodedata import normalize

from ..._numbers import is_whole, number, whole
from .conventions import Conventions
from .kinds import kind_of, question_of
from .question import Question
from .worksheet import Worksheet

MOST_STUDENTS, MOST_QUESTIONS, MOST_IN_ALL, LONGEST_NAME = 2000, 20, 10_000, 100
LONGEST_INSTRUCTIONS = 2000
SECRETS = 10**29, 10**30  # far too many to try
UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\ufeff]")  # marks that come with copied text

Student = str | int


class Setting:
    """A paper is made when it is first asked for."""

    def __init__(
        self,
        questions: Any,
        students: Any,
        seed: int | None,
        conventions: Conventions,
        versions: int | None,
    ) -> None:
        asked = _listed("questions", questions, MOST_QUESTIONS, '["BF", "AS", "alpha-beta"]')
        self.kinds = [
            each._question if isinstance(each, Worksheet) else kind_of(each, conventions)
            for each in asked
        ]
        self.seed, self.conventions = _seed_from(seed), conventions
        self.versions = None if versions is None else whole("versions", versions, 1, MOST_STUDENTS)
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
        self._places = {str(each): place for place, each in enumerate(self.students, 1)}
        self._papers: dict[str, list[Question]] = {}

    def place(self, student: Student) -> int:
        """In the list of students, from 1."""
        if (name := str(student_from(student))) not in self._places:
            first, last = self.students[0], self.students[-1]
            raise ValueError(
                f"there is no student {student!r}; they run from {first!r} to {last!r}"
            )
        return self._places[name]

    def version(self, student: Student) -> str:
        """They are dealt in turn. It is "" if each student has their own paper."""
        place = self.place(student)
        return f"Version {(place - 1) % self.versions + 1}" if self.versions else ""

    def paper(self, student: Student) -> list[Question]:
        name = self.version(student) or str(student_from(student))
        if name not in self._papers:
            self._papers[name] = [
                kind
                if isinstance(kind, Question)
                else question_of(kind, Random(f"{self.seed}/{place}/{kind.code}/{name}"))
                for place, kind in enumerate(self.kinds, 1)
            ]
        return self._papers[name]


def _seed_from(given: Any) -> int:
    if isinstance(given, float) and abs(given) > 2**53:
        raise ValueError(f"seed: {given} has lost digits; copy them all from the keys")
    return secrets.SystemRandom().randrange(*SECRETS) if given is None else whole("seed", given)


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


def marks_from(given: Any, questions: int) -> list[float]:
    """One number for all the questions, or one for each."""
    if isinstance(given, Number):
        given = [given] * questions
    marks = _listed("marks", given, MOST_QUESTIONS, "[10, 15, 5], or one number")
    if len(marks) != questions:
        raise ValueError(f"marks: give one number, or one for each of the {questions} questions")
    return [float(number("marks", each, 0, 1000)) for each in marks]


def instructions_from(given: Any) -> list[str]:
    """A list, or a text with one on each line."""
    items = [given] if isinstance(given, str) else list(islice(given, LONGEST_INSTRUCTIONS))
    if not all(isinstance(each, str) for each in items):
        raise TypeError(f"instructions must be text, or a list of texts, not {given!r:.40}")
    if len(text := "\n".join(items)) > LONGEST_INSTRUCTIONS:
        raise ValueError(f"instructions have at most {LONGEST_INSTRUCTIONS:,} letters")
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _listed(name: str, given: Any, most: int, example: str) -> list[Any]:
    # A DataFrame is refused, since looping over it gives only its headings.
    if isinstance(given, str) or not isinstance(given, Iterable) or hasattr(given, "columns"):
        raise TypeError(f"{name} must be a list such as {example}, not {given!r:.40}")
    items = list(islice(given, most + 1))
    if not 1 <= len(items) <= most:
        raise ValueError(f"an exam has 1 to {most:,} {name}")
    return items
