"""Who guards against whom, going by the score, the clock and the scared timers."""

from ...observation import Observation
from .safety import moves_left
from .terrain import Terrain
from .tracking import Rival

SAFE_LEAD = 6
LEAD_CLOCK = 25
LAST_CHANCE = 60
FRIGHT = 6
FREE = 12
AWAY = 12
LOAD_W = 1
NEAR = 4


def mark(view: Observation, terrain: Terrain, rivals: list[Rival]) -> Rival | None:
    """The opponent that this agent should guard against, or None if it should raid."""
    me, mate = view.me, view.state.agents[view.index ^ 2]
    to_home, left = terrain.to_home[view.team], moves_left(view)
    lead = view.state.score * (-1 if view.team else 1)
    first, second = sorted(rivals, key=lambda r: (to_home[r.cell], -r.carrying))

    def gap(agent, rival: Rival) -> int:
        return max(terrain.steps(rival.cell)[agent.cell] + to_home[agent.cell], agent.scared)

    if me.scared > FRIGHT:
        return None
    for rival in (first, second):
        if (
            not to_home[rival.cell]
            and not to_home[me.cell]
            and gap(me, rival) <= min(NEAR, gap(mate, rival))
        ):
            return rival
    if not view.food and not me.carrying:
        return first
    free = min(r.scared for r in rivals) > FREE
    if lead >= min(SAFE_LEAD, 1 + left // LEAD_CLOCK) and not free:
        if me.carrying:
            return None
        if to_home[second.cell] > AWAY / 2:
            return first
        straight, crossed = gap(me, first) + gap(mate, second), gap(me, second) + gap(mate, first)
        return first if (straight, view.index) < (crossed, view.index ^ 2) else second
    if lead + me.carrying + mate.carrying < 0 and left < LAST_CHANCE:
        return None
    if to_home[first.cell] > AWAY or (free and to_home[first.cell]):
        return None
    nearer = (gap(me, first), view.index) < (gap(mate, first), view.index ^ 2)
    return first if nearer else None
