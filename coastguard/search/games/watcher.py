"""Sits between a game search and its game: it counts, checks, and adds the shortcuts asked for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import inf, isclose
from numbers import Real
from types import SimpleNamespace
from typing import Any

from ...core import errors
from ...core.game import Game
from ...core.game_shortcuts import (
    likeliest_first,
    with_bounds,
    with_ranges,
    with_rivals,
    with_table,
)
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
        self._shares_positions, self._bounds = estimate is None, bounds
        estimate = game.estimate if estimate is None else as_function(estimate, game)
        self._has_table, self._has_shortcuts = table, table or (bounds and style.window)
        self._tables: dict[Any, dict[Any, Any]] = {}  # by the arguments of unknown meaning
        # In max^n, order decides ties, and so can change the value. Reorder only if it prunes.
        prunes = bounds and slips.replaces(game, Game.is_settled)
        self._ordering = ordering and (prunes or not style.scores)
        self._known_arguments = 2 + len(style.opening)  # the state, the depth, and the style's
        self._has_own_promise = slips.replaces(game, Game.promise)
        self._judge: Any = SimpleNamespace(  # the game, with this search's estimate
            is_over=game.is_over,
            maximises=game.maximises,
            preference=game.preference,
            utility=lambda state: _checked(game.utility(state), "utility", style),
            estimate=lambda state: _checked(estimate(state), "estimate", style),
        )
        self._noted_plies = 1  # how deep we need to know which action made each child
        self.skipped_children = False  # whether the root made children, but searched none
        self._knows_chance = False  # whether the search has asked for `chances`

    # What the runner asks.

    def choose(
        self, slide: Slide, state: Any, cutoff: int | None, *more: Any
    ) -> tuple[list[Any], Any]:
        """The actions whose value the search returned, in the order tried, and that value."""
        if cutoff is not None:  # we can't tell which old entries used an estimate
            self._tables.clear()
        self._shares_positions &= len(more) == len(self._style.opening)
        self._quicker: dict[Slide, Slide] = {}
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
            self._quicker.clear()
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
        return _checked(self._game.utility(state), "utility", self._style)

    def estimate(self, state: Any) -> Any:
        self.guessed = True
        return self._judge.estimate(state)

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
            raise errors.no_result(state, action)
        if self._ply <= self._noted_plies:
            # A state that no move gave may be the search's own copy of its state.
            is_direct = state is self._states[self._ply] or not self._moves_to(state)
            self._moves[self._ply].setdefault(id(child), []).append(Move(action, child, is_direct))
        return child

    def children(self, state: Any) -> Iterator[Any]:
        children = (self.result(state, action) for action in self.actions(state))
        # At the root, order would change the choice. An outcome must stay beside its probability.
        if self._ply == 1 or not self._ordering or self._game.chances(state):
            return children
        return iter(self._ordered(state, children))

    def is_settled(self, state: Any, depth: float, best: Any, rival: Any) -> bool:
        return self._bounds and self._game.is_settled(state, depth, best, rival)

    def visit(self, slide: Slide, arguments: tuple[Any, ...]) -> Any:
        """Each call of the search comes here, with its state, its depth and any more."""
        if is_noted := (ply := self._ply) <= self._noted_plies:
            is_child, move = self._begin_call(slide, arguments)
        if ply > MAX_PLIES:
            raise TooDeep(f"{MAX_PLIES} plies, the deepest that a game search goes")
        if ply:
            self._budget.look()
            self._budget.generated += 1
        self._ply = ply + 1
        if ply and self._has_shortcuts:  # the root is searched in full, to find the right action
            known, unknown = arguments[: self._known_arguments], arguments[self._known_arguments :]
            value = (self._quicker.get(slide) or self._with_shortcuts(slide, unknown))(*known)
        else:
            value = slide(self._watched, *arguments)
        self._ply = ply
        if value is None:
            raise _no_value(slide, arguments[0])
        if is_noted:
            self._end_call(value)
            if ply == 1 and is_child:
                self._tried.append((move, arguments[1], self._style.passed_up(value)))
        return value

    def _begin_call(self, slide: Slide, arguments: tuple[Any, ...]) -> tuple[bool, Move | None]:
        """Whether its state is a child of the current call's, and by which move."""
        is_child = self._ply > 0 and not self._is_further_ahead(arguments[0])
        move = self._move_to(arguments[0]) if is_child else None
        self._states[self._ply + 1], self._moves[self._ply + 1] = arguments[0], {}
        return is_child, move

    def _end_call(self, value: Any) -> None:
        """For the recorder."""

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

    # The core's shortcuts. They are given a game that speaks of values as this search does.

    def _ordered(self, state: Any, children: Iterator[Any]) -> list[Any]:
        game: Any = SimpleNamespace(children=lambda state: children, promise=self._promise)
        return likeliest_first(game, state)

    def _promise(self, state: Any, child: Any) -> Any:
        self._budget.look()
        if self._has_own_promise:
            return self._game.promise(state, child)
        return Game.promise(self._judge, state, child)

    def _with_shortcuts(self, slide: Slide, unknown: tuple[Any, ...]) -> Slide:
        """A function of the known arguments. The others must match, for a table to serve."""
        style, search = self._style, self._innermost(slide, unknown)
        game = SimpleNamespace(limits=self._limits, is_settled=self.is_settled)
        if self._has_table:
            table = self._tables.setdefault(unknown, self._new_table())
            game.position = partial(self._position, table)
            add_table = with_ranges if style.window else with_rivals if style.rival else with_table
            search = add_table(search, table)
        search = partial(with_bounds(search) if self._bounds and style.window else search, game)
        if not unknown:
            self._quicker[slide] = search
        return search

    def _innermost(self, slide: Slide, unknown: tuple[Any, ...]) -> Slide:
        def search(_: Any, *known: Any) -> Any:
            if self._noted_plies > 1:
                self._shortcuts_failed(known)
            if (value := slide(self._watched, *known, *unknown)) is None:
                raise _no_value(slide, known[0])
            return value

        return search

    def _new_table(self) -> dict[Any, Any]:
        return {}

    def _position(self, table: dict[Any, Any], state: Any, depth: float) -> tuple[Any, Any]:
        if not self._shares_positions:
            return state, None
        position, won = self._game.position(state, depth)
        return position, -won if won and self._is_negated(state) else won

    def _limits(self, state: Any, depth: float) -> tuple[float, float]:
        low, high = self._game.limits(state, depth)
        return (-high, -low) if self._is_negated(state) else (low, high)

    def _is_negated(self, state: Any) -> bool:
        return self._style.negates and not self._game.maximises(state)

    def _shortcuts_failed(self, arguments: tuple[Any, ...]) -> None:
        """For the recorder: this call has to search after all, with these arguments."""


def _no_value(slide: Slide, state: Any) -> TypeError:
    return TypeError(f"{slide.__name__} returned None for {state!r:.80}, not a value")


def _checked(value: Any, source: str, style: Style) -> Any:
    if style.scores:
        if isinstance(value, tuple | list):
            return tuple(value)
        raise TypeError(f"the {source} gave {value!r:.40}; max_n needs a score for each player")
    if type(value) is int or (isinstance(value, Real) and value == value):
        return value
    raise TypeError(
        f"the {source} gave {value!r:.40}, not a number; use max_n or mcts for a score per player"
    )
