"""Says why the agent does what it does."""

from ..agent import choose
from ..attempts import Attempt
from ..chart import LEADS_OUT, UNTRIED, WARNED

COMPASS = {"N": "North", "E": "East", "S": "South", "W": "West"}


def describe_step(attempt: Attempt, frame: int) -> str:
    if frame == attempt.steps:
        return repr(attempt)
    cell, _, readings, _ = attempt.moments[frame]
    place = attempt.maze.name(cell)
    if attempt.maze[cell] == "M":
        return f"A monster at {place}! That costs a life. The next begins one step back."
    way = choose(readings)
    start = f"At {place}." if frame else f"At the entrance, {place}."
    if warned := [COMPASS[each] for each, reading in readings.items() if reading == WARNED]:
        start += f" A sensor warns against {' and '.join(warned)}."
    if readings[way] == LEADS_OUT:
        return f"{start} Memory says that {COMPASS[way]} leads out."
    if readings[way] != UNTRIED:
        return f"{start} Nothing is left to try here, so it goes back {COMPASS[way]}."
    if list(readings.values()).count(UNTRIED) == 1:
        return f"{start} Only {COMPASS[way]} has anything untried."
    return f"{start} Of the untried ways, {COMPASS[way]} comes first, clockwise from North."
