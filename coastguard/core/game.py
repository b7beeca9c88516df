"""What a search needs to know about a game."""

import random
from collections.abc import Hashable, Iterable, Iterator, Mapping
from math import inf
from numbers import Real
from typing import Any, Generic

from . import errors
from .problem import Action, State

NAMES = {"MAX": True, "MIN": False}


class Game(Generic[State, Action]):
    """Subclass this, set `initial`, and write the first five methods.

    A value is a number for `minimax`, `alpha_beta` and `expectimax`, and a score for each player
    for `max_n`. `mcts` takes either. A game with dice or cards also writes `chances`.

    >>> from coastguard.search.games import minimax
    >>> class Nim(Game):  # take one or two; whoever takes the last wins
    ...     initial = (5, 0)
    ...     def to_move(self, state): return state[1]
    ...     def actions(self, state): return [n for n in (1, 2) if n <= state[0]]
    ...     def result(self, state, action): return state[0] - action, 1 - state[1]
    ...     def is_over(self, state): return state[0] == 0
    ...     def utility(self, state): return 1 if state[1] == 1 else -1
    >>> minimax(Nim()).action
    2
    """

    initial: State

    def to_move(self, state: State) -> int:
        """Whose turn it is in `state`: 0 for the first player, 1 for the second, and so on."""
        raise errors.missing(self, "to_move(self, state)")

    def actions(self, state: State) -> Iterable[Action]:
        """What can be done in `state`. Among equally good actions, the first is chosen."""
        raise errors.missing(self, "actions(self, state)")

    def result(self, state: State, action: Action) -> State:
        """The new state after `action` in `state`, which must stay as it is."""
        raise errors.missing(self, "result(self, state, action)")

    def is_over(self, state: State) -> bool:
        """Whether the game has ended in `state`."""
        raise errors.missing(self, "is_over(self, state)")

    def utility(self, state: State) -> Any:
        """The value of a finished `state` to player 0, or a score for each player."""
        raise errors.missing(self, "utility(self, state)")

    def estimate(self, state: State) -> Any:
        """A guess at the value of an unfinished `state`, for a search that stops at a cutoff."""
        raise errors.missing(self, "estimate(self, state), or a search with no cutoff or ordering")

    def chances(self, state: State) -> Mapping[Action, float] | None:
        """If chance moves in `state`, each outcome's probability; None if a player chooses.

        An outcome goes to `result`, as an action does. `to_move` and `actions` are not asked there.
        """
        return None

    def maximises(self, state: State) -> bool:
        """Whether the player to move in `state` wants the value high. By default only 0 does."""
        player: Any = self.to_move(state)
        if player in (0, 1) or isinstance(player, Real):
            return player == 0
        if str(player).upper() not in NAMES:
            raise misnumbered([player], "maximises")
        return NAMES[str(player).upper()]

    def preference(self, state: State, scores: Any) -> Any:
        """How much the player to move in `state` likes `scores`. By default only its own counts."""
        player = self.to_move(state)
        try:
            return scores[player]
        except (TypeError, IndexError):
            raise ValueError(
                f"to_move gave {player!r:.40}, which is no place in the scores {scores!r:.40}. "
                "Number the players from 0, and give each a score"
            ) from None

    def children(self, state: State) -> Iterator[State]:
        """The state after each action or outcome, made only when it is asked for."""
        return (self.result(state, action) for action in self.chances(state) or self.actions(state))

    def random_action(self, state: State, rng: Any = random) -> Action:
        """Any action in `state`, drawn by `rng`; or an outcome, by its probability."""
        if chances := self.chances(state):
            return rng.choices(list(chances), list(chances.values()))[0]
        return rng.choice(list(self.actions(state)))

    # The rest only make a search quicker, and may be left as they are.

    def promise(self, state: State, child: State) -> Any:
        """For `ordering=True`: how good `child` looks to the player who moves in `state`."""
        value = self.utility(child) if self.is_over(child) else self.estimate(child)
        if isinstance(value, tuple | list):
            return self.preference(state, value)
        return value if self.maximises(state) else -value

    def position(self, state: State, depth: float) -> tuple[Hashable, Any]:
        """For `table=True`: what decides the rest of the game, and the value already won, if any.

        States that differ only in what is already won can then share an entry.
        `depth` is the plies left below `state`: inf, if there is no cutoff.
        """
        return state, None

    def limits(self, state: State, depth: float) -> tuple[float, float]:
        """For `bounds=True` in `alpha_beta`: the least and the most that `state` can be worth.

        `depth` is the plies left: inf, if there is no cutoff.
        """
        return -inf, inf

    def is_settled(self, state: State, depth: float, best: Any, rival: Any) -> bool:
        """For `bounds=True` in `max_n`: whether the other actions here can make no difference.

        Write this only if `preference` never ties on different scores.

        state: the position.
        depth: the plies left, or inf.
        best: the scores that the player to move has found.
        rival: the scores that the player before already has, or None.
        """
        return False


def misnumbered(players: Iterable[Any], method: str) -> ValueError:
    return ValueError(
        f"to_move gave {' and '.join(sorted(map(repr, players))):.60}, which doesn't say whose "
        "the utility is. Return 0 for the player who wants it high (or who has the first score), "
        f"and 1 for the next; or write your own `{method}`"
    )
