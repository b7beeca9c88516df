"""A watcher that also writes a trace."""

import sys
from collections import Counter, defaultdict
from copy import copy
from pathlib import Path
from types import FrameType
from typing import Any
from weakref import ref

from ...core import frontiers
from ...core.problem import Cost, Node, Problem
from ...limits.budget import Budget
from .trace import NEVER, Event, Order, Pass, PathStep, Trace, Visit, missing_way
from .watcher import Watcher

HERE = Path(__file__).parent
TRACING_FILES = {
    __file__,
    frontiers.__file__,
    str(HERE / "watcher.py"),
    str(HERE.parent / "frontiers.py"),
}


def calling_frame() -> FrameType:
    """The algorithm's frame: the nearest caller outside the tracing code."""
    frame = sys._getframe(1)
    while frame.f_back and (
        frame.f_code.co_filename in TRACING_FILES or frame.f_code.co_name.startswith("<")
    ):
        frame = frame.f_back
    return frame


class Recorder(Watcher):
    """A node joins the trace when the algorithm first pushes, tests, expands or returns it."""

    def __init__(self, problem: Problem, budget: Budget, graph: bool = True) -> None:
        super().__init__(problem, budget, graph)
        self.trace = Trace()
        self._numbers: dict[Node, int] = {}  # the number of each node's newest visit
        self._expanded: dict[Any, int] = {}
        self._waiting: dict[ref[Any], dict[Node, list[int]]] = {}  # the visits in each frontier
        self._deleted: list[ref[Any]] = []  # frontiers that the algorithm no longer has
        self._was_emptied = False
        # `is_goal` and `successors` are given only a state. These help to find its node.
        self._untested: dict[Any, list[Node]] = {self.initial: []}  # by state, most likely last
        self._latest: dict[Any, Node] = {}  # by state: the node of its latest step
        self._unclear: set[Any] = set()  # states that the algorithm may have several nodes for
        self._goal_tests = Counter[Any]()
        self._took_several = False  # from the frontier, one straight after another

    # What a frontier says

    def began(self, frontier: object, order: Order, limit: float | None, bound: Cost) -> None:
        self._waiting[ref(frontier, self._deleted.append)] = defaultdict(list)
        passes = self.trace.passes
        if passes and passes[-1].order is Order.NONE and not self._expanded:
            # It tested the root before it made its frontier.
            passes[-1] = passes[-1]._replace(order=order, limit=limit, bound=bound)
        else:
            self._begin_pass(order, limit, bound)

    def pushed(
        self,
        frontier: object,
        node: Node,
        replaced: Node | None = None,
        h: Cost = None,
        f: Cost = None,
        priority: tuple[Any, ...] | None = None,
    ) -> None:
        """`priority` is all that a priority queue sorts by."""
        waiting = self._waiting[ref(frontier)]
        if node.parent in self._numbers:
            self._join_passes_since(self._numbers[node.parent])
        if self._is_in_pass(node) and self._visit(node).pushed != NEVER:
            del self._numbers[node]  # it waits for a second time, so it needs a new visit
        visit = self._visit(node)
        visit.pushed, visit.h, visit.f, visit.priority = len(self.trace), h, f, priority
        visit.reopens = self._expanded.get((node.backward, node.state))
        visit.after_emptying, self._was_emptied = self._was_emptied, False
        if replaced and waiting[replaced]:
            visit.replaces = waiting[replaced].pop()
            self.trace.visits[visit.replaces].left = len(self.trace)
        waiting[node].append(self._numbers[node])
        self._record(Event.PUSH, node)

    def popped(self, frontier: object, node: Node) -> Node:
        if numbers := self._waiting[ref(frontier)][node]:
            self._numbers[node] = numbers.pop(0)
            self._join_passes_since(self._numbers[node])
        self._visit(node).left = len(self.trace)
        self._took_several = self._last_was(Event.POP)
        if not self._took_several:
            self._untested, self._unclear = {}, set()
        self._offer(node)
        self._record(Event.POP, node)
        return node

    def cleared(self, frontier: object) -> None:
        self._was_emptied = True
        self._empty(ref(frontier))

    # What the algorithm asks, and what it answers

    def root(self) -> Node:
        root = self.__wrapped__.root()
        self._untested, self._unclear = {root.state: [root]}, set()
        return root

    def is_goal(self, state: Any) -> bool:
        answer = self.__wrapped__.is_goal(state)
        self._goal_tests[state] += bool(answer)
        node, is_sure = self._node_with(state)
        if node:
            self._record(Event.GOAL if answer else Event.NOT_GOAL, node, is_sure)
        return answer

    def successors(self, state: Any) -> list[tuple[Any, Any, Cost]]:
        moves = super().successors(state)
        if node := self._latest.get(state) or self._node_with(state)[0]:
            is_sure = state not in self._unclear and self._untested.get(state) in ([], [node])
            self._note_expansion(node, len(moves), is_sure)
            for action, result, cost in reversed(moves):
                self._offer(Node(result, node, action, node.g + cost, node.depth + 1), is_sure)
        return moves

    def expand(self, node: Node) -> list[Node]:
        self._name_last_test(node)
        children = super().expand(node)
        self._note_expansion(node, len(children))
        for child in reversed(children):
            self._offer(child)
        return children

    def found(self, goal: Node, frame: FrameType | None) -> None:
        if not self._name_last_test(goal) and frame:
            self._record(Event.FOUND, goal, frame=frame)

    def ended(self, goal: Node) -> None:
        steps = self.trace.steps
        if not (self._last_was(Event.GOAL) and self._last_step_names(goal)):
            code = steps[-1].code if steps else calling_frame().f_code
            self._visit(goal)
            steps.append(PathStep(Event.END, self._numbers[goal], code, 0))

    # From a state to its node

    def _offer(self, node: Node, is_sure: bool = True) -> None:
        """The algorithm has been given this node, and may test it."""
        if node.state in self._untested or not is_sure:
            self._unclear.add(node.state)
        self._untested.setdefault(node.state, []).append(node)

    def _node_with(self, state: Any) -> tuple[Node | None, bool]:
        """The most likely node, and whether it is sure to be the right one."""
        untested = self._untested.get(state, [])
        is_sure = state in self._untested and state not in self._unclear
        if self._last_was(Event.PUSH, Event.POP) and self._last_state() is state:
            node = self._latest[state]
            if node in untested:
                untested.remove(node)
            return node, is_sure or not self._took_several
        if untested:
            return untested.pop(), is_sure
        if state not in self._latest and state == self.initial:
            return self.__wrapped__.root(), True
        return self._latest.get(state), is_sure

    def _name_last_test(self, node: Node) -> bool:
        """A search that tests a state, and then expands or returns its node, tested that node."""
        steps, visits = self.trace.steps, self.trace.visits
        if not self._last_was(Event.GOAL, Event.NOT_GOAL) or self._last_state() != node.state:
            return False
        if self._goal_tests[node.state] > 1:  # it may return a node that it tested earlier
            return self._last_step_names(node)
        if not self._is_in_pass(node):
            test = steps.pop()
            first = self.trace.passes[-1].first_visit
            if visits[test.visit].made == len(steps) and len(visits) > first + 1:
                visits.pop()  # it was added only for this test
                del self._numbers[self._latest[node.state]]
            self._visit(node)
            steps.append(test)
        steps[-1], self._latest[node.state] = steps[-1]._replace(visit=self._numbers[node]), node
        self.trace.guesses.discard(len(steps) - 1)
        return True

    def _last_was(self, *events: Event) -> bool:
        return bool(self.trace.steps) and self.trace.steps[-1].event in events

    def _last_state(self) -> Any:
        return self.trace.visits[self.trace.steps[-1].visit].node.state

    def _last_step_names(self, node: Node) -> bool:
        is_guess = len(self.trace) - 1 in self.trace.guesses
        return not is_guess and self.trace.steps[-1].visit == self._numbers.get(node)

    # Writing the trace

    def _begin_pass(self, order: Order, limit: float | None = None, bound: Cost = None) -> None:
        self.trace.passes.append(Pass(len(self.trace), len(self.trace.visits), order, limit, bound))
        self._expanded.clear()

    def _join_passes_since(self, number: int) -> None:
        """If this visit is from an earlier pass, then a new frontier did not end that pass."""
        passes = self.trace.passes
        while number < passes[-1].first_visit:
            passes.pop()
            passes[-1] = Pass(passes[-1].first_step, passes[-1].first_visit, Order.SEVERAL)

    def _is_in_pass(self, node: Node) -> bool:
        return node in self._numbers and self._numbers[node] >= self.trace.passes[-1].first_visit

    def _empty(self, frontier: ref[Any]) -> None:
        for numbers in self._waiting[frontier].values():
            while numbers:
                self.trace.visits[numbers.pop()].left = len(self.trace)

    def _note_expansion(self, node: Node, children: int, is_sure: bool = True) -> None:
        if self._is_in_pass(node) and self._visit(node).expanded != NEVER:
            del self._numbers[node]  # it is expanded for a second time, so it needs a new visit
        visit = self._visit(node)
        visit.expanded, visit.children = len(self.trace), children
        self._expanded[node.backward, node.state] = self._numbers[node]
        self._record(Event.EXPAND, node, is_sure)

    def _visit(self, node: Node) -> Visit:
        """The node's visit. If this pass has none, it is added, after any missing ancestors."""
        if self._is_in_pass(node):
            return self.trace.visits[self._numbers[node]]
        visits, passes = self.trace.visits, self.trace.passes
        missing = missing_way(node, self._is_in_pass)
        if not passes:
            self._begin_pass(Order.NONE)
        if not missing[0].parent and not node.backward:  # a new root
            if passes[-1].order is Order.NONE and self._expanded:
                self._begin_pass(Order.NONE)
            elif len(visits) == passes[-1].first_visit + 1 and visits[-1].pushed == NEVER:
                visits[-1].node = root = missing.pop(0)  # the start was tested without a node
                self._numbers[root] = len(visits) - 1
        for each in missing:
            parent = self._numbers[each.parent] if each.parent else None
            self._numbers[each] = len(visits)
            depth = 0 if parent is None else visits[parent].node.depth + 1
            visits.append(Visit(_with_depth(each, depth), parent, len(self.trace)))
        return visits[self._numbers[node]]

    def _record(
        self, event: Event, node: Node, is_sure: bool = True, frame: FrameType | None = None
    ) -> None:
        frame = frame or calling_frame()
        while self._deleted:
            self._empty(self._deleted.pop())
        self._visit(node)
        self._latest[node.state] = node
        if not is_sure:
            self.trace.guesses.add(len(self.trace))
        self.trace.steps.append(PathStep(event, self._numbers[node], frame.f_code, frame.f_lineno))


def _with_depth(node: Node, depth: int) -> Node:
    """A node may be made without its depth. We correct a copy, so the search is not changed."""
    if node.depth != depth:
        node = copy(node)
        node.depth = depth
    return node
