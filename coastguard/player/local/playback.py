"""`show` for a state of a local problem."""

from functools import partial
from typing import Any

from ...search.local import LocalProblem, LocalResult
from ..drawing.board import amount, board_for
from ..drawing.scene import Still
from ..showing import played
from ..verbs import player_for
from ..widget import Player


@player_for.register(LocalProblem)
def show_state(problem: LocalProblem, state: Any, *, large_text: bool = False) -> Player:
    """`state` may also be a result."""
    if isinstance(state, LocalResult):
        if state.state is None:
            raise ValueError(f"there is no state to show. {state.message}")
        state = state.state
    board, text = board_for(problem), f"This state's value is {amount(problem.value(state))}."
    return played(Still(text, partial(board.draw_state, state=state), 480), large_text)
