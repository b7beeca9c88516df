"""What a question earns."""

from collections.abc import Sequence
from typing import NamedTuple


class Mark(NamedTuple):
    """With no `share` it is not marked: the fault is not the student's, and `message` names it."""

    share: float | None  # of the points, from 0 to 1
    mistake: str  # a few words, by which the class's mistakes are counted; or empty
    message: str
    replay: str = ""  # HTML
    file: str = ""  # the one that was marked
    faulty_line: tuple[str, int] | None = None  # in a file, or in "work.ipynb, code cell 3"
    flags: Sequence[str] = ()  # sentences for the lecturer alone, on what to look at
    counts: Sequence[tuple[int, int]] = ()  # the nodes and the actions of each answer of `solve`
