"""For worlds where it is quicker to make all the successors at once."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ..core.errors import missing
from ..core.problem import Action, Cost, Node, Problem, State
from .slips import replaces


class ListedProblem(Problem[State, Action]):
    """Write `_moves`, and get the other methods. A subclass may still replace any of those."""

    def _moves(self, state: State) -> Iterable[tuple[Action, State, Cost]]:
        """Every (action, next state, cost). The costs are trusted to be sound."""
        raise NotImplementedError

    def _why_not(self, state: State, action: Action) -> str:
        return f"{action!r:.40} is not possible in {state!r:.80}"

    def _all_states(self) -> Iterable[State]:
        """If there are few enough to list."""
        return ()

    def _other_possible_goals(self) -> Iterable[State]:
        return self._all_states() if self._replaces("is_goal") else ()

    def actions(self, state: State) -> list[Action]:
        return [action for action, _, _ in self._listed(state)]

    def result(self, state: State, action: Action) -> State:
        return self._move(state, action)[1]

    def action_cost(self, state: State, action: Action, result: Any = None) -> Cost:
        if self._has_own_rules and all(action != move[0] for move in self._moves(state)):
            method = "action_cost(self, state, action, result)"
            raise missing(self, f"{method}, which gives the cost of its own action {action!r:.40}")
        return self._move(state, action)[2]

    def successors(self, state: State) -> list[tuple[Action, State, Cost]]:
        return list(super().successors(state) if self._has_own_rules else self._moves(state))

    def moves_from(self, node: Node[State, Action]) -> list[tuple[Action, State, Cost]]:
        if node.backward or not self._is_unchanged:
            return super().moves_from(node)
        moves, last_cost, g = [], None, node.g
        for action, state, cost in self._moves(node.state):
            if cost is not last_cost:  # most moves share one cost, and adding tuples is slow
                last_cost, g = cost, node.g + cost
            moves.append((action, state, g))
        return moves

    def expand(self, node: Node[State, Action]) -> list[Node[State, Action]]:
        if node.backward or not self._is_plain:
            return super().expand(node)
        children, depth, last_cost, g = [], node.depth + 1, None, node.g
        for action, state, cost in self._moves(node.state):
            if cost is not last_cost:
                last_cost, g = cost, node.g + cost
            child = object.__new__(Node)  # `node.child` would slow a long search at sea
            child.state, child.parent, child.action = state, node, action
            child.g, child.depth = g, depth
            children.append(child)
        return children

    def _listed(self, state: State) -> Iterable[tuple[Action, State, Cost]]:
        return self._moves(state) if self._has_own_rules else self.successors(state)

    def _move(self, state: State, action: Action) -> tuple[Action, State, Cost]:
        for move in self._listed(state):
            if move[0] == action:
                return move
        raise ValueError(self._why_not(state, action))

    def _replaces(self, method: str) -> bool:
        world = next(kind for kind in type(self).__mro__ if "_moves" in vars(kind))
        return replaces(self, getattr(world, method))

    @cached_property
    def _has_own_rules(self) -> bool:
        return any(map(self._replaces, ("actions", "result", "action_cost")))

    @cached_property
    def _is_unchanged(self) -> bool:
        return not (self._has_own_rules or self._replaces("successors"))

    @cached_property
    def _is_plain(self) -> bool:
        return self._is_unchanged and not replaces(self, ListedProblem.moves_from)
