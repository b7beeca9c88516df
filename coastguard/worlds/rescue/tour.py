"""Coast Guard for local search: in which order should the boat visit the ships?"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from ...search.local import LocalProblem
from ...search.local.checks import as_local_problem
from .grid import Grid, distance
from .opt.actions import spell_out
from .opt.boxes import Call
from .problem import Rescue

Order = tuple[int, ...]


class Pickup(NamedTuple):
    ship: int
    unload: bool  # on the way there
    time: int
    people: int


class Tour(LocalProblem):
    """A state is an order of the ships, by their numbers from 0. Its value is the people saved.

    The boat goes through the order again and again, while it can save anybody. It skips a ship
    that would be empty when it came. It unloads on the way if it can then take more from the ship.

    grid: the course's grid string, or a `Grid`.

    >>> tour = Tour("6,5;45;0,1;4,4,2,0;1,3,70,3,1,12;")
    >>> tour.value((0, 1)), tour.value((1, 0))
    (55, 58)
    """

    value_name = "people saved"

    def __init__(self, grid: str | Grid) -> None:
        self._sea = Rescue(grid)
        self.grid = self._sea.grid

    def random_state(self, rng: Random) -> Order:
        ships = range(len(self.grid.ships))
        return tuple(rng.sample(ships, len(ships)))

    def neighbours(self, state: Order) -> Iterator[Order]:
        """Two ships change places."""
        for first, second in combinations(range(len(state)), 2):
            yield _swapped(state, first, second)

    def random_neighbour(self, state: Order, rng: Random) -> Order:
        return _swapped(state, *rng.sample(range(len(state)), 2)) if len(state) > 1 else state

    def crossover(self, mother: Order, father: Order, rng: Random) -> Order:
        """The mother's first ships, and then the others in the father's order."""
        head = mother[: rng.randint(0, len(mother))]
        return tuple(dict.fromkeys(head + father))

    def value(self, state: Sequence[int]) -> int:
        return sum(pickup.people for pickup in self._pickups(state))

    def answer(self, order: Sequence[int]) -> str:
        """The course's answer string for `order`, for `check` or `show`. It leaves the boxes."""
        calls = [
            Call("pickup", ship, unload, time) for ship, unload, time, _ in self._pickups(order)
        ]
        goal = spell_out(self._sea, calls)
        return f"{','.join(node.action for node in goal.path()[1:])};{goal.g.deaths};0;0"

    def _pickups(self, order: Sequence[int]) -> Iterator[Pickup]:
        ships, capacity = self.grid.ships, self.grid.capacity
        if not isinstance(order, Sequence) or sorted(order) != list(range(len(ships))):
            raise ValueError(
                f"an order has each ship's number once, as in {tuple(range(len(ships)))!r:.40}; "
                f"not {order!r:.60}"
            )
        empty_at = [ship.passengers for ship in ships]  # each loses one person at each step
        here, time, room = self.grid.boat, 0, capacity
        waiting = list(order)
        for ship in waiting:  # grows, since a ship that is left with people goes to the back
            there = ships[ship].cell
            direct, by_station = distance(here, there), self._sea.by_station(here, there)
            at_once = min(room, empty_at[ship] - time - direct)
            unloaded = min(capacity, empty_at[ship] - time - by_station)
            if (people := max(at_once, unloaded)) > 0:
                unload = unloaded > at_once
                here, time = there, time + (by_station if unload else direct)
                yield Pickup(ship, unload, time, people)
                time, room = time + 1, (capacity if unload else room) - people
                empty_at[ship] -= people
                waiting.append(ship)


def _swapped(order: Order, first: int, second: int) -> Order:
    ships = list(order)
    ships[first], ships[second] = ships[second], ships[first]
    return tuple(ships)


as_local_problem.register(str | Grid, Tour)
