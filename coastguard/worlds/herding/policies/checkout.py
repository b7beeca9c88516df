"""The original's idea: a shared queue, so that no two drones chase the same chicken."""

from ..rules import Point, on_field
from ..steering import Move, View, behind, distance, towards

PARKING = Point(1023, 0)


class Checkout:
    """A free drone checks out the nearest free chicken, and pushes it until it is cooped."""

    def __init__(self) -> None:
        self.taken: dict[int, int] = {}  # drone -> chicken

    def act(self, view: View) -> list[Move]:
        # Nobody can get behind a chicken that is off the field: let go, and it wanders back.
        ready = {hen.number: hen for hen in view.loose if on_field(hen.position)}
        self.taken = {drone: hen for drone, hen in self.taken.items() if hen in ready}
        moves = []
        for number, drone in enumerate(view.drones):
            queue = [hen for hen in ready.values() if hen.number not in self.taken.values()]
            if number not in self.taken and queue:
                nearest = min(queue, key=lambda hen: distance(drone, hen.position))
                self.taken[number] = nearest.number
            if number in self.taken:
                hen = ready[self.taken[number]]
                moves.append(towards(drone, behind(hen.position), hen))
            else:
                moves.append(towards(drone, PARKING))
        return moves
