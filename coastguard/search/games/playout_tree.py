"""The tree that a search by playouts grows, and the game as that search sees it."""

from __future__ import annotations

from collections.abc import Callable
from math import isfinite
from numbers import Real
from random import Random
from typing import TYPE_CHECKING, Any, Self

from ...core import errors, monte_carlo
from ...core.game import Game
from ...limits.budget import Budget
from .. import slips
from .checks import checked_actions, checked_chances, checked_result, require_player_zero
from .watcher import CHECKED_RESULTS, TooDeep

if TYPE_CHECKING:
    from .playout_trace import PlayoutTrace

MAX_MOVES = 10_000  # in one playout


class PlayoutNode(monte_carlo.PlayoutNode):
    """The core's node, which also reports each thing that is done to it."""

    def best(self, score: Callable[[Self], float]) -> Self:
        scores = {child: score(child) for child in self.children}
        child = super().best(scores.__getitem__)
        self.game.note("select", child, list(scores.values()))
        return child

    def draw(self) -> Self:
        self.game.note("draw", child := super().draw())
        return child

    def expand(self) -> Self:
        self.game.note("expand", child := super().expand())
        return child

    def add(self, action: Any) -> Self:
        self.game.budget.spend_node()
        return super().add(action)

    def count(self, value: Any) -> None:
        super().count(value)
        self.game.note("back up", self, value)


class PlayedGame:
    """What the search is given. It looks just like the game, but checks, counts and has a seed."""

    def __init__(
        self, rules: Game, state: Any, budget: Budget, seed: int, trace: PlayoutTrace | None = None
    ) -> None:
        self.rules, self.budget, self.is_over = rules, budget, rules.is_over
        self._start, self._random, self._trace = state, Random(seed), trace
        self._checks_left = 0 if slips.is_frozen(state) else CHECKED_RESULTS
        self._moves: list[Any] = []  # since the playout left the tree
        self._depth = 0  # of the playout, in the tree and below it
        self._scores: int | None = None  # in a utility: 0 for a plain number

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "rules"), name)

    def root(self) -> PlayoutNode:
        root = PlayoutNode(self, self._start)
        self.note("start", root)
        return root

    def note(self, kind: str, node: PlayoutNode, facts: Any = None) -> None:
        self.budget.look()
        self._moves = []
        if self._trace is not None:
            self._trace.add(kind, node, facts)

    def chances(self, state: Any) -> dict[Any, float] | None:
        return checked_chances(self.rules, state) or None

    def actions(self, state: Any) -> list[Any]:
        return checked_actions(self.rules, state)

    def random_action(self, state: Any) -> Any:
        return Game.random_action(self, state, self._random)  # type: ignore[arg-type]

    def result(self, state: Any, action: Any) -> Any:
        self.budget.look()
        self.budget.generated += 1
        self._moves.append(action)
        self._depth += 1
        if self._depth > MAX_MOVES:
            raise TooDeep(f"a playout of {MAX_MOVES:,} moves")
        if self._checks_left:
            self._checks_left -= 1
            return checked_result(self.rules, state, action)
        if (child := self.rules.result(state, action)) is None:
            raise errors.no_result(state, action)
        return child

    def utility(self, state: Any) -> Any:
        return self._ended(state, self.rules.utility(state), "utility")

    def estimate(self, state: Any) -> Any:
        return self._ended(state, self.rules.estimate(state), "estimate")

    def _ended(self, state: Any, value: Any, source: str) -> Any:
        value = tuple(value) if isinstance(value, list) else value
        scores = value if isinstance(value, tuple) else (value,)
        if not scores or not all(isinstance(each, Real) and isfinite(each) for each in scores):
            raise TypeError(f"the {source} gave {value!r:.40}, but a mean needs finite numbers")
        count = len(value) if isinstance(value, tuple) else 0
        if self._scores is None:
            require_player_zero(self.rules, self._start, bool(count), self.budget)
        elif count != self._scores:
            raise TypeError(f"the {source} gave {value!r:.40}, of another shape than before")
        if self._trace is not None:
            self._trace.add_playout(self._moves, state, source, value)
        self._scores, self._depth = count, 0
        return value
