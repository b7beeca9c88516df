"""Runs a search under a course's conventions, for a key to be read from."""

from typing import Any

from ...search import Node, Outcome, Problem, Result
from ...search.catalog import Algorithm
from ...search.conventions import AsTaught, when_tested
from ...search.tracing.runner import uninterrupted
from ...search.tracing.trace import Event, Order, Visit
from .conventions import Conventions

MOST_ROWS = 60


class Working:
    """The steps of `trace` before `end` are what a student does by hand."""

    def __init__(self, problem: Problem, algorithm: Algorithm, conventions: Conventions) -> None:
        self.problem, self.algorithm, self.conventions = problem, algorithm, conventions
        self.options = conventions.options(problem, algorithm)
        result = self._run(hide_goals=False)
        own_test = when_tested(self.trace)
        if conventions.goal_test and not own_test:
            raise ValueError(f"goal_test: {algorithm.title} has its own rule for when to stop")
        self.goal_test = conventions.goal_test or own_test
        self.moves_goal_test = self.goal_test != own_test
        # To move the goal test, let the search run on, and cut its trace at the first goal.
        is_later = self.moves_goal_test and self.goal_test == "taken"
        if is_later:
            result = self._run(hide_goals=True)
        self.plan: Any = result.plan
        self.cost = result.cost
        has_ended = result.outcome is not Outcome.LIMIT
        if self.moves_goal_test and self._stop_at_goal(Event.POP if is_later else Event.PUSH):
            has_ended = True
        self.taken, self.added = self._visits(Event.POP), self._visits(Event.PUSH)
        self.is_too_long = not has_ended or len(self.taken) > MOST_ROWS
        if not has_ended and len(self.taken) < MOST_ROWS:
            raise ValueError(f"{algorithm.title} did not finish. {result.reason}")

    @property
    def order(self) -> list[object]:
        """The states, as they are taken."""
        return [visit.node.state for visit in self.taken]

    def _run(self, hide_goals: bool) -> Result:
        problem, ties = self.problem, self.conventions.ties
        if hide_goals or ties:
            problem = AsTaught(problem, sort=ties == "alphabetical", hide_goals=hide_goals)
        result: Result = self.algorithm.run(
            problem, trace=True, max_nodes=MOST_ROWS, time_limit=10, **self.options
        )
        uninterrupted(result)
        assert result.trace is not None
        self.trace, self.end = result.trace, len(result.trace)
        title, orders = self.algorithm.title, {each.order for each in self.trace.passes}
        if Order.SEVERAL in orders:
            raise ValueError(f"{title} uses several frontiers, and a table can show one")
        if not self.end or (result.expanded and Order.NONE in orders):
            raise ValueError(
                f"a worksheet lists the frontier, so {title} must keep its nodes in "
                "one Queue, Stack or PriorityQueue, from coastguard.search.parts"
            )
        return result

    def _visits(self, event: Event) -> list[Visit]:
        steps = self.trace.steps[: self.end]
        return [self.trace.visits[step.visit] for step in steps if step.event is event]

    def _stop_at_goal(self, event: Event) -> bool:
        for number, step in enumerate(self.trace.steps):
            node: Node = self.trace.visits[step.visit].node
            if step.event is event and self.problem.is_goal(node.state):
                self.end, self.cost = number + 1, node.g
                self.plan = [each.action for each in node.path()[1:]]
                return True
        return False
