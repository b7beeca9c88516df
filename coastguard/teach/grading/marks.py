"""What a question earns, and what the marking needs from the views to show it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Mark(NamedTuple):
    """With no `share` it is not marked: the fault is not the student's, and `message` names it."""

    share: float | None  # of the points, from 0 to 1
    mistake: str  # a few words, by which the class's mistakes are counted; or empty
    message: str
    replay: str = ""  # HTML
    file: str = ""  # the one that was marked
    faulty_line: tuple[str, int] | None = None  # in a file, or in "work.ipynb, code cell 3"
    flags: Sequence[str] = ()  # sentences for the lecturer alone, on what to look at


class Pictures(NamedTuple):
    """A replay is drawn where the run is, since a run of a student's code can't be sent back."""

    namer: Callable[..., Any]  # for a problem, what to call its nodes
    of_search: Callable[..., str]  # from a verdict, an algorithm and a function's name
    of_voyage: Callable[..., str]  # from a sea, a plan, its wrong step and a sentence for that
    warm_up: Callable[[], None]
