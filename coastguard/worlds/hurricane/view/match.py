"""A game that pauses for a person's move, and keeps the tree behind each move of a search."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from ....limits.budget import Budget, LimitReached, Progress
from ....limits.processes.failures import Failure
from ....player.drawing.canvas import Box, Canvas
from ....player.drawing.trees import MOST_WHOLE
from ....player.games.history import History
from ....player.games.narration import spoken
from ....player.games.playout_tree import Playouts, PlayoutTree, said
from ....player.games.tree import GameTree
from ....search import Outcome
from ....search.games import Decision, mcts
from ....search.games.playout_trace import PlayoutTrace
from ....search.tracing.trace import NEVER
from .. import Evacuation
from ..playing import Drivers, Playout, add_move, search_for
from ..rules import State

YOU = "you"
SEARCHES = "search", "expectimax", "mcts"
SECONDS, MOST_MOVES = 20, 500
SHORTER = "Lower the deadline."
# Options never change the move. The plain tree is the easiest to read, so it is tried first.
RECORDINGS: tuple[dict[str, Any], ...] = (
    {"max_nodes": 2000},
    {"max_nodes": 20_000, "ordering": True, "table": True, "bounds": True},
)


class Thought(NamedTuple):
    draw: Callable[[Canvas, Box], None]
    nodes: int
    sentence: str


@dataclass(frozen=True)
class Match:
    """`thoughts[n]` is the search behind `playout.moves[n]`, if there is one to show."""

    playout: Playout
    drivers: Drivers
    thoughts: tuple[Thought | None, ...] = ()
    stopped: str = ""
    error: str = ""  # of a student's driver

    def awaits_person(self, frame: int) -> bool:
        state = self.playout.states[frame]
        return self.drivers.kind(state.turn) == YOU and not self.playout.game.is_over(state)

    def after(self, frame: int, action: Any, thought: Thought | None = None) -> "Match":
        """The match if `action` is played at `frame`, in place of whatever followed."""
        states, moves = self.playout.states[: frame + 1], self.playout.moves[:frame]
        playout = replace(self.playout, states=states, moves=moves)
        add_move(playout, action)
        return Match(playout, self.drivers, (*self.thoughts[:frame], thought))

    def played_on(self, progress: Progress, trees: bool = True) -> "Match":
        """Up to the end, a person's turn, or a limit."""
        match, game = self, self.playout.game
        budget = Budget(time_limit=SECONDS, progress=progress)
        kinds = [self.drivers.kind(turn) for turn in (0, 1)]
        choosers = self.drivers.choosers(budget, [n for n in (0, 1) if kinds[n] != YOU])
        with closing(budget):
            try:
                while not game.is_over(state := match.playout.states[-1]):
                    if match.awaits_person(frame := len(match.thoughts)):
                        break
                    budget.look()
                    if frame >= MOST_MOVES:
                        return replace(match, stopped=f"Stopped at {frame} moves. {SHORTER}")
                    try:
                        action = self.drivers.ask(choosers[state.turn], state, budget)
                    except (Exception, LimitReached) as error:
                        if kinds[state.turn]:
                            raise
                        stopped = f"Driver {state.turn + 1} gave no move here."
                        return replace(match, stopped=stopped, error=str(Failure.of(error)))
                    seconds = budget.seconds
                    searched = trees and kinds[state.turn] in SEARCHES
                    thought = self._thought(state, progress) if searched else None
                    budget.started += budget.seconds - seconds  # recording is not playing
                    match = match.after(frame, action, thought)
            except LimitReached:
                searches = {"search", "expectimax"} & {*kinds} and self.drivers.cutoff != 1
                advice = "Lower the cutoff or the deadline." if searches else SHORTER
                return replace(match, stopped=f"Stopped after {budget.seconds:.0f} s. {advice}")
        return replace(match, playout=replace(match.playout, expanded=budget.expanded))

    def _thought(self, state: State, progress: Progress) -> Thought | None:
        drivers, game = self.drivers, self.drivers.seen_by(state.turn)
        search, recordings = partial(search_for(game), cutoff=drivers.cutoff), RECORDINGS
        if drivers.kind(state.turn) == "mcts":
            search = partial(mcts, playouts=drivers.playouts, seed=drivers.seed_at(state))
            recordings = ({"time_limit": SECONDS},)
        for options in recordings:
            decision = search(game, state, trace=True, progress=progress, **options)
            if decision.outcome is Outcome.INTERRUPTED:
                raise KeyboardInterrupt
            if decision.outcome is Outcome.SOLVED:
                return _thought_of(game, decision)
        return None


def _thought_of(game: Evacuation, decision: Decision) -> Thought:
    whose = " for itself" if game.random_driver and game.name == "semi-cooperative" else ""
    if isinstance(trace := decision.trace, PlayoutTrace):
        trace.keep_the_end()
        playouts = Playouts(game, trace)
        return Thought(
            lambda canvas, box: PlayoutTree(canvas, playouts, NEVER).draw(box),
            len(trace.tallies),
            f"Its playouts with that move have a mean of {said(decision.value)}{whose}.",
        )
    assert trace
    history = History(game, trace)
    if len(history.calls) > MOST_WHOLE:
        history.keep_best_line()
    root = history.calls[0]
    verb = "expects" if game.random_driver else "values that at"
    return Thought(
        lambda canvas, box: GameTree(canvas, history, 0, root.returned).draw(box),
        len(trace.calls),
        f"Its search {verb} {spoken(root)}{whose}.",
    )
