"""The original's idea: a shared queue, so that no two drones chase the same chicken."""

from ..rules import COOP, Chicken, Point, on_field
from ..steering import Move, Observation, behind, distance, towards

PARKING = Point(0, 0)


class Checkout:
    """A free drone takes the nearest free chicken, and pushes it until it is in the coop.

    >>> from coastguard.worlds.herding import run
    >>> short_run = run(Checkout, max_ticks=50)
    """

    def __init__(self) -> None:
        self.taken: dict[int, int] = {}  # drone -> chicken

    def act(self, view: Observation) -> list[Move]:
        """A move for each drone, for the Observation `view`."""
        # With no room behind a chicken, let go of it: it will wander back.
        ready = {hen.number: hen for hen in view.loose if on_field(behind(hen.position, 2))}
        self.taken = {drone: hen for drone, hen in self.taken.items() if hen in ready}
        moves = []
        for number, drone in enumerate(view.drones):
            if number not in self.taken and len(self.taken) < len(ready):
                queue = [hen for hen in ready if hen not in self.taken.values()]
                self.taken[number] = min(queue, key=lambda n: distance(drone, ready[n].position))
            if number in self.taken:
                moves.append(push(drone, ready[self.taken[number]], view.settings.vision))
            else:
                moves.append(towards(drone, PARKING))
        return moves


def push(drone: Point, hen: Chicken, vision: int) -> Move:
    x, y = behind(hen.position, min(40, vision / 2))
    if drone.x > hen.position.x:  # still in front of it, so pass on the outside
        y = hen.position.y + (vision if hen.position.y > COOP.y else -vision)
    return towards(drone, (x, y), hen)
