"""Would OPT do better if it annealed its best route after each beam? Deaths after 10 s."""

from collections.abc import Iterator
from inspect import unwrap
from itertools import product
from random import Random
from time import process_time
from typing import NamedTuple
from unittest.mock import patch

from coastguard import gen_grid
from coastguard.limits import budget
from coastguard.search.local import LocalProblem, simulated_annealing
from coastguard.worlds.rescue import Rescue, optimal
from coastguard.worlds.rescue.opt import solver
from coastguard.worlds.rescue.opt.routes import complete
from coastguard.worlds.rescue.stops import Leg, Stops

# These were found by trial. The temperatures are in people.
HOT, COLD = 5.0, 1.2
NEAR = 25  # a new ship is one of this many nearest to the ship before it
ONE_MORE_CHANGE = 0.4
CHANGES = ("add", "add", "replace", "remove", "unload", "swap", "reverse", "rotate")


class Route(NamedTuple):
    saved: int
    legs: list[Leg]


class _Routes(LocalProblem):
    """Starts from `legs`. Unlike in a `Tour`, a ship may come twice, and any leg may unload."""

    def __init__(self, sea: Stops, legs: list[Leg]) -> None:
        self.sea, self.legs = sea, legs
        ships = range(len(sea._sinks))
        self.near = [sorted(ships, key=gaps.__getitem__)[:NEAR] for gaps in sea._direct]

    def random_state(self, rng: Random) -> Route:
        return self._follow(self.legs)

    def value(self, state: Route) -> int:
        return state.saved

    def random_neighbour(self, state: Route, rng: Random) -> Route:
        legs = state.legs.copy()
        self._change(legs, rng)
        while rng.random() < ONE_MORE_CHANGE:
            self._change(legs, rng)
        return self._follow(legs)

    def _change(self, legs: list[Leg], rng: Random) -> None:
        first, last = int(rng.random() * len(legs)), int(rng.random() * len(legs))
        part = slice(min(first, last), max(first, last) + 1)
        match rng.choice(CHANGES) if legs else "add":
            case "add":
                place = rng.randrange(len(legs) + 1)
                legs.insert(place, self._new_leg(legs, place, rng))
            case "replace":
                legs[first] = self._new_leg(legs, first, rng)
            case "remove":
                del legs[first]
            case "unload":
                legs[first] = self.sea._legs[legs[first].ship][not legs[first].unload]
            case "swap":
                legs[first], legs[last] = legs[last], legs[first]
            case "reverse":
                legs[part] = legs[part][::-1]
            case "rotate":
                cut = rng.randrange(part.start, part.stop)
                legs[part] = legs[cut : part.stop] + legs[part.start : cut]

    def _new_leg(self, legs: list[Leg], place: int, rng: Random) -> Leg:
        before = legs[place - 1].ship if place else self.sea.initial.at
        return self.sea._legs[rng.choice(self.near[before])][rng.random() < 0.25]

    def _follow(self, legs: list[Leg]) -> Route:
        """Mends the route on the way: a full boat unloads, and an empty ship is skipped."""
        sea, capacity = self.sea, self.sea.grid.capacity
        at, time, room, _ = sea.initial
        sinks, saved, mended = sea._sinks.copy(), 0, []
        for ship, unload, _ in legs:
            unload = room == 0 or (unload and room < capacity)
            if unload:
                arrival, seats = time + sea._unloading(at)[ship], capacity
            else:
                arrival, seats = time + sea._direct[at][ship], room
            if (people := sinks[ship] - arrival) > 0:
                taken = people if people < seats else seats
                sinks[ship] -= taken
                saved += taken
                at, time, room = ship, arrival + 1, seats - taken
                mended.append(sea._legs[ship][unload])
        return Route(saved, mended)


class AnnealingSolver(solver.Solver):
    turn = 0

    def _adopt(self, legs: list[Leg]) -> Iterator:
        for plan in super()._adopt(legs):
            _, calls = complete(self.sea, legs, lambda: False)
            self.legs = [self.sea._legs[call.ship][call.unload] for call in calls]
            yield plan

    def _prove(self, prices, effort, share) -> Iterator:
        if not share:  # once in each turn, just after the beam
            if self.turn:
                yield from self._anneal()
            self.turn += 1
        yield from super()._prove(prices, effort, share)

    def _anneal(self) -> Iterator:
        steps = int(600 * 3**self.turn * (1 - solver.PROVABLE_SHIPS / len(self.sea._sinks)))
        search = unwrap(simulated_annealing)  # the bare loop, since OPT has its own budget
        for route, _ in search(_Routes(self.sea, self.legs), Random(steps), steps, HOT, COLD):
            self.budget.look()
            if route.saved > self.saved:
                yield from self._adopt(route.legs)


def compare(name, grid):
    without = optimal(Rescue(grid), progress=False).cost.deaths
    with patch.object(solver, "Solver", AnnealingSolver):
        deaths = optimal(Rescue(grid), progress=False).cost.deaths
    print(f"{name}: {deaths} with, {without} without", flush=True)


if __name__ == "__main__":
    with patch.object(budget, "perf_counter", process_time):
        for ships, seed in product((50, 100, 200), range(10, 15)):
            grid = gen_grid(seed, rows=15, columns=15, ships=ships, stations=min(20, ships // 5))
            compare(f"{ships} ships, seed {seed}", grid)
