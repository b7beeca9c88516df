"""Runs any kind of search to its end. If it was stopped, says why, and where."""

import gc
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import dropwhile

from ...limits.budget import Budget, LimitReached
from ...limits.guard import Exited, Overran
from ...limits.places import is_their_code, places_of, their_places
from ..result import INTERRUPTED, Ending, Outcome

# New objects between collections, then how many of each kind of collection make one of the next.
FEW_COLLECTIONS = (2000, 300, 30)
USUAL_COLLECTIONS = (700, 10, 10)  # up to Python 3.12


def run_to_end(
    work: Callable[[], Ending], budget: Budget, advice: Callable[[LimitReached], str]
) -> Ending:
    """What `work()` returns, unless a limit or an interrupt comes first."""
    with fewer_collections(), closing(budget):
        try:
            return budget.run(work)
        except LimitReached as limit:
            said = advice(limit)
            if isinstance(stop := limit.__cause__, Overran) and stop.waited:
                said = f"Look for a call that sleeps, or waits for ever{where(limit)}."
            return Ending(Outcome.LIMIT, f"Stopped at {limit}.", said)
        except KeyboardInterrupt:
            return INTERRUPTED


@contextmanager
def fewer_collections() -> Iterator[None]:
    """Scanning millions of nodes again and again would make a search about 40% slower.

    The collector must still run, since a heuristic may leave cycles behind. Settings that are not
    the usual ones are left alone: they are the user's, a newer Python's, or another search's.
    """
    is_usual = gc.get_threshold() == USUAL_COLLECTIONS
    if is_usual:
        gc.set_threshold(*FEW_COLLECTIONS)
    try:
        yield
    finally:
        if is_usual and gc.get_threshold() == FEW_COLLECTIONS:
            gc.set_threshold(*USUAL_COLLECTIONS)


def where(error: BaseException) -> str:
    """The student's last line, and its caller's if it is a helper, as words to follow a verb."""
    places: dict[str, str] = {}
    for code, line in reversed(their_places(error)):
        places.setdefault(code.co_name, f"line {line} of {code.co_name}")
    return f" at {', called from '.join(list(places.values())[:2])}" if places else ""


def failure(error: BaseException) -> str:
    if isinstance(error, LimitReached):
        return f"Stopped{where(error)}, by {error}."
    if isinstance(error, Exited):
        return f"It ended{where(error)}: {error}."
    return f"{type(error).__name__}{where(error)}: {str(error).rstrip('.'):.300}."


def last_lines(error: BaseException, count: int) -> str:
    """The end of a traceback. It leaves out our own calls that led to the student's code."""
    places = dropwhile(lambda place: not is_their_code(place[0]), places_of(error))
    calls = [(code.co_filename, line, code.co_name, None) for code, line in places]
    return "".join(traceback.format_list(calls[-count:]))
