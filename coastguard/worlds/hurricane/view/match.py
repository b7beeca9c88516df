"""A game that pauses for a person's move, and keeps the tree behind each move of a search."""

from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ....limits.budget import Budget, LimitReached, Progress
from ....limits.processes.failures import Failure
from ....player.games.thought import Thought, thought_of
from ....search import Outcome
from ....search.games import mcts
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
                is_selfish = game.random_driver and game.name == "semi-cooperative"
                verb = "expects" if game.random_driver else "values that at"
                return thought_of(game, decision, verb, " for itself" if is_selfish else "")
        return None
