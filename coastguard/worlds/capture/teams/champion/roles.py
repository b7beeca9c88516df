"""Who guards against whom, going by the score, the clock and the scared timers."""

from enum import Enum

from ...observation import Observation
from ...rules import Agent
from .safety import moves_left
from .terrain import Terrain
from .tracking import Rival

# In steps: from home, for an opponent to need the first guard or the second;
FIRST_ALARM, SECOND_ALARM = 16, 6
# and from an invader, for any agent to turn on it, or for a spare one to help.
POUNCE, HELP = 4, 10
# In each agent's moves:
FRIGHT = 6  # scared for longer than this, it is no use as a guard
FREE_HAND = 12  # while the opponents are scared for longer, both agents raid
LULL = 40  # so long with no food eaten is a stalemate
LAST_CHANCE = 60
MOVES_PER_FOOD = 20  # how fast a lead may melt
SAFE_LEAD = 4  # in food; twice this while the opponents have a capsule to eat


class Role(Enum):
    GUARD = "stays between its opponent and the food"
    SWEEPER = "raids while that is safe, and otherwise guards"
    RAIDER = "raids, even at a risk"


def assign(
    view: Observation, terrain: Terrain, rivals: list[Rival], lull: int
) -> tuple[Role, Rival]:
    """This agent's role, and the opponent that it would guard against."""
    me, mate, to_home = view.me, view.state.agents[view.index ^ 2], terrain.to_home[view.team]
    lead, left = view.state.score * (-1 if view.team else 1), moves_left(view)
    first, second = sorted(rivals, key=lambda rival: (to_home[rival.cell], -rival.carrying))

    def delay(agent: Agent, rival: Rival) -> int:
        return max(terrain.steps(rival.cell)[agent.cell] + to_home[agent.cell], agent.scared)

    if not view.food and not me.carrying:
        return Role.GUARD, first
    if me.scared > FRIGHT + to_home[me.cell]:
        return Role.RAIDER, first
    if lead <= 0 and lull > LULL and not first.carrying:
        return Role.RAIDER, first
    for rival in (first, second):
        both_home = view.is_home(rival.cell) and view.is_home(me.cell)
        if both_home and delay(me, rival) <= min(POUNCE, delay(mate, rival)):
            return Role.GUARD, rival
    if lead + me.carrying + mate.carrying < 0 and left < LAST_CHANCE:
        return Role.RAIDER, first
    alarm = 0 if min(first.scared, second.scared) > FREE_HAND else FIRST_ALARM
    is_nearer = (delay(me, first), view.index) < (delay(mate, first), view.index ^ 2)
    if is_nearer and to_home[first.cell] <= alarm:
        return Role.GUARD, first
    other = second if to_home[second.cell] <= SECOND_ALARM else first
    can_help = view.is_home(other.cell) and delay(me, other) <= HELP
    return Role.SWEEPER if can_help or lead >= safe_lead(view) else Role.RAIDER, other


def safe_lead(view: Observation) -> int:
    capsule_left = any(map(view.is_home, view.state.capsules))
    return min(SAFE_LEAD * (1 + capsule_left), 1 + moves_left(view) // MOVES_PER_FOOD)
