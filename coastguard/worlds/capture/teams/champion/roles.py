"""Who guards against whom, based on the score, the clock and the scared timers."""

from enum import Enum

from ...observation import Observation
from ...rules import Agent, mate_of
from .safety import moves_left
from .terrain import Terrain
from .tracking import Rival

FIRST_ALARM, SECOND_ALARM = 16, 6  # an opponent so many steps from our half needs a guard
CHASE_STEPS = 4  # any agent chases an invader that is this near
HELP_STEPS = 10  # an agent with no other job helps against an invader that is this near
TOO_SCARED = 6  # an agent that is scared for more moves than this is no use as a guard
BOTH_ATTACK = 12  # both agents attack while the opponents are scared for more moves than this
QUIET_ROUNDS = 40  # after so many rounds with no food eaten, a team that is not ahead attacks
LAST_CHANCE = 60  # with fewer moves left, a team that is behind attacks
MOVES_PER_FOOD = 20  # a lead may shrink by one food in this many moves
SAFE_LEAD = 4  # in food; twice this while the opponents have a capsule to eat

CAPSULES = 2  # how many of ours to watch, nearest to the leading opponent first
CLOSE_RACE = range(-9, 5)  # our lead in steps, when a race to a capsule needs a guard


class Role(Enum):
    GUARD = "stays between its opponent and the food"
    HELPER = "attacks while that is safe, and otherwise guards"
    ATTACKER = "attacks, even at a risk"


def assign(
    view: Observation, terrain: Terrain, rivals: list[Rival], quiet_rounds: int
) -> tuple[Role, Rival]:
    """This agent's role, and the opponent that it would guard against."""
    me, mate, to_home = view.me, view.state.agents[mate_of(view.index)], terrain.to_home[view.team]
    lead, left = view.state.score * (-1 if view.team else 1), moves_left(view)
    first, second = sorted(rivals, key=lambda rival: (to_home[rival.cell], -rival.carrying))

    def delay(agent: Agent, rival: Rival) -> int:
        return max(terrain.steps(rival.cell)[agent.cell] + to_home[agent.cell], agent.scared)

    if not view.food and not me.carrying:
        return Role.GUARD, first
    if me.scared > TOO_SCARED + to_home[me.cell]:
        return Role.ATTACKER, first
    if lead >= 0 and (raider := capsule_raider(view, terrain, first, rivals)):
        return Role.GUARD, raider
    if lead <= 0 and quiet_rounds > QUIET_ROUNDS and not first.carrying:
        return Role.ATTACKER, first
    for rival in (first, second):
        both_home = view.is_home(rival.cell) and view.is_home(me.cell)
        if both_home and delay(me, rival) <= min(CHASE_STEPS, delay(mate, rival)):
            return Role.GUARD, rival
    if lead + me.carrying + mate.carrying < 0 and left < LAST_CHANCE:
        return Role.ATTACKER, first
    alarm = 0 if min(first.scared, second.scared) > BOTH_ATTACK else FIRST_ALARM
    is_nearer = (delay(me, first), view.index) < (delay(mate, first), mate_of(view.index))
    if is_nearer and to_home[first.cell] <= alarm:
        return Role.GUARD, first
    other = second if to_home[second.cell] <= SECOND_ALARM else first
    can_help = view.is_home(other.cell) and delay(me, other) <= HELP_STEPS
    return Role.HELPER if can_help or lead >= safe_lead(view) else Role.ATTACKER, other


def capsule_raider(
    view: Observation, terrain: Terrain, first: Rival, rivals: list[Rival]
) -> Rival | None:
    """The opponent that may beat this agent to a capsule of ours, if the team-mate is farther.

    The best guess at an unseen opponent lags behind one that runs straight at us, and a lost
    capsule can lose the game. So here each opponent is put in the worst of its likely cells.
    """
    mate = mate_of(view.index)
    for capsule in terrain.nearest(first.cell, filter(view.is_home, view.state.capsules), CAPSULES):
        steps = terrain.steps(capsule)
        worst = [rival._replace(cell=min(rival.cells, key=steps.__getitem__)) for rival in rivals]
        raider, mine = min(worst, key=lambda rival: steps[rival.cell]), steps[view.me.cell]
        is_nearer = (mine, view.index) < (steps[view.state.agents[mate].cell], mate)
        if is_nearer and steps[raider.cell] - mine in CLOSE_RACE:
            return raider
    return None


def safe_lead(view: Observation) -> int:
    capsule_left = any(map(view.is_home, view.state.capsules))
    return min(SAFE_LEAD * (1 + capsule_left), 1 + moves_left(view) // MOVES_PER_FOOD)
