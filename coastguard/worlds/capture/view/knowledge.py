"""What could be known at a moment of a match. At frame n, n moves have been made."""

from collections.abc import Mapping
from typing import NamedTuple

from ..layout import Cell, manhattan
from ..matches import Match
from ..observation import NOISE, SIGHT, Intent, seen_by


class Guess(NamedTuple):
    """Where an unseen opponent may be. `believed` is False if the team gave no beliefs."""

    chances: Mapping[Cell, float]
    believed: bool


def plan_of(match: Match, frame: int, agent: int) -> Intent | None:
    """The agent's latest intent, with what is left of its path."""
    latest = frame - (match.states[frame].turn - agent) % 4
    if latest < 0 or frame == len(match.moves):
        return None
    intent, cell = match.moves[latest].intent, match.states[frame].agents[agent].cell
    if any(agent in caught(match, move) for move in range(latest, frame)):
        return None
    path = [each for each in intent.path if each in match.layout.moves]
    walked = path.index(cell) + 1 if cell in path[:2] else 0
    return intent._replace(path=[cell, *path[walked:]] if path else [])


def caught(match: Match, move: int) -> list[int]:
    """The agents that `match.moves[move]` sends back to their start."""
    before, after, mover = match.states[move], match.states[move + 1], match.moves[move].agent
    cells = [agent.cell for agent in before.agents]
    cells[mover] = match.layout.moves[cells[mover]][match.moves[move].action]
    return [
        index
        for index, (was, now) in enumerate(zip(before.agents, after.agents, strict=True))
        # One that is caught on its own start stays put, but stops being scared.
        if now.cell != cells[index] or now.scared < was.scared - (index == mover)
    ]


def in_sight(match: Match, frame: int, team: int) -> set[Cell]:
    a, b = (agent.cell for agent in match.states[frame].agents[team::2])
    return {c for c in match.layout.moves if min(manhattan(c, a), manhattan(c, b)) <= SIGHT}


def guesses(match: Match, frame: int, team: int) -> dict[int, Guess]:
    """For each unseen opponent, the team's latest beliefs, or what its latest sonar allows.

    Turns alternate, so no opponent has taken a step since.
    """
    if frame == len(match.moves):
        return {}
    latest = frame - (match.states[frame].turn % 2 != team)
    seen = seen_by(team, match.states[frame]).agents
    unseen = [index for index, agent in enumerate(seen) if not agent]
    if latest < 0:
        return {index: Guess({match.layout.starts[index]: 1}, False) for index in unseen}
    move, then = match.moves[latest], seen_by(team, match.states[latest]).agents
    hidden = match.layout.moves.keys() - in_sight(match, latest, team)
    hidden -= in_sight(match, frame, team)

    def of(index: int) -> Guess:
        if then[index]:  # it has just gone out of sight, or been sent home
            return Guess({match.states[frame].agents[index].cell: 1}, False)
        given = move.intent.beliefs.get(index)
        if isinstance(given, Mapping):
            chances = {c: p for c, p in given.items() if p > 0 and c in match.layout.moves}
            if chances:
                return Guess(chances, True)
        here, reading = then[move.agent].cell, move.noisy[index]
        cells = [c for c in sorted(hidden) if abs(manhattan(here, c) - reading) <= NOISE]
        return Guess(dict.fromkeys(cells, 1 / len(cells)), False)

    return {index: of(index) for index in unseen}
