"""Stands between a search and its problem, to count the work and enforce the budget."""

from contextvars import ContextVar
from types import FrameType
from typing import Any

from ...limits.budget import Budget
from .. import slips
from ..costs import addable
from ..problem import Cost, Node, Problem, children

CAREFUL_FOR = 200  # expansions that are checked for slips, which would slow a long search
LONG_SEARCH = 5000  # expansions, after which states that never compare equal are an error
PASSED_ON = ("root", "result", "action_cost", "is_goal", "h", "steps_to_go")


class Watcher(Problem):
    """Looks just like the problem that it wraps. Each request for children is an expansion."""

    def __init__(self, problem: Problem, budget: Budget, graph: bool = True) -> None:
        self.__wrapped__, self.budget = problem, budget
        self.initial, self.zero_cost = problem.initial, addable(problem.zero_cost)
        self.last_children: list[Node] = []
        self.makes_unequal_twins = False
        self._first_states: list[Any] | None = [] if graph else None
        self.has_steps_to_go = slips.replaces(problem, Problem.steps_to_go)
        for name in PASSED_ON:
            if getattr(type(self), name) is getattr(Problem, name):
                setattr(self, name, getattr(problem, name))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def expand(self, node: Node) -> list[Node]:
        budget = self.budget
        budget.spend_node()
        if CAREFUL_FOR < budget.expanded != LONG_SEARCH:
            self.last_children = nodes = self.__wrapped__.expand(node)
        else:
            self.last_children = nodes = self._expand_carefully(node)
        budget.generated += len(nodes)
        return nodes

    def successors(self, state: Any) -> list[tuple[Any, Any, Cost]]:
        nodes = Watcher.expand(self, Node(state, g=self.zero_cost))
        return [(child.action, child.state, child.g) for child in nodes]

    def actions(self, state: Any) -> list[Any]:
        return [action for action, _, _ in self.successors(state)]

    def _expand_carefully(self, node: Node) -> list[Node]:
        problem, state = self.__wrapped__, node.state
        if self._first_states is not None:
            self._first_states.append(state)
            if self.budget.expanded == LONG_SEARCH:
                slips.check_comparable(problem, self._first_states)
                # A state that keeps its parent is like no other, so this is only a hint.
                is_object = hasattr(state, "__dict__")
                self.makes_unequal_twins = is_object and slips.gives_unequal_states(problem, state)
        slips.check_hashable(state)
        if node.backward or slips.replaces(problem, Problem.expand):
            return problem.expand(node)
        moves, before = [], slips.Snapshot(state)
        for move in problem.successors(state):
            before.check("result", move[1])
            moves.append(move)
        return children(node, moves, self.zero_cost)

    def found(self, goal: Node, frame: FrameType | None) -> None:
        """The algorithm has returned a plan, or has yielded one in `frame`."""

    def ended(self, goal: Node) -> None:
        """It is over, and this is its plan."""


# A context variable, not an argument, keeps the watching out of the algorithms.
current_watcher: ContextVar[Watcher] = ContextVar("current_watcher")
