"""Two drivers, one clock, and three things that they might want."""

from collections import Counter
from collections.abc import Hashable, Sequence
from copy import copy
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from ..._numbers import number, whole
from ...search.games import Game
from .reach import Reach
from .town import Town

GAMES = ("adversarial", "semi-cooperative", "cooperative")
NO_OP = "no-op"
FINEST = 10**9  # ticks to one unit of time


class Road(NamedTuple):
    """The action of crossing an edge."""

    to: Any
    weight: float

    def __str__(self) -> str:
        return f"to {self.to}"


class Driver(NamedTuple):
    vertex: Any
    load: int
    saved: int


class State(NamedTuple):
    """`turn` is 0 for driver 1, and `waiting` holds the vertices whose people are still there."""

    drivers: tuple[Driver, Driver]
    turn: int
    clock: float
    waiting: frozenset[Any]


class Evacuation(Game[State, Any]):
    """One of the three games on a town. Its value is what driver 1 wants high.

    In the semi-cooperative game a value is the pair of scores.

    town: the `Town` to play in.
    game: "adversarial", "semi-cooperative" or "cooperative".
    starts: a vertex for each driver, or None for the first and the last.
    k: how much each person aboard slows a car.
    random_driver: 1 or 2, if that driver's moves are chance, with all its actions equally likely.
        The semi-cooperative value is then one number: the other driver's score.

    >>> from coastguard.worlds.hurricane import example
    >>> Evacuation(example(), starts=(4, 1)).initial.drivers[0]
    Driver(vertex=4, load=3, saved=0)
    """

    def __init__(
        self,
        town: Town,
        game: str = "semi-cooperative",
        starts: Sequence[Any] | None = None,
        k: float = 0,
        random_driver: int | None = None,
    ) -> None:
        if not isinstance(town, Town):
            raise TypeError(f"expected a Town, such as load(path), not {town!r:.60}")
        self.town: Town = town
        self.name: str = _game_named(game)
        self.k: float = number("k", k, 0)
        if random_driver is not None:
            random_driver = whole("random_driver", random_driver, 1, 2)
        self.random_driver: int | None = random_driver
        self._roads: dict[Any, list[Any]] = {vertex: [] for vertex in town.vertices}
        for here, there, weight in town.edges:
            self._roads[here].append(Road(there, weight))
            self._roads[there].append(Road(here, weight))
        self._reach: Reach = Reach(town, k)
        # Every time is a whole number of ticks, so rounding can't make a driver miss the deadline.
        times = {town.deadline, *(weight for _, _, weight in town.edges)}
        ticks = 1
        for time in times:
            if ticks < FINEST:
                ticks = lcm(ticks, _denominator(time))
        self._ticks: int = min(FINEST, ticks * _denominator(k))
        self._deadline: float = self._rounded(town.deadline)
        waiting, drivers = frozenset(self.town.people), []
        for vertex in _starts(town, starts):
            driver, waiting = self._arrive(vertex, 0, 0, waiting)
            drivers.append(driver)
        self.initial = State((drivers[0], drivers[1]), 0, 0, waiting)

    def against_chance(self, turn: int) -> "Evacuation":
        """The game as the driver with that turn sees it, if the other moves at random."""
        game = copy(self)
        game.random_driver = 2 - turn
        return game

    def to_move(self, state: State) -> int:
        return state.turn

    def actions(self, state: State) -> list[Any]:
        return [*self._roads[state.drivers[state.turn].vertex], NO_OP]

    def chances(self, state: State) -> dict[Any, float] | None:
        if state.turn + 1 != self.random_driver:
            return None
        actions = self.actions(state)
        return {action: n / len(actions) for action, n in Counter(actions).items()}

    def result(self, state: State, action: Any) -> State:
        drivers, turn, clock, waiting = state
        if action == NO_OP:
            return State(drivers, 1 - turn, self._rounded(clock + 1), waiting)
        _, load, saved = drivers[turn]
        clock = self._rounded(clock + action.weight * (1 + self.k * load))
        if clock <= self._deadline:
            driver, waiting = self._arrive(action.to, load, saved, waiting)
            drivers = (drivers[0], driver) if turn else (driver, drivers[1])
        return State(drivers, 1 - turn, clock, waiting)

    def _arrive(
        self, vertex: Any, load: int, saved: int, waiting: frozenset[Any]
    ) -> tuple[Driver, frozenset[Any]]:
        if vertex in waiting:
            load, waiting = load + self.town.people[vertex], waiting - {vertex}
        if vertex in self.town.shelters:
            load, saved = 0, saved + load
        return Driver(vertex, load, saved), waiting

    def _rounded(self, time: float) -> float:
        return round(time) if self._ticks == 1 else round(time * self._ticks) / self._ticks

    def is_over(self, state: State) -> bool:
        (first, second), _, clock, waiting = state
        return clock >= self._deadline or not (waiting or first.load or second.load)

    def utility(self, state: State) -> Any:
        first, second = state.drivers
        return self.combine(first.saved, second.saved)

    def estimate(self, state: State) -> Any:
        first, second = state.drivers
        return self.combine(
            first.saved + self.possible(state, first) / 2,
            second.saved + self.possible(state, second) / 2,
        )

    def possible(self, state: State, driver: Driver) -> int:
        """The people that `driver` could still save, judging each vertex alone."""
        return self._reach.possible(driver.vertex, driver.load, state.clock, state.waiting)

    def combine(self, first: float, second: float) -> Any:
        """The value of these two scores, in this game."""
        if self.name == "semi-cooperative":
            if self.random_driver:
                return first if self.random_driver == 2 else second
            return first, second
        return first - second if self.name == "adversarial" else first + second

    def maximises(self, state: State) -> bool:
        if self.random_driver and self.name == "semi-cooperative":
            return True
        return state.turn == 0 or self.name == "cooperative"

    def preference(self, state: State, scores: Any) -> Any:
        return scores[::-1] if state.turn else scores

    def promise(self, state: State, child: State) -> tuple[float, ...]:
        """For move ordering: first get people, and then get nearer to the next job."""
        driver = child.drivers[state.turn]
        to_next_stop = self._reach.to_next_stop(driver.vertex, bool(driver.load), child.waiting)
        return driver.saved + driver.load, driver.saved, -to_next_stop

    def position(self, state: State, depth: float) -> tuple[Hashable, Any]:
        (first, second), turn, clock, waiting = state
        loads = first.load, second.load
        if not self.k:  # people who can't be saved don't even slow a car, so forget them
            *_, loads, waiting = self._reach.still_possible(state, depth)
        rest = first.vertex, second.vertex, loads, turn, clock, waiting
        return rest, self.combine(first.saved, second.saved)

    def limits(self, state: State, depth: float) -> tuple[float, float]:
        now, most = self.utility(state), self._reach.still_possible(state, depth)
        if self.name == "adversarial":
            return now - most.each[1], now + most.each[0]
        return now, now + most.together

    def is_settled(self, state: State, depth: float, best: Any, rival: Any) -> bool:
        """There are only so many people: what the mover has secured, the other can't have."""
        mover, other = state.turn, 1 - state.turn
        mine, theirs = state.drivers[mover].saved, state.drivers[other].saved
        most = self._reach.still_possible(state, depth)
        left = theirs + min(most.each[other], mine + most.together - best[mover])
        if best[mover] >= mine + most.each[mover] and best[other] >= left:
            return True
        if rival is None:
            return False
        return (left, mine + most.together + theirs - left) <= (rival[other], rival[mover])


def _denominator(time: float) -> int:
    return Fraction(float(time)).limit_denominator(FINEST).denominator


def _game_named(name: str) -> str:
    letters = "".join(filter(str.isalpha, str(name).lower()))
    for game in GAMES:
        if letters == game.replace("-", ""):
            return game
    raise ValueError(f"game must be one of {', '.join(GAMES)}, not {name!r:.40}")


def _starts(town: Town, starts: Sequence[Any] | None) -> Sequence[Any]:
    if starts is None:
        return town.vertices[0], town.vertices[-1]
    if not hasattr(starts, "__len__") or len(starts) != 2:
        raise ValueError(f"starts must be two vertices, one for each driver, not {starts!r:.40}")
    for vertex in starts:
        if vertex not in town.vertices:
            raise ValueError(f"starts: the town has no vertex {vertex!r:.40}")
    return starts
