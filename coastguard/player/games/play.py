"""Any game, played by people and a search. It pauses whenever a person is to move."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from ...limits.budget import Progress, guarding
from ...limits.guard import guarded
from ...limits.processes.failures import Failure
from ...search import Outcome
from ...search.games import Decision, Game, mcts
from ..drawing.board import board_for, shorten
from ..paths.traced import LIMITS
from .history import odds, player_namer, written
from .thought import Thought, thought_of

SECONDS, MOST_MOVES = 20, 500  # of play with no person's move
TOO_LARGE = 'Pass cutoff=3 with estimate=f, or search="mcts", or a larger time_limit.'


class Position(NamedTuple):
    """A state, and how it came about."""

    state: Any
    said: str
    status: str  # whose move it is, or how the game ended
    is_over: bool = False
    player: Any = None
    actions: tuple[Any, ...] = ()  # if a player chooses here
    search: partial[Any] | None = None  # repeats the search that led here
    thought: Thought | None = None


@dataclass(frozen=True)
class Play:
    game: Game
    has_scores: bool
    search: partial[Any]
    yours: tuple[Any, ...] | None  # the players that people move for; None means all
    seed: str
    positions: tuple[Position, ...] = ()
    stopped: str = ""
    error: str = ""

    def awaits_person(self, frame: int) -> bool:
        here = self.positions[frame]
        return bool(here.actions) and (self.yours is None or here.player in self.yours)

    def until(self, frame: int) -> "Play":
        return replace(self, positions=self.positions[: frame + 1], stopped="", error="")

    def at(self, state: Any, said: str, **behind: Any) -> "Play":
        """With one more position."""
        here = guarded(partial(self._position, state, said), LIMITS["time_limit"])
        return replace(self, positions=(*self.positions, here._replace(**behind)))

    def after(self, action: Any, said: str, **behind: Any) -> "Play":
        result = partial(self.game.result, self.positions[-1].state, action)
        state = guarded(result, LIMITS["time_limit"])
        return self.at(state, said.replace("{}", f"“{shorten(action, 30)}”", 1), **behind)

    def _position(self, state: Any, said: str) -> Position:
        game = self.game
        if game.is_over(state):
            return Position(state, said, f"its utility is {written(game.utility(state))}", True)
        if game.chances(state):
            return Position(state, said, "Chance")
        player, name = game.to_move(state), player_namer(game, state, self.has_scores)
        status = name(player if self.has_scores else game.maximises(state))
        return Position(state, said, status, False, player, tuple(game.actions(state)))

    def played_on(self, progress: Progress) -> "Play":
        """Up to the end, a person's turn, or a limit."""
        play, deadline = self, perf_counter() + SECONDS
        for moves in range(MOST_MOVES + 1):
            if play.stopped or play.positions[-1].is_over or play.awaits_person(-1):
                return play
            if perf_counter() > deadline or moves == MOST_MOVES:
                break
            try:
                play = play._searched(progress) if play.positions[-1].actions else play._thrown()
            except Exception as error:
                return replace(play, stopped="No move was made.", error=str(Failure.of(error)))
        return replace(play, stopped=f"Stopped after {moves} moves in a row.")

    def _thrown(self) -> "Play":
        """Taking a move back doesn't change the throw that follows it."""
        state, rng = self.positions[-1].state, Random(f"{self.seed} {len(self.positions)}")
        outcome = self.game.random_action(state, rng)
        p = odds((self.game.chances(state) or {})[outcome])
        return self.after(outcome, f"Chance gives {{}}, with probability {p}.")

    def _searched(self, progress: Progress) -> "Play":
        here = self.positions[-1]
        search = partial(self.search, state=here.state)
        decision = self._run(search, progress)
        if decision.value is None:
            why = decision.message
            if not search.keywords.get("cutoff") and search.func is not mcts:
                why = f"This game is too large to search to its end. {TOO_LARGE}"
            return replace(self, stopped=why)
        if decision.action not in here.actions:
            return replace(self, stopped=decision.message)
        is_repeatable = decision.outcome is Outcome.SOLVED
        if search.keywords.get("deepening"):  # the last whole pass chose the move
            search, is_repeatable = partial(search, deepening=False, cutoff=decision.cutoff), True
        thought = None
        if is_repeatable and decision.expanded <= LIMITS["max_nodes"]:
            again = self._run(partial(search, trace=True), progress)
            if again.outcome is Outcome.SOLVED and again.action == decision.action:
                board = board_for(self.game)
                thought = thought_of(self.game, again, "values that at", board=board)
        value = thought.sentence if thought else f"Its search gives {written(decision.value)}."
        said = f"{here.status} plays {{}}. {value}"
        return self.after(decision.action, said, search=search, thought=thought)

    def _run(self, search: partial[Any], progress: Progress) -> Decision:
        with guarding():
            decision: Decision = search(self.game, progress=progress)
        if decision.outcome is Outcome.INTERRUPTED:
            raise KeyboardInterrupt
        return decision
