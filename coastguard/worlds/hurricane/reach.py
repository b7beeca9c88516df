"""Who could still be saved in the time that is left."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

import networkx as nx

from .town import MAX_VERTICES, Town

ROUNDING = 1e-10
REMEMBERED = 200_000


class StillPossible(NamedTuple):
    """Upper bounds on how many more each driver can save, and both; and who is not yet lost."""

    each: tuple[int, int]
    together: int
    loads: tuple[int, int]
    waiting: frozenset[Any]


class Distances:
    """Shortest times for an empty car, if every road takes `pause` longer than its weight.

    Each is found when it is first needed, so that the work comes under a search's time limit.
    """

    def __init__(self, roads: "nx.Graph[Any]", shelters: Collection[Any], pause: float) -> None:
        self.roads, self.pause = roads, pause
        self.to = lru_cache(2 * MAX_VERTICES)(self._to)
        self.to_shelter = self._to(shelters)

    def _to(self, ends: Collection[Any]) -> Mapping[Any, float]:
        """From each vertex to the nearest of `ends`."""

        def time(here: Any, there: Any, road: Any) -> float:
            return road["weight"] + self.pause

        found = nx.multi_source_dijkstra_path_length(self.roads, ends, weight=time) if ends else {}
        return dict.fromkeys(self.roads, inf) | found


class Reach:
    def __init__(self, town: Town, k: float) -> None:
        self.k, self.deadline, self.people = k, town.deadline + ROUNDING, town.people
        roads: nx.Graph[Any] = nx.empty_graph(town.vertices)
        # Of parallel roads the shortest is added last, and stays.
        roads.add_weighted_edges_from(sorted(town.edges, key=lambda edge: -edge[2]))
        self.alone = Distances(roads, town.shelters, 0)
        # The clock is shared, so between two crossings the other driver uses some of it.
        pause = min([1, *(weight for _, _, weight in town.edges)])
        self.in_turns = Distances(roads, town.shelters, pause)
        self.possible = lru_cache(REMEMBERED)(self._possible)
        self.to_next_stop = lru_cache(REMEMBERED)(self._to_next_stop)
        self._in_range = lru_cache(REMEMBERED)(self._find_in_range)
        self._still_possible = lru_cache(REMEMBERED)(self._add_up)

    def _possible(self, vertex: Any, load: int, clock: float, waiting: frozenset[Any]) -> int:
        """The estimate's count: the load is carried all the way to each vertex, and on from it."""
        left, k, alone = self.deadline - clock, self.k, self.alone
        total = load if alone.to_shelter[vertex] * (1 + k * load) <= left else 0
        from_here = alone.to((vertex,))
        for home in waiting:
            there = from_here[home] * (1 + k * load)
            back = alone.to_shelter[home] * (1 + k * (load + self.people[home]))
            total += self.people[home] if there + back <= left else 0
        return total

    def _to_next_stop(self, vertex: Any, loaded: bool, waiting: frozenset[Any]) -> float:
        """The distance to the nearest shelter if loaded, and otherwise to the nearest people."""
        if loaded:
            return self.alone.to_shelter[vertex]
        return min(map(self.alone.to((vertex,)).__getitem__, waiting), default=inf)

    def still_possible(self, state: Any, depth: float) -> StillPossible:
        """An estimate ignores the other driver, so bounds must too, unless there is no cutoff."""
        (first, second), turn, clock, waiting = state
        times = self.in_turns if depth == inf else self.alone
        return self._still_possible(
            self._in_range(times, first.vertex, first.load, clock, turn == 0),
            self._in_range(times, second.vertex, second.load, clock, turn == 1),
            waiting,
        )

    def _find_in_range(
        self, times: Distances, vertex: Any, load: int, clock: float, moves_next: bool
    ) -> tuple[int, frozenset[Any]]:
        """Unlike `possible`, this allows for dropping the load on the way."""
        left = self.deadline - clock + (times.pause if moves_next else 0)
        from_here = times.to((vertex,))

        def to_shelter(start: Any, people: int) -> float:
            slowing = self.k * people * self.alone.to_shelter[start] if self.k * people else 0
            return times.to_shelter[start] + slowing

        near = frozenset(
            home
            for home, people in self.people.items()
            if from_here[home] + to_shelter(home, people) <= left
        )
        return load if to_shelter(vertex, load) <= left else 0, near

    def _add_up(self, first: Any, second: Any, waiting: frozenset[Any]) -> StillPossible:
        (load_1, near_1), (load_2, near_2) = first, second
        near = waiting & (near_1 | near_2)
        one, two, either = (
            sum(self.people[home] for home in near & homes) for homes in (near_1, near_2, near)
        )
        loads = load_1, load_2
        return StillPossible((load_1 + one, load_2 + two), sum(loads) + either, loads, near)
