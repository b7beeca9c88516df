"""A problem's states and moves written out, with the true cost from each state to a goal."""

import copy
import heapq
import random
from collections.abc import Iterable
from itertools import chain
from math import inf, isclose
from typing import Any

import numpy as np

from ...core.costs import ROUNDING
from ...limits.budget import Budget
from ...search import Node, Problem, astar, greedy
from ...search.profiles import profile_of
from ...search.tracing.runner import uninterrupted, watch
from ...search.tracing.watcher import Watcher
from ...worlds.rescue import Cost

WALKS, WALK_LENGTH, NODES_FOR_A_WALK = 60, 40, 1500


class StateSpace:
    """All reachable states if there are at most `max_states`; else the nearest, and some walks.

    In a sample `to_go` is the cheapest real plan among these states. A heuristic above that is
    still certainly wrong, but one below it may be wrong too.
    """

    def __init__(self, problem: Problem, max_states: int, budget: Budget) -> None:
        self.problem, self.paired = problem, isinstance(problem.zero_cost, Cost)
        if isinstance(problem.zero_cost, tuple) and not self.paired:
            raise ValueError("an audit needs costs that are numbers, or Coast Guard's Cost")
        self.states = [problem.initial]
        self._numbers = {problem.initial: 0}
        # For each state: from where, by which action, and the two parts of the cost.
        self._into: list[list[tuple[int, Any, float, float]]] = [[]]
        self.goals: list[int] = []
        self._expanded: set[int] = set()
        watcher = Watcher(problem, budget)  # it names the same slips as in a search
        uninterrupted(watch(watcher, lambda: self._expand_nearest(watcher, max_states)))
        self.exhaustive = len(self._expanded) == len(self.states)
        if not self.exhaustive:
            self._add_walks(budget)
        self._work_back()

    def _expand_nearest(self, watcher: Watcher, max_states: int) -> None:
        while len(self._expanded) < len(self.states) <= max_states:
            self._expand(watcher, len(self._expanded))

    def _expand(self, problem: Problem, number: int) -> None:
        states, numbers, into = self.states, self._numbers, self._into
        if problem.is_goal(states[number]):
            self.goals.append(number)
        else:
            for child in problem.expand(Node(states[number], g=problem.zero_cost)):
                other = numbers.setdefault(child.state, len(states))
                if other == len(states):
                    states.append(child.state)
                    into.append([])
                first, second = child.g if self.paired else (child.g, 0)
                into[other].append((number, child.action, float(first), float(second)))
        self._expanded.add(number)

    def _add_walks(self, budget: Budget) -> None:
        """Random walks, each ended by a good plan: the states near the start reach no goal."""
        problem, rng = self.problem, random.Random(0)
        deadline = budget.seconds + budget.time_limit / 2
        walks, rest = [profile_of(problem).good_path()], copy.copy(problem)
        for number in range(WALKS):
            if budget.seconds > deadline:
                break
            walk = [problem.initial]
            for _ in range(number * WALK_LENGTH // WALKS):
                if problem.is_goal(walk[-1]) or not (options := list(problem.successors(walk[-1]))):
                    break
                walk.append(rng.choice(options)[1])
            rest.initial = walk[-1]
            for search in (astar, greedy):
                result = search(rest, max_nodes=NODES_FOR_A_WALK, time_limit=1, progress=False)
                if states := uninterrupted(result).states:
                    walks.append(walk + states[1:])
                    break
        for state in (state for walk in walks for state in walk):
            known = self._numbers.get(state)  # a state with no __eq__ is never found again
            if known is not None and known not in self._expanded:
                self._expand(problem, known)

    def _work_back(self) -> None:
        """Dijkstra's algorithm from all the goals at once, along the moves reversed."""
        count = len(self.states)
        to_go, self.steps = [(inf, 0.0)] * count, [0] * count
        self._next: dict[int, tuple[Any, int]] = {}  # the best action, and where it leads
        heap = [((0.0, 0.0), 0, goal) for goal in sorted(self.goals)]
        for goal in self.goals:
            to_go[goal] = 0.0, 0.0
        while heap:
            cost, steps, number = heapq.heappop(heap)
            if cost == to_go[number]:
                for before, action, first, second in self._into[number]:
                    total = cost[0] + first, cost[1] + second
                    if _is_cheaper(total, to_go[before]):
                        to_go[before], self.steps[before] = total, steps + 1
                        self._next[before] = action, number
                        heapq.heappush(heap, (total, steps + 1, before))
        moves = list(chain.from_iterable(self._into))
        self.to_go, self.costs = as_table(to_go), as_table(move[2:] for move in moves)
        self.sources = np.array([move[0] for move in moves], dtype=np.int64)
        self.actions = [move[1] for move in moves]
        self.targets = np.repeat(np.arange(count), [len(moves) for moves in self._into])

    def as_cost(self, pair: Any) -> Any:
        first, second = (
            int(part) if float(part).is_integer() else float(f"{part:.12g}") for part in pair
        )
        return Cost(first, second) if self.paired or second else first

    def depth(self, number: int) -> int:
        """The number of actions on the way by which a state was first reached."""
        depth = 0
        while number:
            number, depth = self._into[number][0][0], depth + 1
        return depth

    def plan(self, number: int) -> list[Any]:
        actions = []
        while number in self._next:
            action, number = self._next[number]
            actions.append(action)
        return actions


def _is_cheaper(pair: tuple[float, float], other: tuple[float, float]) -> bool:
    return pair[1] < other[1] if isclose(pair[0], other[0], rel_tol=ROUNDING) else pair < other


def as_table(pairs: Iterable[Any]) -> Any:
    """Every cost as two columns. The second is 0 unless costs are pairs."""
    return np.fromiter(chain.from_iterable(pairs), float).reshape(-1, 2)
