"""Stands between a search and its problem, to count the work and enforce the budget."""

from contextvars import ContextVar
from types import FrameType
from typing import Any

from ...core.costs import addable
from ...core.problem import Cost, Node, Problem, with_totals
from ...limits.budget import Budget
from .. import slips

CAREFUL_FOR = 200  # expansions that are checked for slips, which would slow a long search
LONG_SEARCH = 5000  # expansions, after which states that never compare equal are an error
EXPANDERS = Problem.expand, Problem.moves_from
PASSED_ON = ("root", "result", "action_cost", "is_goal", "h", "steps_to_go")

Move = tuple[Any, Any, Cost]


class Counting:
    """Counts and nothing more. A watcher's `__getattr__` makes each of its own attributes slow."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.budget = problem, budget
        self.last: list[Any] = []  # children, or moves

    def expand(self, node: Node) -> list[Node]:
        self.budget.spend_node()
        self.last = nodes = self.problem.expand(node)
        self.budget.generated += len(nodes)
        return nodes

    def moves_from(self, node: Node) -> list[Move]:
        self.budget.spend_node()
        self.last = moves = self.problem.moves_from(node)
        self.budget.generated += len(moves)
        return moves


class Watcher(Problem):
    """Looks just like the problem that it wraps. Each request for children is an expansion."""

    def __init__(self, problem: Problem, budget: Budget, graph: bool = True) -> None:
        self.__wrapped__, self.budget = problem, budget
        self.initial, self.zero_cost = problem.initial, addable(problem.zero_cost)
        self.makes_unequal_twins = False
        self._first_states: list[Any] | None = [] if graph else None
        self.has_steps_to_go = slips.replaces(problem, Problem.steps_to_go)
        for name in PASSED_ON:
            if getattr(type(self), name) is getattr(Problem, name):
                setattr(self, name, getattr(problem, name))
        self._counting = Counting(problem, budget)
        self._has_own_expand = any(slips.replaces(problem, each) for each in EXPANDERS)
        # A subclass of ours must see every node, and a problem's own `expand` must be obeyed.
        self._may_skip_nodes = type(self) is Watcher and not _only_expands(problem)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    @property
    def last_states(self) -> list[Any]:
        return [each.state if isinstance(each, Node) else each[1] for each in self._counting.last]

    def expand(self, node: Node) -> list[Node]:
        if not self._needs_check():
            return self._counting.expand(node)
        self.budget.spend_node()
        self._counting.last = nodes = self._expand_carefully(node)
        self.budget.generated += len(nodes)
        return nodes

    def moves_from(self, node: Node) -> list[Move]:
        if self._may_skip_nodes and not self._needs_check():
            return self._counting.moves_from(node)
        return [(child.action, child.state, child.g) for child in self.expand(node)]

    def _needs_check(self) -> bool:
        done = self.budget.expanded
        if done >= LONG_SEARCH and self._may_skip_nodes:  # the checks are over, so step aside
            vars(self).update(expand=self._counting.expand, moves_from=self._counting.moves_from)
        return done < CAREFUL_FOR or done + 1 == LONG_SEARCH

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
        if node.backward or self._has_own_expand:
            return problem.expand(node)
        moves, before = [], slips.Snapshot(state)
        for move in problem.successors(state):
            before.check("result", move[1])
            moves.append(move)
        return [node.child(*move) for move in with_totals(node, moves, self.zero_cost)]

    def found(self, goal: Node, frame: FrameType | None) -> None:
        """The algorithm has returned a plan, or has yielded one in `frame`."""

    def ended(self, goal: Node) -> None:
        """It is over, and this is its plan."""


def _only_expands(problem: Problem) -> bool:
    """Whether it has an `expand` that its `moves_from` knows nothing of."""
    owners = map(vars, (problem, *type(problem).__mro__))
    nearest = next(names for names in owners if "expand" in names or "moves_from" in names)
    return "moves_from" not in nearest


# A context variable, not an argument, keeps the watching out of the algorithms.
current_watcher: ContextVar[Watcher] = ContextVar("current_watcher")
