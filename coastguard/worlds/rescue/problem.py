"""The rules of Coast Guard: the action happens first, then time passes."""

from __future__ import annotations

from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from ...search.inheriting import says_so
from ...search.listed import ListedProblem
from .cost import Cost
from .grid import BOX_LIFE, Cell, Grid, Ship, distance, spell, station_between
from .heuristics import best_order
from .text import parse

MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
ACTIONS = ("pickup", "drop", "retrieve", *MOVES)  # the order in which searches try them

Ships = tuple[Ship, ...]
_box_life = attrgetter("box_life")


class State(NamedTuple):
    """Everything that the future depends on. Deaths so far are cost, not state.

    boat: the boat's cell, as (row, column).
    aboard: how many passengers it carries.
    ships: a tuple with every `Ship`, as it is now.

    >>> print(State((1, 2), 0, ()))
    boat at 1,2 with 0
    """

    boat: Cell
    aboard: int
    ships: Ships

    def __str__(self) -> str:
        return f"boat at {spell(self.boat)} with {self.aboard}"


class Rescue(ListedProblem[State, str]):
    """The Coast Guard problem on one grid.

    grid: the course's grid string, or a `Grid`.

    >>> problem = Rescue("3,4;97;1,2;0,1;3,2,65;")
    >>> problem.result(problem.initial, "down").ships
    (Ship(cell=(3, 2), passengers=64, box_life=20),)
    """

    zero_cost = Cost(0, 0)

    def __init__(self, grid: str | Grid) -> None:
        self.grid = grid = parse(grid)
        self.initial = State(grid.boat, 0, grid.ships)
        self._ship_at = {ship.cell: index for index, ship in enumerate(grid.ships)}
        self._stations = frozenset(grid.stations)
        self._by_station: dict[tuple[Cell, Cell], int] = {}
        cells = {(row, column) for row in range(grid.rows) for column in range(grid.columns)}
        self._neighbours = {
            (row, column): [
                (name, there)
                for name, (down, right) in MOVES.items()
                if (there := (row + down, column + right)) in cells
            ]
            for row, column in sorted(cells)
        }

    @property
    def has_usual_rules(self) -> bool:
        """False for a subclass that changes the moves, their costs or the goal."""
        return self._is_unchanged and type(self).is_goal is Rescue.is_goal

    @cached_property
    def _has_usual_costs(self) -> bool:
        """Whether each move that is left is a usual one, and costs its deaths and lost boxes."""
        methods = "result", "action_cost", "successors", "moves_from", "expand"
        return self.zero_cost is Rescue.zero_cost and not any(map(self._replaces, methods))

    @property
    def _suits_our_heuristics(self) -> bool:
        """They stay sound if a subclass only takes actions away."""
        return self._has_usual_costs and not self._replaces("is_goal")

    def __repr__(self) -> str:
        return f"Rescue({str(self.grid)!r})"

    def _moves(self, state: State) -> list[tuple[str, State, Cost]]:
        boat, aboard, ships = state
        later, cost = time_passes(ships)
        options = []
        if (index := self._ship_at.get(boat)) is not None:
            ship = ships[index]
            if taken := min(ship.passengers, self.grid.capacity - aboard):
                left, loss = _replacing(ships, index, Ship(boat, ship.passengers - taken))
                options.append(("pickup", State(boat, aboard + taken, left), loss))
            elif ship.box_life and not ship.passengers:
                left, loss = _replacing(ships, index, Ship(boat, 0, 0))
                options.append(("retrieve", State(boat, aboard, left), loss))
        elif aboard and boat in self._stations:
            options.append(("drop", State(boat, 0, later), cost))
        for move, there in self._neighbours[boat]:
            # The same as State(there, aboard, later), which takes twice as long.
            options.append((move, tuple.__new__(State, (there, aboard, later)), cost))
        return options

    def is_goal(self, state: State) -> bool:
        # A ship with passengers still has its box, so this covers them too.
        return not state.aboard and not any(map(_box_life, state.ships))

    def h(self, state: State) -> Cost:
        """AS2's heuristic. In a subclass that changes the rules it is 0, unless that says so."""
        return best_order(state, self) if self._keeps_h else self.zero_cost

    @cached_property
    def _keeps_h(self) -> bool:
        return self._suits_our_heuristics or says_so(self, Rescue, "h")

    def steps_to_go(self, state: State) -> int:
        """The length of a round that always calls at the nearest ship or box, then unloads."""
        here, steps = state.boat, 0
        calls = [ship for ship in state.ships if ship.box_life]
        unloads = state.aboard or any(ship.passengers for ship in calls)
        for _ in range(min(len(calls), 5)):  # further calls take long to add, and tell little
            gap, ship = min((distance(here, ship.cell), ship) for ship in calls)
            calls.remove(ship)
            here, steps = ship.cell, steps + gap + 1
        return steps + (self.to_station(here) + 1 if unloads else 0)

    def to_station(self, cell: Cell) -> int:
        """How many moves it is from `cell` to the nearest station."""
        return self._to_station[cell]

    def by_station(self, here: Cell, there: Cell) -> int:
        """The fewest steps from `here` to `there` with a drop on the way."""
        if (here, there) not in self._by_station:
            station = station_between(self.grid, here, there)
            self._by_station[here, there] = distance(here, station) + 1 + distance(station, there)
        return self._by_station[here, there]

    @cached_property
    def _to_station(self) -> dict[Cell, int]:
        stations = self.grid.stations
        return {cell: min(distance(cell, other) for other in stations) for cell in self._neighbours}

    def _why_not(self, state: State, action: str) -> str:
        """Why an impossible action is impossible."""
        here, ship = spell(state.boat), ship_here(state)
        if action not in ACTIONS:
            return f"{action!r:.40} is not an action; the actions are {', '.join(ACTIONS)}"
        if action in MOVES:
            return f"{action} from {here} would leave the grid"
        if action == "drop":
            at_station = state.boat in self.grid.stations
            return "nobody is aboard" if at_station else f"there is no station at {here}"
        if ship is None:
            return f"there is no {'ship' if action == 'pickup' else 'wreck'} at {here}"
        if action == "pickup":
            return (
                "the boat is full" if ship.passengers else f"the ship at {here} has no passengers"
            )
        if ship.passengers:
            return (
                f"the ship at {here} still has {ship.passengers} passengers, so it is no wreck yet"
            )
        return f"the box at {here} is gone: it was destroyed or already retrieved"


@lru_cache(maxsize=4096)  # many states differ only in the boat, and can share one fleet
def time_passes(ships: Ships) -> tuple[Ships, Cost]:
    """One time step: each ship loses a passenger, and each wreck's box decays."""
    later = []
    deaths = lost_boxes = 0
    for (row, column), passengers, box_life in ships:
        # The cache takes 10.0 for 10, so it must hold only ints.
        cell, passengers, box_life = (int(row), int(column)), int(passengers), int(box_life)
        if passengers:
            deaths += 1
            passengers -= 1
            box_life = BOX_LIFE if passengers else BOX_LIFE - 1
        elif box_life:
            lost_boxes += box_life == 1
            box_life -= 1
        later.append(Ship(cell, passengers, box_life))
    return tuple(later), Cost(deaths, lost_boxes)


def _replacing(ships: Ships, index: int, ship: Ship) -> tuple[Ships, Cost]:
    return time_passes((*ships[:index], ship, *ships[index + 1 :]))


def ship_here(state: State) -> Ship | None:
    return next((ship for ship in state.ships if ship.cell == state.boat), None)
