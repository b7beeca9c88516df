"""Moves the goal test of a search that we didn't write: its frontier does the testing."""

import inspect
from typing import Any

from ...core.problem import Node
from ..result import Result
from .calling import read_call
from .recorder import TRACING_FILES, Recorder
from .runner import Search, require_problem, watch
from .trace import Event

TRACING_FILES.add(__file__)  # so that a test is shown at the search's own push or pop


class _Reached(BaseException):
    """Its argument is the goal's node."""


class _TestingFrontier(Recorder):
    when = ""  # "added" or "taken"

    def is_goal(self, state: Any) -> bool:
        return False

    def pushed(self, frontier: object, node: Node, *details: Any, **more: Any) -> None:
        super().pushed(frontier, node, *details, **more)
        if self.when == "added":
            self._test(node)

    def popped(self, frontier: object, node: Node) -> Node:
        super().popped(frontier, node)
        if self.when == "taken":
            self._test(node)
        return node

    def _test(self, node: Node) -> None:
        is_goal = self.__wrapped__.is_goal(node.state)
        self._record(Event.GOAL if is_goal else Event.NOT_GOAL, node)
        if is_goal:
            raise _Reached(node)


def with_moved_test(run: Search, when: str, *args: Any, **options: Any) -> Result:
    """`run(*args, **options)`, with a trace."""
    call, budget, _ = read_call(run, require_problem, args, options)
    problem, *rest = call.args
    watcher = _TestingFrontier(problem, budget, call.arguments.get("graph", True))
    watcher.when = when

    def work() -> Any:
        try:
            found = inspect.unwrap(run)(watcher, *rest, **call.kwargs)
            return [None, *found][-1] if inspect.isgenerator(found) else found
        except _Reached as goal:
            return goal.args[0]

    return watch(watcher, work)
