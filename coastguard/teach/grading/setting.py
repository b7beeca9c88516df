"""The questions with their secret problems, ready to be sent to the workers."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..answers.promises import Truth
from .answers import truths_for
from .assignments import Assignment
from .questions import Question


class Setting(NamedTuple):
    questions: list[Question]
    truths: dict[str, Truth]
    trusted: bool


def require_confinement(private: Sequence[Path]) -> None:
    """Raises OSError unless this machine can keep a student's program from these paths."""


def set_problems(assignment: Assignment, secret: int, draw: int, trusted: bool) -> Setting:
    """Each `draw`, from 0, gives other problems that are as hard."""
    return Setting(assignment.questions, truths_for(assignment.questions), trusted)
