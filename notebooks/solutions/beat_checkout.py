"""The last chicken decides, so push those that are farthest from the coop, whoever had them before.

A scare from the edge of a drone's vision sends a chicken nearly 300, so it keeps going while its
drone sees to another. Neither change does much without the other.
"""

from coastguard.worlds.herding import COOP, behind, distance, towards


def on_field(point):
    return 0 <= point.x < 1024 and 0 <= point.y < 768


def answer(view):
    ready = [hen for hen in view.loose if on_field(hen.position)]
    ready.sort(key=lambda hen: distance(hen.position, COOP), reverse=True)
    moves = [towards(drone, (1023, 0)) for drone in view.drones]  # out of the way
    free = dict(enumerate(view.drones))
    for hen in ready[: len(free)]:
        nearest = min(free, key=lambda number: distance(free[number], hen.position))
        moves[nearest] = towards(free.pop(nearest), behind(hen.position, 97), hen)
    return moves
