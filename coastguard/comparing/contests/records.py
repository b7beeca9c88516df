"""A game in few bytes. A contest team may go by the clock, and never play the same game twice."""

import json
import zlib

from ...worlds.capture import Intent, Layout, replay
from ...worlds.capture.matches import AgentMove, Forfeit, Match
from ...worlds.capture.rules import opening


def record_of(match: Match) -> bytes:
    moves = [(m.agent, m.action, m.noisy, m.intent.aim, round(m.seconds, 3)) for m in match.moves]
    return zlib.compress(json.dumps([match.first, moves, match.forfeit]).encode())


def match_from(record: bytes, layout: Layout, red: str, blue: str) -> Match:
    first, rows, forfeit = json.loads(zlib.decompress(record))
    moves = [
        AgentMove(agent, action, tuple(noisy), Intent(action, aim), seconds)
        for agent, action, noisy, aim, seconds in rows
    ]
    states = [opening(layout, first), *replay(layout, [move.action for move in moves], first)]
    return Match(layout, red, blue, states, moves, forfeit and Forfeit(*forfeit))
