"""A game that is nothing but its tree, as drawn in a textbook; and tic-tac-toe."""

from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from ..._numbers import is_number, whole
from ...search.games import Game
from ...search.games.checks import fault_in
from .tic_tac_toe import TicTacToe

__all__ = ["Chance", "TicTacToe", "TreeGame"]

MAX_LEVELS, MAX_NODES = 50, 500_000
EXAMPLE = "Chance([3, 12], [0.25, 0.75])"


@dataclass(frozen=True)
class Chance:
    """A place in a `TreeGame` where chance picks the branch. It uses up no player's turn.

    branches: a list of what may follow.
    probabilities: one for each branch, adding up to 1; or None, if all are equally likely.

    >>> TreeGame(Chance([8, 24, -12], [0.5, 0.3, 0.2])).chances("")
    {'a': 0.5, 'b': 0.3, 'c': 0.2}
    """

    branches: Any
    probabilities: Any = None


class TreeGame(Game[str, str]):
    """Players take turns. Actions are "a", "b", "c" from the left, and a state is those so far.

    tree: a list is a choice, a `Chance` is a draw, and the end is a number or a tuple of scores.
    players: how many take turns; 1 for MAX alone. The default is 2, or one for each score.

    >>> from coastguard.search.games import minimax
    >>> decision = minimax(TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> decision.action, decision.value
    ('a', 3)
    """

    initial = ""

    def __init__(self, tree: Any, players: int | None = None) -> None:
        self._nodes: dict[str, Any] = {}
        self._chances: dict[str, dict[str, float]] = {}
        self._scores: int | None = None  # at each leaf: 0 for a plain number
        self._add("", tree)
        most = self._scores or 2
        self._players = most if players is None else whole("players", players, 1, most)

    def _add(self, state: str, tree: Any) -> None:
        place = f"after {', '.join(state)}" if state else "at the root"
        if len(state) > MAX_LEVELS or len(self._nodes) == MAX_NODES:
            raise ValueError(f"a tree has at most {MAX_LEVELS} levels and {MAX_NODES:,} nodes")
        self._nodes[state] = tree
        if isinstance(tree, Chance):
            self._chances[state] = _chances_of(tree, place)
            tree = list(tree.branches)
        if isinstance(tree, list):
            if not 1 <= len(tree) <= len(ascii_lowercase):
                raise ValueError(f"{place}: a choice has 1 to 26 branches, not {len(tree)}")
            for action, branch in zip(ascii_lowercase, tree, strict=False):
                self._add(state + action, branch)
            return
        scores = tree if isinstance(tree, tuple) and tree else (tree,)
        if not all(is_number(score) or isinstance(score, bool) for score in scores):
            raise ValueError(
                f"{place}: {tree!r:.40} is not a list, a number or a tuple of scores. "
                f"For chance, write {EXAMPLE}"
            )
        count = len(tree) if isinstance(tree, tuple) else 0
        if self._scores not in (None, count):
            raise ValueError(f"{place}: {tree!r:.40} is not the same shape as the first leaf")
        self._scores = count

    def subtree(self, state: str) -> Any:
        """What is left of the game."""
        return self._nodes[state]

    def to_move(self, state: str) -> int:
        draws = sum(state[:n] in self._chances for n in range(len(state))) if self._chances else 0
        return (len(state) - draws) % self._players

    def chances(self, state: str) -> dict[str, float] | None:
        return self._chances.get(state)

    def actions(self, state: str) -> list[str]:
        return list(self.chances(state) or ascii_lowercase[: len(self._nodes[state])])

    def result(self, state: str, action: str) -> str:
        return state + action

    def is_over(self, state: str) -> bool:
        return not isinstance(self._nodes[state], list | Chance)

    def utility(self, state: str) -> Any:
        return self._nodes[state]


def _chances_of(node: Chance, place: str) -> dict[str, float]:
    branches, given = node.branches, node.probabilities
    if not isinstance(branches, list) or not branches:
        raise ValueError(f"{place}: Chance takes a list of branches, as in {EXAMPLE}")
    if given is None:
        given = [1 / len(branches)] * len(branches)
    if not hasattr(given, "__len__") or len(given) != len(branches):
        raise ValueError(f"{place}: give one probability for each branch, as in {EXAMPLE}")
    if fault := fault_in(list(given)):
        raise ValueError(f"{place}: {fault}")
    return dict(zip(ascii_lowercase, given, strict=False))
