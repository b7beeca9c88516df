"""A whole game, between searches, greedy and random drivers, and students' functions."""

from collections.abc import Callable, Sequence, Sized
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from inspect import unwrap
from math import inf
from random import Random
from typing import Any, NamedTuple

from ..._help import with_help
from ..._numbers import whole
from ...limits.budget import MAX_NODES, MEMORY_LIMIT, TIME_LIMIT, Budget, LimitReached, Progress
from ...limits.guard import guarded, timed
from ...search.estimates import wants_problem
from ...search.games import alpha_beta, expectimax, max_n, mcts
from ...search.games.playout_tree import PlayedGame
from ...search.games.runner import require_cutoff
from ...search.games.watcher import TooDeep, Watcher
from ...search.result import SearchStopped
from ...search.tracing.endings import fewer_collections, last_lines
from .rules import NO_OP, Evacuation, Road, State
from .town import Town

Chooser = Callable[..., Any]
MAX_MOVES, PLAYOUTS = 100_000, 500
KINDS = "search", "expectimax", "mcts", "greedy", "random"


class DriverMove(NamedTuple):
    """Driver 1 or 2 took `action`, and this is how it then stood."""

    driver: int
    vertex: Any
    clock: float
    load: int
    action: Any
    failed: bool

    def __str__(self) -> str:
        where = "fails, stays at" if self.failed else "waits at" if self.action == NO_OP else "to"
        return f"Driver {self.driver} {where} {self.vertex}: clock {self.clock:g}, load {self.load}"


@dataclass(frozen=True, repr=False)
class Playout:
    """`states[n]` is the state before `moves[n]`, and the last one is the end."""

    game: Evacuation
    states: list[State]
    moves: list[DriverMove]
    expanded: int = 0
    seconds: float = 0

    @property
    def scores(self) -> tuple[int, int]:
        """The people saved by driver 1 and by driver 2."""
        first, second = self.states[-1].drivers
        return first.saved, second.saved

    def __repr__(self) -> str:
        shown = [*self.moves[:40], "…"] if len(self.moves) > 40 else self.moves
        return "\n".join([*map(str, shown), "Scores: {} and {}".format(*self.scores)])


def search_for(game: Evacuation) -> Any:
    if game.random_driver:
        return expectimax
    return max_n if game.name == "semi-cooperative" else alpha_beta


def greedy_driver(state: State, game: Evacuation) -> Any:
    """Head for the nearest shelter when loaded, and otherwise for the nearest people.

    state: the position, in which it is this driver's turn.
    game: the `Evacuation` that is being played.

    >>> from coastguard.worlds.hurricane import example
    >>> game = Evacuation(example(), starts=(2, 1))
    >>> greedy_driver(game.initial, game).to
    4
    """
    driver = state.drivers[state.turn]
    to_job = game._reach.alone.to(frozenset(game.town.shelters) if driver.load else state.waiting)
    lengths = {road: road.weight + to_job[road.to] for road in game.actions(state)[:-1]}
    reachable = [road for road, length in lengths.items() if length < inf]
    return min(reachable, key=lengths.__getitem__, default=NO_OP)


def action_meant(game: Evacuation, state: State, answer: Any) -> Any:
    """An action itself, a neighbouring vertex (by the shortest road), or None for no-op."""
    *roads, _ = actions = game.actions(state)
    if answer is None or answer in actions:
        return actions[actions.index(NO_OP if answer is None else answer)]
    if fits := [road for road in roads if road.to == answer]:
        return min(fits, key=lambda road: road.weight)
    raise ValueError(
        f"driver {state.turn + 1} can't take {answer!r:.40} at vertex "
        f"{state.drivers[state.turn].vertex}; it can take None or {[road.to for road in roads]}"
    )


def add_move(playout: Playout, action: Any) -> None:
    before = playout.states[-1]
    after = playout.game.result(before, action)
    driver = after.drivers[before.turn]
    failed = isinstance(action, Road) and driver.vertex != action.to
    playout.states.append(after)
    playout.moves.append(
        DriverMove(before.turn + 1, driver.vertex, after.clock, driver.load, action, failed)
    )


@with_help
def play(
    town: Town,
    game: str = "semi-cooperative",
    starts: Sequence[Any] | None = None,
    k: float = 0,
    cutoff: int | None = 10,
    *,
    drivers: Sequence[str | Chooser] = ("search", "search"),
    estimate: Callable[..., Any] | None = None,
    playouts: int = PLAYOUTS,
    seed: int = 0,
    time_limit: float = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
    max_nodes: float = MAX_NODES,
    progress: Progress = True,
) -> Playout:
    """Play a game to its end. The limits are for all of it; at one, this raises SearchStopped.

    town: the `Town` to play in.
    game: "adversarial", "semi-cooperative" or "cooperative".
    starts: a vertex for each driver, or None for the first and the last.
    k: how much each person aboard slows a car.
    cutoff: how many plies a search looks ahead at each move, or None for all.
    drivers: two of "search", "expectimax", "mcts", "greedy", "random", or `f(state, game)`,
        which gives a vertex, or None to wait.
    estimate: `f(state)`, `f(state, game)` or a dict, to use in place of the game's own.
    playouts: how many random games "mcts" plays for each move.

    >>> from coastguard.worlds.hurricane import example
    >>> play(example(), "cooperative", starts=(2, 1)).scores
    (5, 1)
    """
    budget = Budget(max_nodes, time_limit, memory_limit, progress)
    rules, cutoff = Evacuation(town, game, starts, k), require_cutoff(cutoff)
    seed, playouts = whole("seed", seed), whole("playouts", playouts, 1)
    team = Drivers(rules, checked_pair(drivers, KINDS), cutoff, seed, playouts, estimate)
    playout, choosers = Playout(rules, [rules.initial], []), team.choosers(budget)
    with closing(budget):
        try:
            while not rules.is_over(state := playout.states[-1]):
                budget.look()
                if len(playout.moves) == MAX_MOVES:
                    raise SearchStopped(f"Stopped at {MAX_MOVES:,} moves. Lower the deadline.")
                add_move(playout, team.ask(choosers[state.turn], state, budget))
        except LimitReached as limit:
            advice = "Lower the cutoff or the deadline" if budget.expanded and cutoff != 1 else ""
            if team.kind(state.turn) == "mcts":
                advice = "Lower the deadline" if isinstance(limit, TooDeep) else "Lower playouts"
            if not isinstance(limit, TooDeep):
                advice = f"{advice or 'Lower the deadline'}, or raise that limit"
            message = f"Stopped at {limit}, in move {len(playout.moves) + 1}. {advice}."
            raise SearchStopped(f"{message}\n{last_lines(limit, 3)}".rstrip()) from None
    return replace(playout, expanded=budget.expanded, seconds=budget.seconds)


def checked_pair(drivers: Sequence[Any], kinds: Sequence[str]) -> list[Any]:
    """Two drivers, each a function or one of `kinds`."""
    if isinstance(drivers, str) or not isinstance(drivers, Sized) or len(drivers) != 2:
        raise ValueError(
            f"drivers must be a pair, such as ('search', 'greedy'), not {drivers!r:.40}"
        )
    pair = [each.strip().lower() if isinstance(each, str) else each for each in drivers]
    for driver in pair:
        if not callable(driver) and driver not in kinds:
            raise ValueError(f"a driver is one of {kinds} or a function, not {driver!r:.40}")
    return pair


@dataclass(frozen=True)
class Drivers:
    """Who drives in a game, and with what settings."""

    game: Evacuation
    pair: Sequence[Any]
    cutoff: int | None
    seed: int = 0
    playouts: int = PLAYOUTS
    estimate: Callable[..., Any] | None = None
    move_time: float = inf  # for a student's driver

    def kind(self, turn: int) -> str:
        """The driver's name, or "" for a function."""
        driver = self.pair[turn]
        return driver if isinstance(driver, str) else ""

    def seen_by(self, turn: int) -> Evacuation:
        """Expectimax always takes the other driver for chance, and MCTS does if that is so."""
        kind = self.kind(turn)
        if kind == "expectimax" or (kind == "mcts" and self.kind(1 - turn) == "random"):
            return self.game.against_chance(turn)
        return self.game

    def seed_at(self, state: State) -> int:
        """Each move has its own, so a game goes on in the same way after a pause."""
        return Random(f"{self.seed} {state.turn} {float(state.clock)}").getrandbits(32)

    def choosers(self, budget: Budget, turns: Sequence[int] = (0, 1)) -> dict[int, Chooser]:
        if self.kind(0) == self.kind(1) == "search":  # they share one table
            return dict.fromkeys(turns, self._searcher(self.game, budget))
        return {turn: self._chooser(turn, budget) for turn in turns}

    def ask(self, chooser: Chooser, state: State, budget: Budget) -> Any:
        """The action that it chooses. A student's code may never return, so it runs under guard."""
        if self.kind(state.turn) and self.estimate is None:
            return chooser(state)
        return guarded(lambda: action_meant(self.game, state, chooser(state)), look=budget.look)

    def _chooser(self, turn: int, budget: Budget) -> Callable[[State], Any]:
        game, kind = self.seen_by(turn), self.kind(turn)
        if kind in ("search", "expectimax"):
            return self._searcher(game, budget)
        if kind == "mcts":
            return partial(self._by_playouts, game, budget)
        if kind == "random":
            return lambda state: Random(self.seed_at(state)).choice(game.actions(state))
        if kind == "greedy":
            return partial(greedy_driver, game=game)
        function = timed(self.pair[turn], self.move_time)
        return (lambda state: function(state, game)) if wants_problem(function) else function

    def _searcher(self, game: Evacuation, budget: Budget) -> Callable[[State], Any]:
        algorithm, prunes = search_for(game), not game.random_driver
        style, bounds = algorithm.style, prunes and self.estimate is None
        estimate = timed(self.estimate, inf) if callable(self.estimate) else self.estimate
        watcher = Watcher(game, style, budget, estimate, prunes, table=True, bounds=bounds)

        def search(state: State) -> Any:
            with fewer_collections():
                best, _ = watcher.choose(algorithm.__wrapped__, state, self.cutoff, *style.opening)
            return best[0]

        return search

    def _by_playouts(self, game: Evacuation, budget: Budget, state: State) -> Any:
        played = PlayedGame(game, state, budget, self.seed_at(state))
        return unwrap(mcts)(played, played.root(), self.playouts).action
