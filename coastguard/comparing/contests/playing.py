"""What runs inside a worker. It imports little, since every game and run starts a process."""

from functools import partial
from typing import Any

from ...limits.processes.worker import start_turn
from ...search.result import SearchStopped
from ...worlds import herding
from ...worlds.capture import Layout, generate
from ...worlds.capture.contest.team import ContestTeam
from ...worlds.capture.matches import referee
from .records import record_of

EXTRA_SECONDS = 1.0  # seconds for the guard to try first


def play_game(
    layout: Layout | None, red: Any, blue: Any, seed: int, move_time: float
) -> dict[str, Any]:
    on_turn = partial(start_turn, extra_seconds=EXTRA_SECONDS)
    match = referee(layout or generate(seed), red, blue, seed, move_time, False, on_turn)
    row = {"outcome": "played", "score": match.score, "moves": len(match.moves)}
    if match.forfeit:
        colour, reason = match.forfeit
        row |= {"outcome": "forfeit", "forfeit": colour, "note": reason.rstrip()}
    if isinstance(red, ContestTeam) or isinstance(blue, ContestTeam):
        row["record"] = record_of(match)
    return row


def play_run(policy: Any, seed: int, options: dict[str, Any]) -> dict[str, Any]:
    def still_going(status: str = "") -> None:
        start_turn(None, options["move_time"], EXTRA_SECONDS)

    still_going()
    try:
        run = herding.run(policy, seed, progress=still_going, **options)
    except SearchStopped as stop:
        return {"outcome": "error", "note": str(stop).rstrip()}
    if run.finished:
        return {"outcome": "finished", "ticks": run.ticks, "cooped": run.cooped}
    return {"outcome": "unfinished", "cooped": run.cooped}
