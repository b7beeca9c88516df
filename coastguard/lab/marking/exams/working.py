"""Runs one of the library's searches under a course's conventions, for a key to be read from."""

from ....search import Node, Outcome, Problem
from ....search.catalog import Algorithm
from ....search.tracing.runner import uninterrupted
from ....search.tracing.trace import Event, Order, Visit
from .conventions import AsTaught, Conventions

MOST_ROWS = 60


class Working:
    """The steps of `trace` before `end` are what a student does by hand."""

    def __init__(self, problem: Problem, algorithm: Algorithm, conventions: Conventions) -> None:
        self.problem, self.algorithm, self.conventions = problem, algorithm, conventions
        self.options = conventions.options(problem, algorithm)
        # To move the goal test, let the search run on, and cut its trace where the goal turns up.
        moved = conventions.moves_goal_test(algorithm)
        late = moved and conventions.goal_test == "taken"
        if late or conventions.ties:
            problem = AsTaught(problem, sort=conventions.ties == "alphabetical", hide_goals=late)
        result = algorithm.run(
            problem, trace=True, max_nodes=MOST_ROWS, time_limit=10, **self.options
        )
        uninterrupted(result)
        assert result.trace is not None
        if any(each.order is Order.SEVERAL for each in result.trace.passes):
            raise ValueError(f"{algorithm.title} uses several frontiers, and a table can show one")
        self.trace, self.end = result.trace, len(result.trace)
        self.plan, self.cost = result.plan, result.cost
        has_ended = result.outcome is not Outcome.LIMIT
        if moved and self._stop_at_goal(Event.POP if late else Event.PUSH):
            has_ended = True
        self.taken, self.added = self._visits(Event.POP), self._visits(Event.PUSH)
        self.is_too_long = not has_ended or len(self.taken) > MOST_ROWS
        if not has_ended and len(self.taken) < MOST_ROWS:
            raise ValueError(f"{algorithm.title} did not finish. {result.reason}")

    @property
    def order(self) -> list[object]:
        """The states, as they are taken."""
        return [visit.node.state for visit in self.taken]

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
