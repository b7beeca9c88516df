"""A game that everyone knows."""

from ...search.games import Game

LINES = (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)


class TicTacToe(Game[str, int]):
    """Noughts and crosses. X moves first, and is MAX. A win for X is worth 1, and a draw 0.

    A state is the nine squares, row by row, with "." for an empty one. An action is 0 to 8.

    >>> from coastguard.search.games import alpha_beta
    >>> alpha_beta(TicTacToe(), "XX.OO....").action
    2
    """

    initial = "........."

    def to_move(self, state: str) -> int:
        return state.count("X") - state.count("O")

    def actions(self, state: str) -> list[int]:
        if len(state) != 9 or state.strip("XO.") or self.to_move(state) not in (0, 1):
            raise ValueError(f'a state is nine of X, O and ".", and X starts; not {state!r:.40}')
        return [square for square, mark in enumerate(state) if mark == "."]

    def result(self, state: str, action: int) -> str:
        return state[:action] + "XO"[self.to_move(state)] + state[action + 1 :]

    def is_over(self, state: str) -> bool:
        return len(state) == 9 and ({*state} == {"X", "O"} or self.utility(state) != 0)

    def utility(self, state: str) -> int:
        for a, b, c in LINES:
            if state[a] == state[b] == state[c] and state[a] in "XO":
                return 1 if state[a] == "X" else -1
        return 0

    def board_rows(self, state: str) -> list[str]:
        """The rows of squares that the pictures show for `state`."""
        return [state[:3], state[3:6], state[6:]]
