"""Give every ship a boat of its own, which sails straight there and has room for everyone.

Each ship loses one person a step until its boat arrives, or until nobody is left. The real boat
arrives no sooner, and nobody is on two ships, so the losses can be added up.
"""

from coastguard.worlds.rescue import distance


def answer(state):
    return sum(min(ship.passengers, distance(state.boat, ship.cell)) for ship in state.ships)
