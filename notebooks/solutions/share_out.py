"""Each order of the chickens is one way to share them out, so try them all."""

from itertools import permutations

from coastguard.worlds.herding import distance


def answer(drones, chickens):
    return min(permutations(chickens), key=lambda order: sum(map(distance, drones, order)))
