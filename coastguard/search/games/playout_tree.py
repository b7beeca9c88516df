"""The tree that a search by playouts grows, and the game as that search sees it."""

from __future__ import annotations

from collections.abc import Callable
from math import inf, isfinite
from numbers import Real
from random import Random
from typing import TYPE_CHECKING, Any

from ...limits.budget import Budget
from .. import slips
from .checks import checked_actions, checked_chances, checked_result, require_player_zero
from .game import Game
from .watcher import CHECKED_RESULTS, TooDeep

if TYPE_CHECKING:
    from .playout_trace import PlayoutTrace

MAX_MOVES = 10_000  # in one playout


class PlayoutNode:
    """A state in the tree, and how the playouts through it have ended."""

    def __init__(
        self, game: PlayedGame, state: Any, parent: PlayoutNode | None = None, action: Any = None
    ) -> None:
        self._game, self.state, self.parent, self.action = game, state, parent, action
        self.is_over = bool(game.is_over(state))
        self.chances = {} if self.is_over else checked_chances(game.rules, state)
        self.untried = [] if self.is_over or self.chances else checked_actions(game.rules, state)
        self.children: list[PlayoutNode] = []
        self.visits = 0
        self.value: Any = None  # the mean utility: a number, or a score for each player
        self.mean = 0.0  # the same, as a gain for the player who chose to come here
        self._worst, self._best = inf, -inf  # gains, for the player who chooses here

    @property
    def is_inner(self) -> bool:
        """Whether the game goes on here, with no action left untried."""
        return not self.is_over and not self.untried

    @property
    def spread(self) -> float:
        """From the worst result here to the best, so that the utility's unit doesn't matter."""
        return self._best - self._worst if self._best > self._worst else 1

    def best(self, score: Callable[[PlayoutNode], float]) -> PlayoutNode:
        """The first child with the highest score."""
        scores = [score(child) for child in self.children]
        child = self.children[scores.index(max(scores))]
        self._game.note("select", child, scores)
        return child

    def draw(self) -> PlayoutNode:
        """The child that chance picks, which joins the tree if it is new."""
        outcome = self._game.drawn(self.chances)
        known = (child for child in self.children if child.action == outcome)
        child = next(known, None) or self._add(outcome)
        self._game.note("draw", child)
        return child

    def expand(self) -> PlayoutNode:
        """A new child, for the first untried action."""
        child = self._add(self.untried[0])
        del self.untried[0]
        self._game.note("expand", child)
        return child

    def _add(self, action: Any) -> PlayoutNode:
        self._game.budget.spend_node()
        child = PlayoutNode(self._game, self._game.result(self.state, action), self, action)
        self.children.append(child)
        return child

    def count(self, value: Any) -> None:
        """One more playout through here has ended with this utility."""
        self.visits += 1
        self.value = _new_mean(self.value, value, self.visits)
        if (above := self.parent) and not above.chances:
            gain = self._game.gain(above.state, value)
            self.mean = _new_mean(self.mean, gain, self.visits)
            above._worst, above._best = min(above._worst, gain), max(above._best, gain)
        self._game.note("back up", self, value)

    def most_visited(self) -> PlayoutNode | None:
        """Among equals, the child with the best mean."""
        return max(self.children, key=lambda child: (child.visits, child.mean), default=None)


def _new_mean(mean: Any, value: Any, count: int) -> Any:
    if count == 1:
        return value
    if isinstance(value, tuple):
        return tuple(_new_mean(*pair, count) for pair in zip(mean, value, strict=True))
    return mean + float(value - mean) / count


class PlayedGame:
    """What the search is given. It looks just like the game, and can also pick a random action."""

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

    def drawn(self, chances: dict[Any, float]) -> Any:
        return self._random.choices(list(chances), list(chances.values()))[0]

    def random_action(self, state: Any) -> Any:
        """Any action, all being equally likely; or an outcome, by its probability."""
        if chances := checked_chances(self.rules, state):
            return self.drawn(chances)
        return self._random.choice(checked_actions(self.rules, state))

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
            raise slips.no_result(state, action)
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

    def gain(self, state: Any, value: Any) -> Any:
        """What a result is worth to the player who moves in `state`."""
        if not isinstance(value, tuple):
            return value if self.rules.maximises(state) else -value
        rank = self.rules.preference(state, value)
        # The later parts of a rank only break ties, and two averages are rarely equal.
        return rank[0] if isinstance(rank, tuple | list) else rank
