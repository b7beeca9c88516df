"""What a search needs to know about a game."""

from collections.abc import Hashable, Iterable, Iterator
from math import inf
from typing import Any


class Game:
    """Subclass this, set `initial`, and write the first five methods.

    A value is a number for `minimax` and `alpha_beta`, and a score for each player for `max_n`.
    `ordering=True` tries the child with the best estimate first, or goes by the game's own
    `promise(state, child)` if it has one.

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

    initial: Any

    def to_move(self, state: Any) -> int:
        """Whose turn it is: 0 for the first player, 1 for the second, and so on."""
        raise self._missing("to_move(self, state)")

    def actions(self, state: Any) -> Iterable[Any]:
        """What can be done in `state`. Among equally good actions, the first is chosen."""
        raise self._missing("actions(self, state)")

    def result(self, state: Any, action: Any) -> Any:
        """The state after `action`."""
        raise self._missing("result(self, state, action)")

    def is_over(self, state: Any) -> bool:
        """Whether the game has ended."""
        raise self._missing("is_over(self, state)")

    def utility(self, state: Any) -> Any:
        """The value of a finished game."""
        raise self._missing("utility(self, state)")

    def estimate(self, state: Any) -> Any:
        """A guess at the value of an unfinished game, for a search that stops at a cutoff."""
        raise self._missing("estimate(self, state), or a search with no cutoff or ordering")

    def maximises(self, state: Any) -> bool:
        """Whether the player to move wants the value high. Only the first does, by default."""
        return self.to_move(state) == 0

    def preference(self, state: Any, scores: Any) -> Any:
        """How much the player to move likes these scores. Only its own counts, by default."""
        return scores[self.to_move(state)]

    def children(self, state: Any) -> Iterator[Any]:
        """The state after each action, made only when it is asked for."""
        return (self.result(state, action) for action in self.actions(state))

    # The rest only make a search quicker, and may be left as they are.
    # `depth` is the plies left before an estimate: inf, if there is no cutoff.

    def position(self, state: Any, depth: float) -> tuple[Hashable, Any]:
        """For `table=True`: what decides the rest of the game, and the value already won, if any.

        States that differ only in what is already won can then share an entry.
        """
        return state, None

    def limits(self, state: Any, depth: float) -> tuple[float, float]:
        """For `bounds=True` in `alpha_beta`: no line of play ends outside these values."""
        return -inf, inf

    def is_settled(self, state: Any, depth: float, best: Any, rival: Any) -> bool:
        """For `bounds=True` in `max_n`: whether the other actions here can make no difference.

        The player to move has found `best`. The one before it already has `rival`, or None.
        Write this only if `preference` never ties on different scores.
        """
        return False

    def _missing(self, method: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} needs a method {method}")
