"""Coast Guard with larger moves: from one pickup straight to the next. It counts deaths only.

Arriving earlier never loses anyone, so nothing but the order of the pickups matters, and whether
the boat unloads between them. The fewest deaths here are the fewest in the real problem.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from operator import add
from typing import NamedTuple

from ...search.inheriting import inherits
from ...search.listed import ListedProblem
from .grid import Cell, Grid, distance, spell
from .text import parse

Changes = tuple[tuple[int, int], ...]


class Stop(NamedTuple):
    """The boat at ship number `at`, or at its start if that is the number of ships.

    A ship is described by the time at which it will be empty, so it holds that minus `time`
    people. `changed` has (ship, that time) for the ships that pickups have changed, with 0
    for emptied. A ship that would have sunk by now anyway is left out, so that states merge.
    """

    at: int
    time: int
    room: int
    changed: Changes


class Leg(NamedTuple):
    """Sail to a ship and pick up there, unloading at the best station on the way or not."""

    ship: int
    unload: bool
    cell: Cell

    def __str__(self) -> str:
        ship = f"ship {spell(self.cell)}"
        return f"unload, then {ship}" if self.unload else ship


GIVE_UP = "let the rest sink"


class Stops(ListedProblem[Stop, Leg | str]):
    """Stop-to-stop Coast Guard. A cost is a number of deaths.

    grid: the course's grid string, or a `Grid`.

    >>> from coastguard.search import astar
    >>> astar(Stops("6,5;45;0,1;4,4,2,0;1,3,70,3,1,12;")).cost
    21
    """

    def __init__(self, grid: str | Grid) -> None:
        self.grid = grid = parse(grid)
        self._cells = cells = [*(ship.cell for ship in grid.ships), grid.boat]
        self._sinks = [ship.passengers for ship in grid.ships]
        self._end = max(self._sinks, default=0)
        self._direct = [[distance(here, there) for there in cells[:-1]] for here in cells]
        self._to_stations = [[distance(cell, s) for s in grid.stations] for cell in cells[:-1]]
        self._by_station: dict[int, list[int]] = {}
        self._legs = [
            [Leg(n, unload, cell) for unload in (False, True)] for n, cell in enumerate(cells)
        ]
        afloat = (sum(sinks > time for sinks in self._sinks) for time in range(self._end))
        self._deaths_by = [0, *accumulate(afloat)]  # if nobody is picked up
        self.initial = Stop(len(grid.ships), 0, grid.capacity, ())

    def _unloading(self, at: int) -> list[int]:
        """The steps to each ship, with a drop on the way."""
        if at not in self._by_station:
            outward = [distance(self._cells[at], station) + 1 for station in self.grid.stations]
            self._by_station[at] = [min(map(add, outward, rest)) for rest in self._to_stations]
        return self._by_station[at]

    def _moves(self, state: Stop) -> Iterator[tuple[Leg | str, Stop, int]]:
        sinks = self._sinking(state)
        return self._follow(state, sinks, list(self._open_legs(state, sinks)))

    def _follow(
        self, state: Stop, sinks: list[int], legs: list[Leg]
    ) -> Iterator[tuple[Leg | str, Stop, int]]:
        waiting = self._waiting(state)
        for leg in legs:
            taken, after = self._sail(state, sinks, leg.ship, leg.unload)
            yield leg, after, waiting - taken - self._waiting(after)
        if waiting and not legs:
            yield GIVE_UP, state._replace(time=self._end, changed=()), waiting

    def is_goal(self, state: Stop) -> bool:
        return not self._waiting(state)

    def h(self, state: Stop) -> int:
        """Each ship loses at least as many as it is far away."""
        if not self._keeps_h:
            return 0
        gaps = zip(self._sinking(state), self._direct[state.at], strict=True)
        return sum(min(sinks - state.time, gap) for sinks, gap in gaps if sinks > state.time)

    @cached_property
    def _keeps_h(self) -> bool:
        return inherits(self, Stops, "h")

    def _sinking(self, state: Stop) -> list[int]:
        """When each ship will be empty."""
        sinks = self._sinks.copy()
        for ship, time in state.changed:
            sinks[ship] = time
        return sinks

    def _waiting(self, state: Stop) -> int:
        now = min(state.time, self._end)
        taken = sum(self._sinks[ship] - max(now, sinks) for ship, sinks in state.changed)
        return self._deaths_by[-1] - self._deaths_by[now] - taken

    def _open_legs(self, state: Stop, sinks: list[int]) -> Iterator[Leg]:
        """The legs that would take somebody aboard."""
        for unload in (False, True):
            if state.room < self.grid.capacity if unload else state.room:
                gaps = self._unloading(state.at) if unload else self._direct[state.at]
                for ship, gap in enumerate(gaps):
                    if sinks[ship] > state.time + gap:
                        yield self._legs[ship][unload]

    def _sail(self, state: Stop, sinks: list[int], ship: int, unload: bool) -> tuple[int, Stop]:
        """How many an open leg takes aboard, and where it ends."""
        at, time, room, changed = state
        if unload:
            time, room = time + self._unloading(at)[ship], self.grid.capacity
        else:
            time += self._direct[at][ship]
        taken = min(room, sinks[ship] - time)
        time += 1
        changes = dict(changed)
        changes[ship] = sinks[ship] - taken
        return taken, Stop(
            ship, time, room - taken, self._still_changed(sorted(changes.items()), time)
        )

    def _still_changed(self, changes: Iterable[tuple[int, int]], time: int) -> Changes:
        whole = self._sinks
        return tuple([(n, end if end > time else 0) for n, end in changes if whole[n] > time])
