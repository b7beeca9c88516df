"""A match in words."""

from ....player.drawing.board import shorten
from ..matches import Match
from ..rules import MOVE_LIMIT, SCARED_FOR
from .arena import NAMES
from .knowledge import caught


def name(agent: int) -> str:
    return f"{NAMES[agent % 2]} {agent}"


def events(match: Match, frame: int) -> list[str]:
    """The food banked, capsules eaten and agents caught by the move that led to `frame`."""
    if not frame:
        return []
    before, after = match.states[frame - 1 : frame + 1]
    mover, said = before.turn, []
    if banked := after.banked[mover % 2] - before.banked[mover % 2]:
        said.append(f"{name(mover)} banks {banked} food.")
    if after.capsules != before.capsules:
        said.append(
            f"{name(mover)} eats a capsule: each of {NAMES[1 - mover % 2]}'s agents "
            f"is scared for {SCARED_FOR} turns."
        )
    for agent in caught(match, frame - 1):
        spills = ", and spills its food" if len(after.food) > len(before.food) else ""
        said.append(f"{name(agent)} is caught{spills}.")
    return said


def next_move(match: Match, frame: int, team: int | None) -> str:
    """The other team's moves are kept from `team`."""
    move = match.moves[frame]
    if team not in (None, move.agent % 2):
        return f"{name(move.agent)} is to move."
    action = "stay where it is" if move.action == "Stop" else f"go {move.action}"
    aim = f" Its goal: {shorten(move.intent.aim).rstrip('.')}." if move.intent.aim else ""
    return f"{name(move.agent)} will {action}.{aim}"


def score_in_words(score: int) -> str:
    return (
        f"{NAMES[0 if score > 0 else 1]} leads by {abs(score)}" if score else "The score is level"
    )


def ending(match: Match) -> str:
    if match.forfeit:
        why = match.forfeit.reason.splitlines()[0]
        return f"{match.forfeit.team.title()} forfeits: {why.rstrip('.')}."
    why = "The moves are used up" if len(match.moves) >= MOVE_LIMIT else "Enough food is banked"
    if not match.winner:
        return f"{why}, and it is a tie."
    return f"{why}, and {match.winner.title()} wins by {abs(match.score)}."
