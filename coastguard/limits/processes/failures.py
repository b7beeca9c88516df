"""Why a job gave no result, and where in the student's code."""

import traceback
from itertools import dropwhile
from typing import Any, NamedTuple

from ..budget import LimitReached
from ..guard import Exited, Overran
from ..places import is_ours, is_theirs, places_of

MOST_CALLS = 8  # in a traceback

Call = tuple[str, int | None, str]  # a file, a line and a function


class Failure(NamedTuple):
    why: str
    calls: list[Call]  # the oldest first
    stuck: bool = False
    turn: int | None = None  # whose turn it was, if the process ended during one

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        why = "".join(traceback.format_exception_only(error)).rstrip()
        if isinstance(error, Overran):
            why = f"It was {error}."
        elif isinstance(error, LimitReached):
            why = f"It was stopped at {error}."
        elif isinstance(error, Exited):
            why = f"SystemExit: {error}"
        return cls(why, [(code.co_filename, line, code.co_name) for code, line in places_of(error)])

    def __str__(self) -> str:
        """The reason, and then the student's own part of the traceback."""
        newest_first = [*dropwhile(is_library, reversed(self.calls))]
        calls = dropwhile(is_library, reversed(newest_first))
        theirs = [traceback.FrameSummary(*call) for call in calls if not is_ours(call[0])]
        return "".join([f"{self.why}\n", *traceback.format_list(theirs[-MOST_CALLS:])]).rstrip()

    def row(self) -> dict[str, Any]:
        return {"outcome": "limit" if self.stuck else "error", "note": str(self)}


def is_library(call: Call) -> bool:
    return not is_theirs(call[0], call[2])
