"""Is a heuristic admissible, consistent and zero at goals? If not, where is it wrong?"""

import random
from contextlib import closing, suppress
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..._numbers import positive
from ...search import Problem, Result, astar, uniform_cost
from ...search.estimates import Heuristic, estimator
from ...search.tracing.budget import Budget, LimitReached
from ...search.tracing.endings import fewer_collections
from ...search.tracing.guard import timed
from ...search.tracing.runner import uninterrupted
from ..profiles import profile_of
from .state_space import StateSpace

ROUNDING = 1e-9
MOST_COMPARED = 3000


class Violation(NamedTuple):
    """Following `plan` from `state` shows what is wrong."""

    state: Any
    depth: int
    plan: list[Any]
    explanation: str


def above(these: Any, those: Any) -> Any:
    """Row by row, and comparing the second column only where the first is equal."""
    with np.errstate(invalid="ignore"):
        gap = these - those
        return (gap[:, 0] > ROUNDING) | ((abs(gap[:, 0]) <= ROUNDING) & (gap[:, 1] > ROUNDING))


class Examination:
    """The offences are each the smallest of their kind, or None."""

    def __init__(
        self, problem: Problem, h: Heuristic | None, max_states: int, time_limit: float
    ) -> None:
        positive("max_states", max_states)
        positive("time_limit", time_limit)
        self.problem, self.h, self.time_limit = problem, h, time_limit
        self.call_limit = max(time_limit / 4, 1)
        # A broken heuristic should fail at once.
        timed(estimator(problem, h), self.call_limit)(problem.initial)
        with fewer_collections():
            with closing(Budget(time_limit=time_limit / 2, memory_limit=600)) as budget:
                self.space = space = StateSpace(problem, max_states, budget)
            # A slow heuristic gets through only some states. Those with a known plan come first.
            order = np.argsort(~np.isfinite(space.to_go[:, 0]), kind="stable").tolist()
            self.estimates = self._estimates(h, order)
        self.checked = ~np.isnan(self.estimates[:, 0])
        self.compared = self.checked & np.isfinite(space.to_go[:, 0])
        self.exhaustive = space.exhaustive and bool(self.checked.all())
        self.overestimate = self._overestimate()
        self.inconsistency = self._inconsistency()
        self.not_zero = self._not_zero()

    def _estimates(self, h: Heuristic | None, numbers: list[int]) -> Any:
        estimate = timed(estimator(self.problem, h), self.call_limit)
        states, values = self.space.states, []
        with closing(Budget(time_limit=self.time_limit / 2)) as budget, suppress(LimitReached):
            for number in numbers:
                budget.spend_node()
                try:
                    value = estimate(states[number])
                except Exception as error:
                    error.add_note(f"The heuristic was given {states[number]!r:.300}")
                    raise
                values.append(value if isinstance(value, tuple) else (value, 0))
        table = np.full((len(states), 2), np.nan)
        pairs = np.fromiter(chain.from_iterable(values), float).reshape(-1, 2)
        table[numbers[: len(values)]] = pairs
        return table

    def _smallest(self, numbers: Any) -> int:
        """Which of these states has the shortest plan, and then the cheapest."""
        to_go, steps = self.space.to_go[numbers], np.array(self.space.steps)[numbers]
        return int(np.lexsort((to_go[:, 0], steps, np.isinf(to_go[:, 0])))[0])

    def _overestimate(self) -> Violation | None:
        space = self.space
        if not len(wrong := np.flatnonzero(above(self.estimates, space.to_go))):
            return None
        number = int(wrong[self._smallest(wrong)])
        h, true = space.as_cost(self.estimates[number]), space.as_cost(space.to_go[number])
        said = f"Here h says {h}, but this plan reaches a goal for {true}."
        return Violation(space.states[number], space.depth(number), space.plan(number), said)

    def _inconsistency(self) -> Violation | None:
        space, h = self.space, self.estimates
        wrong = np.flatnonzero(above(h[space.sources], space.costs + h[space.targets]))
        if not len(wrong):
            return None
        move = wrong[self._smallest(space.sources[wrong])]
        here, there = int(space.sources[move]), int(space.targets[move])
        before, after, cost = map(space.as_cost, (h[here], h[there], space.costs[move]))
        said = f"Here h falls from {before} to {after}, on an action that costs only {cost}."
        return Violation(space.states[here], space.depth(here), [space.action(here, there)], said)

    def _not_zero(self) -> Violation | None:
        for goal in self.space.goals:
            if (abs(self.estimates[goal]) > ROUNDING).any():
                said = f"This is a goal, but h says {self.space.as_cost(self.estimates[goal])}."
                return Violation(self.space.states[goal], self.space.depth(goal), [], said)
        return None

    def sample(self) -> list[int]:
        """Some states with an estimate and a known plan."""
        known = np.flatnonzero(self.compared).tolist()
        return sorted(random.Random(0).sample(known, min(len(known), MOST_COMPARED)))

    def rivals(self) -> dict[str, Heuristic]:
        built_in = profile_of(self.problem).heuristics()
        return {name: h for name, h in built_in.items() if h != (self.h or self.problem.h)}

    def shares(self, rival: Heuristic) -> tuple[int, int, int]:
        """In how many sampled states ours is higher and lower, and how many there were."""
        theirs = self._estimates(rival, self.sample())
        higher, lower = above(self.estimates, theirs), above(theirs, self.estimates)
        return int(higher.sum()), int(lower.sum()), int((~np.isnan(theirs[:, 0])).sum())

    def searches(self) -> tuple[Result, Result]:
        """A* with the heuristic, and uniform-cost search, under one rule for ties."""
        limits = {"max_nodes": 100_000, "time_limit": self.time_limit / 4, "ties": "nearest"}
        informed = uninterrupted(astar(self.problem, self.h, **limits))
        return informed, uninterrupted(uniform_cost(self.problem, **limits))
