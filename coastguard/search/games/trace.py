"""A game search's history: every call that it made, and when each began and returned."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.game import Game
from ...core.game_shortcuts import likeliest_first
from ..tracing.trace import NEVER
from .watcher import WHOLE_WINDOW, Move, Slide, Style, Watcher

if TYPE_CHECKING:
    import networkx as nx

UNEXPLAINED = "?"


@dataclass(slots=True)
class Call:
    """One call of the search. A time is a step's number. Other calls are given by number."""

    state: Any
    parent: int | None
    action: Any
    depth: float  # plies left
    window: tuple[Any, ...]  # (alpha, beta) as the search began, after any table and bounds
    began: int
    returned: int = NEVER
    value: Any = None
    # "≤" or "≥" if the value is only a bound, "*" if scores were cut short,
    # and "?" if the value is not one that the game or the best child gave.
    sign: str = ""
    source: str = "code"  # or "utility", "estimate", "children", "table" or "bounds"
    children: list[int] = field(default_factory=list)
    pruned: list[Any] = field(default_factory=list)  # actions that were never tried
    chances: Mapping[Any, float] | None = None  # by outcome, if chance moves here
    is_ordered: bool = False  # its children were put in order, likeliest first
    is_stored: bool = False  # its last step is the one at which the table keeps its value
    parent_best: int | None = None  # the parent's best child, once this has returned
    parent_window: tuple[Any, ...] = ()  # the parent's window at that time


class GameStep(NamedTuple):
    """`calls[call]` began or returned, at this line of the algorithm."""

    call: int
    line: int
    code: CodeType | None = None  # if the line is in a shortcut, such as the table


@dataclass(repr=False)
class GameTrace:
    """Everything that a game search did, in order. Deepening gives a root for each cutoff."""

    style: Style
    code: CodeType = field(init=False)
    narrows: bool = True  # whether each child got the window that the earlier children left
    calls: list[Call] = field(default_factory=list)
    steps: list[GameStep] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<GameTrace of {len(self):,} steps>"

    def tree(self) -> nx.DiGraph[int]:
        """The game tree. Nodes have `state`, `value` and `pruned`; edges have `action`."""
        import networkx as nx

        tree: nx.DiGraph[int] = nx.DiGraph()
        for number, call in enumerate(self.calls):
            tree.add_node(number, state=call.state, value=call.value, pruned=call.pruned)
            if call.parent is not None:
                tree.add_edge(call.parent, number, action=call.action)
        return tree


@dataclass(slots=True)
class OpenCall:
    """What is known about a call that has not yet returned."""

    number: int
    call: Call
    window: tuple[Any, ...]
    best: int | None = None
    best_rank: Any = None
    known: tuple[Any, Any] = WHOLE_WINDOW  # the range that the game or the table gave its value
    key: Any = None  # in the table
    frame: FrameType | None = None
    left_loop_at: int = 0
    shortcut: FrameType | None = None  # of the last one that it went into
    stored_at: tuple[int, CodeType] | None = None


class NotedTable(dict[Any, Any]):
    """Notes the line that stores each value."""

    def __init__(self, open_calls: list[OpenCall]) -> None:
        self.open_calls = open_calls

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(key, value)
        self.open_calls[-1].stored_at = _place(sys._getframe(1))


def _place(frame: FrameType) -> tuple[int, CodeType]:
    return frame.f_lineno, frame.f_code


ORDERING = (
    max(line or 0 for *_, line in likeliest_first.__code__.co_lines()),
    likeliest_first.__code__,
)


class Recorder(Watcher):
    """A watcher that also writes `trace`."""

    def __init__(self, game: Game, style: Style, *settings: Any) -> None:
        super().__init__(game, style, *settings)
        self.trace, self._noted_plies = GameTrace(style), sys.maxsize
        self._open: list[OpenCall] = []
        self._signs: dict[Any, str] = {}  # of the values in the table

    def choose(self, *arguments: Any) -> tuple[list[Any], Any]:
        try:
            return super().choose(*arguments)
        finally:
            for here in self._open[1:]:  # it was stopped, perhaps while it looked further ahead
                self._drop_unless_child(here)

    def _begin_call(self, slide: Slide, arguments: tuple[Any, ...]) -> tuple[bool, Move | None]:
        calls, steps = self.trace.calls, self.trace.steps
        window = arguments[2:4] if self._style.window else ()
        call = Call(arguments[0], None, None, arguments[1], window, len(steps))
        if not self._open:
            self.trace.code = slide.__code__
            steps.append(GameStep(len(calls), slide.__code__.co_firstlineno))
        elif (line := self._line()) and self._open[-1].call.is_ordered and self._is_first_child():
            steps.append(GameStep(len(calls), *ORDERING))
        else:
            steps.append(GameStep(len(calls), line))
        self._open.append(OpenCall(len(calls), call, call.window))
        calls.append(call)
        return super()._begin_call(slide, arguments)

    def _is_first_child(self) -> bool:
        return not self._open[-1].call.children

    def _end_call(self, value: Any) -> None:
        here, steps = self._open.pop(), self.trace.steps
        call = here.call
        call.value, call.returned = value, len(steps)
        call.sign = self._signs[here.key] = self._sign(here)
        if call.parent is not None:
            self._back_up(self._open[-1], here)
        steps.append(GameStep(here.number, *self._last_place(here)))
        if self._open:
            self._drop_unless_child(here)

    def _last_place(self, here: OpenCall) -> tuple[int, CodeType | None]:
        """The line that says most about how the call ended. A finished frame keeps its last."""
        call = here.call
        if here.shortcut and call.source in ("table", "bounds"):
            return _place(here.shortcut)
        if call.pruned and here.left_loop_at:
            return here.left_loop_at, None
        if here.stored_at and call.children:
            call.is_stored = True
            return here.stored_at
        return here.frame.f_lineno if here.frame else self.trace.steps[call.began].line, None

    def _drop_unless_child(self, here: OpenCall) -> None:
        """A call on a state that is two or more moves ahead has no place in the tree."""
        if here.call.parent is None:
            del self.trace.calls[here.number :], self.trace.steps[here.call.began :]

    def _move_to(self, child: Any) -> Move | None:
        above, here = self._open[-2:]
        call, parent, move = here.call, above.call, super()._move_to(child)
        call.parent, call.action = above.number, move.action if move else None
        if parent.source in ("utility", "estimate"):  # it asked for a value, but searches too
            above.known = WHOLE_WINDOW
        parent.source = "children"
        parent.children.append(here.number)
        if call.action in parent.pruned:
            parent.pruned.remove(call.action)
        window = call.window
        if window and self._style.negates:
            window = -window[1], -window[0]
        if window != above.window:
            self.trace.narrows = False
        return move

    def _back_up(self, above: OpenCall, here: OpenCall) -> None:
        if above.call.chances:  # nobody chooses
            return
        state, value = above.call.state, self._style.passed_up(here.call.value)
        if self._style.scores:
            rank = self._game.preference(state, value)
        elif self._style.wants_high(self._game, state):
            rank = value
            if above.window and value > above.window[0]:
                above.window = value, above.window[1]
        else:
            rank = -value
            if above.window and value < above.window[1]:
                above.window = above.window[0], value
        if above.best is None or (rank > above.best_rank and not self._ties(rank, above.best_rank)):
            above.best, above.best_rank = here.number, rank
        here.call.parent_best, here.call.parent_window = above.best, above.window

    def _sign(self, here: OpenCall) -> str:
        """The call's `sign`. It says only what the game and the children prove."""
        call, value, (low, high) = here.call, here.call.value, here.known
        if not call.children and low == value == high and call.source != "table":
            return ""
        children = [self.trace.calls[child] for child in call.children]
        if call.source == "table" and not call.window:
            return self._signs[here.key]
        if call.chances and children:
            return "" if self._is_mean(call, call.chances, children) else UNEXPLAINED
        if here.best is not None:
            best = self._style.passed_up(self.trace.calls[here.best].value)
            if not self._ties(value, best) and value not in here.window:
                return UNEXPLAINED
        if self._style.scores:
            if not children or any(child.sign == UNEXPLAINED for child in children):
                return UNEXPLAINED
            cut = call.pruned and not self.is_settled(call.state, call.depth, value, None)
            return "*" if cut else ""
        if children:
            ranges = [self._range(child) for child in children]
            if call.pruned:
                ranges.append(WHOLE_WINDOW)
            pick = max if self._style.wants_high(self._game, call.state) else min
            lows, highs = zip(*ranges, strict=True)
            low, high = max(low, pick(lows)), min(high, pick(highs))
        if self._ties(low, value) and self._ties(value, high):
            return ""
        if call.source in ("utility", "estimate") and value not in call.window:
            return UNEXPLAINED
        return "≥" if value <= low else "≤" if value >= high else UNEXPLAINED

    def _is_mean(self, call: Call, chances: Mapping[Any, float], children: list[Call]) -> bool:
        if self._style.scores or self._style.negates or any(child.sign for child in children):
            return False
        mean = sum(chances.get(child.action, 0) * child.value for child in children)
        return not call.pruned and self._ties(call.value, mean)

    def _range(self, child: Call) -> tuple[float, float]:
        """Where the child's true value lies, as its parent sees it."""
        low = child.value if child.sign in ("", "≥") else -inf
        high = child.value if child.sign in ("", "≤") else inf
        return (-high, -low) if self._style.negates else (low, high)

    def _line(self) -> int:
        """The line that the search is running."""
        here = self._open[-1]
        frame: Any = here.frame or sys._getframe(1)
        while frame and frame.f_code is not self.trace.code:
            frame = frame.f_back
        here.frame = frame
        return frame.f_lineno if frame else 0

    def _answered(self, source: str, state: Any, value: Any) -> Any:
        here = self._open[-1]
        self._line()
        if state is here.call.state and not here.call.children:
            negated = self._is_negated(state)
            here.call.source, here.known = source, (-value, -value) if negated else (value, value)
        return value

    def utility(self, state: Any) -> Any:
        return self._answered("utility", state, super().utility(state))

    def estimate(self, state: Any) -> Any:
        return self._answered("estimate", state, super().estimate(state))

    def actions(self, state: Any) -> list[Any]:
        call, actions = self._open[-1].call, super().actions(state)
        if state is call.state and not call.children:
            call.pruned = list(actions)
        return actions

    def _chances(self, state: Any) -> dict[Any, float]:
        call, chances = self._open[-1].call, super()._chances(state)
        if chances and state is call.state and not call.children:
            call.chances, call.pruned = chances, list(chances)
        return chances

    def children(self, state: Any) -> Iterator[Any]:
        here = self._open[-1]
        try:
            yield from super().children(state)
        except GeneratorExit:  # Python closes this as the search leaves its loop early
            here.left_loop_at = here.frame.f_lineno if here.frame else 0
            raise

    def _ordered(self, state: Any, children: Iterator[Any]) -> list[Any]:
        call, ordered = self._open[-1].call, super()._ordered(state, children)
        call.is_ordered |= state is call.state and len(ordered) > 1
        return ordered

    def _new_table(self) -> dict[Any, Any]:
        return NotedTable(self._open)

    def _position(self, table: dict[Any, Any], state: Any, depth: float) -> tuple[Any, Any]:
        here, (position, won) = self._open[-1], super()._position(table, state, depth)
        here.key = id(table), position, depth
        if (position, depth) in table:
            here.call.source, here.shortcut = "table", sys._getframe(1)
            if self._style.window:
                low, high = (each + (won or 0) for each in table[position, depth])
                here.known = max(low, here.known[0]), min(high, here.known[1])
        return position, won

    def _limits(self, state: Any, depth: float) -> tuple[float, float]:
        here = self._open[-1]
        here.call.source, here.shortcut = "bounds", sys._getframe(1)
        here.known = super()._limits(state, depth)
        return here.known

    def _shortcuts_failed(self, arguments: tuple[Any, ...]) -> None:
        here = self._open[-1]
        here.call.source = "code"
        if here.shortcut and self._style.window and arguments[2:] != here.window:
            here.call.window = here.window = arguments[2:]
            self.trace.steps[here.call.began] = GameStep(here.number, *_place(here.shortcut))
