"""The finished tree behind one move, kept for a game that is played on."""

from collections.abc import Callable
from typing import NamedTuple

from ...search.games import Decision, Game
from ...search.games.playout_trace import PlayoutTrace
from ...search.tracing.trace import NEVER
from ..drawing import theme
from ..drawing.board import Board, plural
from ..drawing.canvas import Box, Canvas
from ..drawing.trees import MOST_WHOLE
from .history import History
from .narration import spoken
from .playout_tree import Playouts, PlayoutTree, said
from .tree import GameTree

NO_TREE_YET = "The tree behind each move of a search is drawn here."
TOO_LARGE = "This tree is too large to record."


class Thought(NamedTuple):
    paint: Callable[[Canvas, Box], None]
    nodes: int
    sentence: str

    def draw(self, canvas: Canvas, box: Box, move: int) -> None:
        title = f"The tree behind move {move}"
        self.paint(canvas, canvas.titled(box, title, plural(self.nodes, "node")))


def draw_no_tree(canvas: Canvas, box: Box, why: str) -> None:
    canvas.rect(box, theme.PANEL)
    canvas.text(box.centre, why, 13, theme.MUTED, room=box.w - 20)


def thought_of(
    game: Game, decision: Decision, verb: str, whose: str = "", board: Board | None = None
) -> Thought:
    """`decision` has a trace. `verb` and `whose` stand before and after its value."""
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
    return Thought(
        lambda canvas, box: GameTree(canvas, history, 0, root.returned, board=board).draw(box),
        len(trace.calls),
        f"Its search {verb} {spoken(root)}{whose}.",
    )
