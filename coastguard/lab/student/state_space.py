"""A problem's states and moves written out, with the true cost from each state to a goal."""

import copy
import heapq
import random
from contextlib import suppress
from math import inf
from typing import Any

import numpy as np

from ...search import Problem, astar, greedy
from ...search.tracing.budget import Budget, LimitReached
from ...search.tracing.runner import uninterrupted
from ...worlds.rescue import Cost
from ...worlds.rescue.grid import MAX_SHIPS
from ..profiles import profile_of

DEATH = MAX_SHIPS + 1  # more than all the boxes together, so one number orders costs exactly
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
        self._into: list[list[tuple[int, Any]]] = [[]]  # for each state: (from where, cost)
        self.goals: list[int] = []
        self._expanded: set[int] = set()
        number = 0
        with suppress(LimitReached):
            while number < len(self.states) <= max_states:
                budget.spend_node()
                self._expand(number)
                number += 1
        self.exhaustive = number == len(self.states)
        if not self.exhaustive:
            self._add_walks(budget)
        self._work_back()

    def _expand(self, number: int) -> None:
        self._expanded.add(number)
        states, numbers, into = self.states, self._numbers, self._into
        if self.problem.is_goal(states[number]):
            self.goals.append(number)
            return
        for _, result, cost in self.problem.successors(states[number]):
            other = numbers.setdefault(result, len(states))
            if other == len(states):
                states.append(result)
                into.append([])
            into[other].append((number, cost[0] * DEATH + cost[1] if self.paired else cost))

    def _add_walks(self, budget: Budget) -> None:
        """Random walks, each ended by a good plan: the states near the start reach no goal."""
        problem, rng = self.problem, random.Random(0)
        deadline = budget.seconds + budget.time_limit / 2
        walks = [profile_of(problem).good_path()]
        for number in range(WALKS):
            if budget.seconds > deadline:
                break
            walk = [problem.initial]
            for _ in range(number * WALK_LENGTH // WALKS):
                if problem.is_goal(walk[-1]) or not (options := list(problem.successors(walk[-1]))):
                    break
                walk.append(rng.choice(options)[1])
            rest = copy.copy(problem)
            rest.initial = walk[-1]
            for search in (astar, greedy):
                result = search(rest, max_nodes=NODES_FOR_A_WALK, time_limit=1, progress=False)
                if states := uninterrupted(result).states:
                    walks.append(walk + states[1:])
                    break
        for state in (state for walk in walks for state in walk):
            if self._numbers[state] not in self._expanded:
                self._expand(self._numbers[state])

    def _work_back(self) -> None:
        """Dijkstra's algorithm from all the goals at once, along the moves reversed."""
        count = len(self.states)
        to_go, self.steps, self.next = [inf] * count, [0] * count, [-1] * count
        heap: list[tuple[Any, int, int]] = [(0, 0, goal) for goal in sorted(self.goals)]
        for goal in self.goals:
            to_go[goal] = 0
        while heap:
            cost, steps, number = heapq.heappop(heap)
            if cost == to_go[number]:
                for before, step in self._into[number]:
                    if cost + step < to_go[before]:
                        to_go[before], self.steps[before] = cost + step, steps + 1
                        self.next[before] = number
                        heapq.heappush(heap, (cost + step, steps + 1, before))
        self.to_go = self._pairs(to_go)
        self.sources = np.array([n for moves in self._into for n, _ in moves], dtype=np.int64)
        self.targets = np.repeat(np.arange(count), [len(moves) for moves in self._into])
        self.costs = self._pairs([cost for moves in self._into for _, cost in moves])

    def _pairs(self, costs: list[Any]) -> Any:
        """Every cost as two columns. The second is 0 unless costs are (deaths, boxes)."""
        column = np.array(costs, dtype=float)
        boxes = np.nan_to_num(column, posinf=0) % DEATH if self.paired else np.zeros_like(column)
        return np.column_stack([(column - boxes) / (DEATH if self.paired else 1), boxes])

    def as_cost(self, pair: Any) -> Any:
        first, second = (
            int(part) if float(part).is_integer() else float(f"{part:.12g}") for part in pair
        )
        return Cost(first, second) if self.paired else first

    def depth(self, number: int) -> int:
        """The number of actions on the way by which a state was first reached."""
        depth = 0
        while number:
            number, depth = self._into[number][0][0], depth + 1
        return depth

    def action(self, number: int, to: int) -> Any:
        options = self.problem.successors(self.states[number])
        return min((o for o in options if o[1] == self.states[to]), key=lambda o: o[2])[0]

    def plan(self, number: int) -> list[Any]:
        actions = []
        while (to := self.next[number]) >= 0:
            actions.append(self.action(number, to))
            number = to
        return actions
