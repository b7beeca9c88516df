"""Good routes, quickly and with no proof: a greedy one, and better ones by beam search."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from heapq import heapreplace
from math import inf

from ....limits.budget import Budget
from ....search import Node, Problem, beam
from ....search.tracing.runner import goals_of
from ..stops import Leg, Stop, Stops
from .boxes import Call
from .prices import Prices
from .proof import stop_key

BRANCHES = 30  # the beam tries this many of the nearest ships, directly and after unloading
SEAT_WORTH = 0.15  # in people, to a beam that does not trust the bound


def complete(sea: Stops, legs: list[Leg], is_late: Callable[[], bool]) -> tuple[int, list[Call]]:
    """Follow `legs`, then go on by whichever leg saves most per step. Gives saved and calls."""
    stop, saved, calls = sea.initial, 0, list[Call]()
    while True:
        sinks = sea._sinking(stop)
        choices = legs[len(calls) :][:1] or ([] if is_late() else sea._open_legs(stop, sinks))
        options = [(leg, *sea._sail(stop, sinks, leg.ship, leg.unload)) for leg in choices]
        if not options:
            return saved, calls
        now = stop.time
        leg, taken, stop = max(options, key=lambda option: option[1] / (option[2].time - now + 2))
        saved += taken
        calls.append(Call("pickup", leg.ship, leg.unload, stop.time - 1))


class _Promising(Problem):
    """Stop-to-stop Coast Guard, without the legs that can't win or wouldn't stay in the beam.

    A stop is judged by who has been saved, plus `trust` times the bound on who still can be.
    The bound is too hopeful, so in a crowded sea a `trust` below 1 often does better.
    """

    def __init__(self, prices: Prices, best: int, width: int, trust: float) -> None:
        self.sea, self.prices, self.best, self.trust = prices.sea, prices, best, trust
        self.initial, self.people = self.sea.initial, self.sea._waiting(self.sea.initial)
        self.leaders = defaultdict[int, list[float]](lambda: [-inf] * width)  # a heap for each time
        self.hopes: dict[Stop, float] = {}
        self.records: dict[Hashable, list[tuple[int, int, int]]] = {}
        self.by_gap: dict[tuple[int, bool], list[tuple[int, int]]] = {}

    def is_goal(self, state: Stop) -> bool:
        return self.sea.is_goal(state)

    def h(self, state: Stop) -> float:
        return self.sea._waiting(state) - self.hopes.get(state, 0)

    def _nearest(self, at: int, unload: bool) -> list[tuple[int, int]]:
        if (at, unload) not in self.by_gap:
            gaps = self.sea._unloading(at) if unload else self.sea._direct[at]
            self.by_gap[at, unload] = sorted((gap, ship) for ship, gap in enumerate(gaps))
        return self.by_gap[at, unload]

    def expand(self, node: Node) -> list[Node]:
        sea, stop = self.sea, node.state
        sinks, waiting = sea._sinking(stop), sea._waiting(stop)
        saved = self.people - node.g - waiting
        legs = list(self._legs(stop, sinks, saved))
        if not legs and saved <= self.best:
            return []
        return [
            Node(state, node, leg, node.g + deaths, node.depth + 1)
            for leg, state, deaths in sea._follow(stop, sinks, legs)
        ]

    def _legs(self, stop: Stop, sinks: list[int], saved: int) -> Iterator[Leg]:
        """Judged from the tables alone, since most legs aren't worth building a state for."""
        sea, prices, trust, leaders = self.sea, self.prices, self.trust, self.leaders
        capacity = sea.grid.capacity
        for unload, room in ((False, stop.room), (True, capacity if stop.room < capacity else 0)):
            tries, refund, refund_time = BRANCHES if room else 0, 0.0, 0
            for gap, ship in self._nearest(stop.at, unload):
                if not tries:
                    break
                time = stop.time + gap + 1
                if (people := sinks[ship] - time + 1) <= 0:
                    continue
                tries -= 1
                if time != refund_time:
                    refund, refund_time = prices.refund(stop.changed, time), time
                taken = people if people < room else room
                seats = room - taken
                hope = refund + prices.onward(ship, time, seats)
                if (whole := prices.sinks[ship] - time) > 0:
                    hope -= prices.prices[ship] * taken / (whole + 1)
                score = saved + taken + trust * hope + (1 - trust) * SEAT_WORTH * seats
                if score > leaders[time][0] and saved + taken + hope > self.best:
                    after = sea._sail(stop, sinks, ship, unload)[1]
                    if self._sets_record(after, saved + taken):
                        heapreplace(leaders[time], score)
                        self.hopes[after] = score - saved - taken
                        yield sea._legs[ship][unload]

    def _sets_record(self, stop: Stop, saved: int) -> bool:
        """Keeps the beam varied: the same ships in another order must do better, or be quicker."""
        records = self.records.setdefault(stop_key(stop), [])
        for time, room, most in records:
            if time <= stop.time and most >= saved + max(0, stop.room - room):
                return False
        records.append((stop.time, stop.room, saved))
        return True


def by_beam(prices: Prices, best: int, width: int, trust: float, budget: Budget) -> list[Leg]:
    """A route that saves more than `best`, or none. Boats compete with others of the same time."""
    problem = _Promising(prices, best, width, trust)
    goals = list(goals_of(beam, problem, budget, width=width, level=lambda node: node.state.time))
    return [node.action for goal in goals for node in goal.path() if isinstance(node.action, Leg)]
