"""How one question is marked. Each kind of question says which of its rows are right."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from ....player.paths.traced import TracedScene
from ..question import Question
from .cells import Names, Numbers, shown

WRONG = -0.5  # what a wrong row earns, so that a guess loses more than it wins
FOR_RESULTS = 0.25  # the share of the answers below the table

Row = tuple[Any, ...]


class Answer(NamedTuple):
    rows: list[Row]
    results: Row  # None for one that is left blank


class Marked(NamedTuple):
    share: float  # of the question's marks
    rows: list[float]  # what each earned
    results: list[bool]  # whether each is the key's, or follows from the rows
    step: int | None  # the first row that is not the key's, from 0
    fault: str
    slips: list[str]

    @property
    def remark(self) -> str:
        slips = f" The answer is just what comes of {'; or of '.join(self.slips)}."
        return self.fault + slips if self.slips else self.fault


class Scheme(ABC):
    columns: dict[str, Names | Numbers]
    results: dict[str, Names | Numbers]
    key: Answer
    row_names: list[str] | None = None  # if the paper gives them
    starts_with_a_gift = False  # anybody can write its first row

    def __init__(self, question: Question) -> None:
        self.question = question

    @abstractmethod
    def follow(self, answer: Answer) -> tuple[list[float], Row]:
        """What each row earns, and the results that follow from the student's own work."""

    @abstractmethod
    def slips(self) -> Iterator[tuple[str, Answer]]:
        """Each known slip, with the answer that it gives."""

    @abstractmethod
    def scene(self, row: int) -> tuple[TracedScene, int]:
        """The right working, and its frame for that row of the key, or its last."""

    def mark(self, answer: Answer) -> Marked:
        rows, following = self.follow(answer)
        triples = zip(answer.results, self.key.results, following, strict=True)
        results = [given is not None and given in (key, own) for given, key, own in triples]
        if answer == self.key:
            return Marked(1, rows, results, None, "", [])
        gift = self.starts_with_a_gift and len(self.key.rows) > 1
        earned = sum(rows) - (gift and rows[:1] == [1])
        most = max(len(rows), len(self.key.rows)) - gift
        table = max(0, earned) / most if most else 1
        share = table * (1 - FOR_RESULTS + FOR_RESULTS * sum(results) / len(results))
        step, fault = self._first_fault(answer)
        slips = [] if _agrees(answer, self.key) else self.slips()
        matching = dict.fromkeys(slip for slip, gives in slips if _agrees(answer, gives))
        return Marked(share, rows, results, step, fault, list(matching))

    def _first_fault(self, answer: Answer) -> tuple[int | None, str]:
        if self.key.rows and not answer.rows:
            return 0, "The table is blank."
        for step, (given, right) in enumerate(zip_longest(answer.rows, self.key.rows)):
            place = f"Node {self.row_names[step]}" if self.row_names else f"Step {step + 1}"
            if right is None:
                return step, f"{place} is one too many: the search has already ended."
            if given is None:
                return step, f"{place} is missing: the search goes on with {shown(right[0])}."
            if given != right:
                return step, f"{place}: {_difference(list(self.columns), given, right)}"
        return None, _difference(list(self.results), answer.results, self.key.results)


def row_credit(are_right: list[bool], main: int) -> float:
    """The other cells are easy to guess, so they count only beside the right `main` one."""
    return sum(are_right) / len(are_right) if are_right[main] else WRONG


def _agrees(answer: Answer, other: Answer) -> bool:
    pairs = zip(answer.results, other.results, strict=True)
    return answer.rows == other.rows and all(given in (None, each) for given, each in pairs)


def _difference(headings: list[str], given: Row, right: Row) -> str:
    cells = zip(headings, given, right, strict=True)
    heading, theirs, ours = next(each for each in cells if each[1] != each[2])
    instead = "but is blank" if theirs is None else f"not {shown(theirs)}"
    return f"“{heading}” should be {shown(ours)}, {instead}."
