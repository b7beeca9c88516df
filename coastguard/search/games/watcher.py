"""Sits between a game search and its game: it counts, checks, orders moves and keeps a table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import inf, isclose
from numbers import Real
from operator import add, sub
from typing import Any

from ...limits.budget import Budget, LimitReached
from .. import slips
from .checks import (
    as_function,
    chance_ignored,
    checked_actions,
    checked_chances,
    checked_result,
    require_player_zero,
)
from .game import Game

MAX_PLIES = 150  # these searches recurse, as in the textbook, and Python's stack is short
CHECKED_RESULTS = 200  # looking for a changed state is too slow to do at every node
WHOLE_WINDOW = -inf, inf

Slide = Callable[..., Any]  # a search as it is written, without its decorator


class TooDeep(LimitReached):
    """The limit on depth. Unlike the other limits, a user can't raise it."""


@dataclass(frozen=True)
class Style:
    """What a search says that its values and arguments mean. `game_search` explains each."""

    window: bool = False
    negates: bool = False
    scores: bool = False
    rival: bool = False

    @property
    def opening(self) -> tuple[Any, ...]:
        """The arguments after `depth`, at the root."""
        return WHOLE_WINDOW if self.window else (None,) if self.rival else ()

    def wants_high(self, game: Game, state: Any) -> bool:
        return self.negates or game.maximises(state)

    def passed_up(self, value: Any) -> Any:
        """A child's value, as its parent sees it."""
        return -value if self.negates else value


@dataclass(slots=True)
class Move:
    """One use of `result` by a call of the search."""

    action: Any
    result: Any
    is_direct: bool  # False if it was played further ahead, and not in the call's own state
    visits: int = 0


class WatchedGame:
    """What a search is given. It looks just like the game, but some questions go to the watcher."""

    def __init__(self, game: Game, watcher: "Watcher") -> None:
        self._game, self._visit = game, watcher.visit
        self.is_over, self.maximises = game.is_over, game.maximises
        self.preference, self.is_settled = game.preference, watcher.is_settled
        self.utility, self.estimate = watcher.utility, watcher.estimate
        self.actions, self.result, self.children = watcher.actions, watcher.result, watcher.children
        self.chances = watcher.chances

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)


class Watcher:
    """Runs one search's calls, with its options."""

    def __init__(
        self,
        game: Game,
        style: Style,
        budget: Budget,
        estimate: Any = None,
        ordering: bool = False,
        table: bool = False,
        bounds: bool = False,
    ) -> None:
        # A game's bounds and shared positions are right only for its own estimate.
        if bounds and estimate is not None:
            raise ValueError("bounds=True needs the game's own estimate")
        self._game, self._style, self._budget = game, style, budget
        self._estimate = game.estimate if estimate is None else as_function(estimate, game)
        self._shares_positions, self._bounds = estimate is None, bounds
        self._promise = getattr(game, "promise", None)
        self._table: dict[Any, Any] | None = {} if table else None
        # In max^n, order decides ties, and so can change the value. Reorder only if it prunes.
        prunes = bounds and slips.replaces(game, Game.is_settled)
        self._ordering = ordering and (prunes or not style.scores)
        self._ranges = style.window and (table or bounds)
        self._noted_plies = 1  # how deep we need to know which action made each child
        self.skipped_children = False  # whether the root made children, but searched none
        self._knows_chance = False  # whether the search has asked for `chances`

    # What the runner asks.

    def choose(
        self, slide: Slide, state: Any, cutoff: int | None, *more: Any
    ) -> tuple[list[Any], Any]:
        """The actions whose value the search returned, in the order tried, and that value."""
        if self._table and cutoff is not None:  # we can't tell which old entries used an estimate
            self._table.clear()
        self.guessed, self._ply = False, 0  # `_ply` counts the calls under way: 1 at the root
        self._checks_left = 0 if slips.is_frozen(state) else CHECKED_RESULTS
        self._states: dict[int, Any] = {}  # by ply
        self._moves: dict[int, dict[int, list[Move]]] = {}  # by ply, and by the id of the result
        self._tried: list[tuple[Move | None, float, Any]] = []  # at the root: move, depth, value
        require_player_zero(self._game, state, self._style.scores, self._budget)
        self._watched: WatchedGame | None = WatchedGame(self._game, self)
        try:
            value = self.visit(slide, (state, inf if cutoff is None else cutoff, *more))
        finally:
            self._watched = None  # we refer to each other, which would keep the table in memory
        self.skipped_children = bool(self._moves[1]) and not self._tried
        return self._actions_worth(value), value

    def _actions_worth(self, value: Any) -> list[Any]:
        """Only an action's deepest search counts. A shallow one may be for ordering the moves."""
        tried = [(move.action, depth, worth) for move, depth, worth in self._tried if move]
        deepest = max((depth for _, depth, _ in tried), default=0)

        def was_searched_deeper(action: Any, depth: float) -> bool:
            return depth < deepest and any(d > depth and a == action for a, d, _ in tried)

        return [
            action
            for action, depth, worth in tried
            if self._ties(worth, value) and not was_searched_deeper(action, depth)
        ]

    def _ties(self, one: Any, other: Any) -> bool:
        """With chance, two averages that should be equal may differ by a rounding error."""
        if self._knows_chance and not self._style.scores:
            return isclose(one, other, rel_tol=1e-12, abs_tol=1e-12)
        return bool(one == other)

    # What the search asks.

    def utility(self, state: Any) -> Any:
        return self._checked(self._game.utility(state), "utility")

    def estimate(self, state: Any) -> Any:
        self.guessed = True
        return self._checked(self._estimate(state), "estimate")

    def actions(self, state: Any) -> list[Any]:
        if (chances := self._chances(state)) and not self._knows_chance:
            raise chance_ignored(state)
        actions = list(chances) or checked_actions(self._game, state)
        self._budget.spend_node()
        return actions

    def chances(self, state: Any) -> dict[Any, float] | None:
        self._knows_chance = True
        if chances := self._chances(state):
            self._budget.spend_node()
        return chances or None

    def _chances(self, state: Any) -> dict[Any, float]:
        return checked_chances(self._game, state)

    def result(self, state: Any, action: Any) -> Any:
        if self._checks_left:
            self._checks_left -= 1
            child = checked_result(self._game, state, action)
        elif (child := self._game.result(state, action)) is None:
            raise slips.no_result(state, action)
        if self._ply <= self._noted_plies:
            # A state that no move gave may be the search's own copy of its state.
            is_direct = state is self._states[self._ply] or not self._moves_to(state)
            self._moves[self._ply].setdefault(id(child), []).append(Move(action, child, is_direct))
        return child

    def children(self, state: Any) -> Iterator[Any]:
        children = (self.result(state, action) for action in self.actions(state))
        if self._ply == 1 or not self._ordering:  # at the root, order would change the choice
            return children
        if self._game.chances(state):  # each outcome must stay beside its probability
            return children
        return iter(sorted(children, key=partial(self._promise_of, state), reverse=True))

    def is_settled(self, state: Any, depth: float, best: Any, rival: Any) -> bool:
        return self._bounds and self._game.is_settled(state, depth, best, rival)

    def visit(self, slide: Slide, arguments: tuple[Any, ...]) -> Any:
        """Each call of the search comes here, with its state, its depth and any more."""
        if (ply := self._ply) <= self._noted_plies:
            is_child = ply > 0 and not self._is_further_ahead(arguments[0])
            move = self._move_to(arguments[0]) if is_child else None
            self._states[ply + 1], self._moves[ply + 1] = arguments[0], {}
        if ply > MAX_PLIES:
            raise TooDeep(f"{MAX_PLIES} plies, the deepest that a game search goes")
        if ply:
            self._budget.look()
            self._budget.generated += 1
        self._ply = ply + 1
        if self._ranges:
            value = self._within_range(slide, arguments)
        elif self._table is not None and ply:
            value = self._remembered(slide, arguments, self._table)
        else:
            value = slide(self._watched, *arguments)
        self._ply = ply
        if value is None:
            raise TypeError(f"{slide.__name__} returned None for {arguments[0]!r:.80}, not a value")
        if ply == 1 and is_child:
            self._tried.append((move, arguments[1], self._style.passed_up(value)))
        return value

    def _moves_to(self, state: Any) -> list[Move]:
        return self._moves[self._ply].get(id(state), [])

    def _is_further_ahead(self, state: Any) -> bool:
        """Whether `state` is two or more moves after the state of the current call."""
        moves = self._moves_to(state)
        return bool(moves) and not any(move.is_direct for move in moves)

    def _move_to(self, child: Any) -> Move | None:
        """Two actions may give the very same object, and a child may be searched twice."""
        if not (moves := [move for move in self._moves_to(child) if move.is_direct]):
            return None  # the search made this state itself
        move = min(moves, key=lambda move: move.visits)
        move.visits += 1
        return move

    def _checked(self, value: Any, source: str) -> Any:
        if self._style.scores:
            if isinstance(value, tuple | list):
                return tuple(value)
            raise TypeError(f"the {source} gave {value!r:.40}; max_n needs a score for each player")
        if type(value) is int or (isinstance(value, Real) and value == value):
            return value
        raise TypeError(
            f"the {source} gave {value!r:.40}, not a number; "
            "use max_n or mcts for a score per player"
        )

    def _promise_of(self, state: Any, child: Any) -> Any:
        self._budget.look()
        if self._promise:
            return self._promise(state, child)
        judge = self._game.utility if self._game.is_over(child) else self._estimate
        value = self._checked(judge(child), "estimate")
        if self._style.scores:
            return self._game.preference(state, value)
        return value if self._game.maximises(state) else -value

    # The table. An entry is for one depth only: one from a deeper search would change values.

    def _key(self, state: Any, depth: float, unknown: tuple[Any, ...]) -> tuple[Any, Any]:
        """The key, and the value already won. Arguments of unknown meaning must match exactly."""
        if unknown or not self._shares_positions:
            return (state, depth, unknown), None
        position, won = self._game.position(state, depth)
        if won and self._style.negates and not self._game.maximises(state):
            won = -won
        return (position, depth), won

    def _remembered(self, slide: Slide, arguments: tuple[Any, ...], table: dict[Any, Any]) -> Any:
        """Scores from a pruned search are used again only if this search would be pruned too."""
        state, depth = arguments[:2]
        rival, unknown = (
            (arguments[2], arguments[3:]) if self._style.rival else (None, arguments[2:])
        )
        key, won = self._key(state, depth, unknown)
        if entry := table.get(key):
            value = _shifted(entry[0], add, won)
            if entry[1] or self.is_settled(state, depth, value, rival):
                self._recalled("table", value, value)
                return value
        value = slide(self._watched, *arguments)
        cut = rival is not None and self.is_settled(state, depth, value, rival)
        table[key] = (
            _shifted(value, sub, won),
            not cut or self.is_settled(state, depth, value, None),
        )
        return value

    def _within_range(self, slide: Slide, arguments: tuple[Any, ...]) -> Any:
        """A value outside the window is only a bound, so the table holds a (low, high) range."""
        (state, depth, alpha, beta), unknown = arguments[:4], arguments[4:]
        low, high = self._game.limits(state, depth) if self._bounds else WHOLE_WINDOW
        if self._style.negates and not self._game.maximises(state):
            low, high = -high, -low
        source, table = "bounds", self._table if self._ply > 1 else None
        if table is not None:
            key, won = self._key(state, depth, unknown)
            won = won or 0
            if (entry := table.get(key)) and (entry[0] + won > low or entry[1] + won < high):
                source, low, high = "table", max(low, entry[0] + won), min(high, entry[1] + won)
        if self._ply > 1 and (low >= beta or high <= alpha or low == high):
            self._recalled(source, low, high)
            return high if high <= alpha else low
        if low < beta and high > alpha:  # the root is searched in any case, to find an action
            alpha, beta = max(alpha, low), min(beta, high)
        self._narrowed(alpha, beta, low, high)
        value = slide(self._watched, state, depth, alpha, beta, *unknown)
        if table is not None:
            low, high = value if value > alpha else low, value if value < beta else high
            table[key] = low - won, high - won
        return value

    def _recalled(self, source: str, low: Any, high: Any) -> None:
        """For the recorder: the table or the bounds answer this call, with a value in the range."""

    def _narrowed(self, alpha: float, beta: float, low: float, high: float) -> None:
        """For the recorder: this call gets that window, since its value lies in that range."""


def _shifted(value: Any, operation: Callable[[Any, Any], Any], won: Any) -> Any:
    if not won:
        return value
    return tuple(map(operation, value, won)) if isinstance(value, tuple) else operation(value, won)
