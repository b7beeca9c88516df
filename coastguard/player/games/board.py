"""A position of any game: as its rows of squares, by its own `draw`, or as text."""

from collections.abc import Mapping
from typing import Any

from ...limits.guard import guarded
from ...search.games import Game
from ..drawing import theme
from ..drawing.board import Board, board_for, shorten
from ..drawing.canvas import Box, Canvas

Square = tuple[int, int]  # row, column
EMPTY = "", ".", "None"
SHAPES = {"X": (theme.CROSS, theme.BLUE), "O": (theme.CIRCLE, theme.RED)}
LARGEST_SQUARE = 110
# A user's painter is slow, and its text and lines suit a picture of about this side.
MOST_PAINTED, PAINTED_SIDE = 20, 150


@board_for.register(Game)
class GameBoard(Board):
    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.has_squares = hasattr(game, "board_rows")
        self.pictured = self.has_squares or hasattr(game, "draw")

    def draw_state(self, canvas: Canvas, body: Box, state: Any) -> None:
        if self.has_squares:
            self.draw_squares(canvas, body, state, {})
        else:
            super().draw_state(canvas, body, state)

    def draw_squares(
        self, canvas: Canvas, body: Box, state: Any, spots: Mapping[Square, Any]
    ) -> None:
        """An empty square names the action that fills it. Those in `spots` can be clicked."""
        marks, moves = self._marks(state), self.moves(state)
        for square, box in _draw_marks(canvas, body.inset(6), marks).items():
            if square in spots:
                canvas.rect(box.inset(3), edge=theme.ORANGE, width=2)
                canvas.hotspots.append((box, spots[square]))
            if square in moves and not marks[square]:
                name = shorten(moves[square][1], 8)
                canvas.text(box.centre, name, 13, theme.MUTED, room=box.w - 4)

    def moves(self, state: Any) -> dict[Square, tuple[int, Any]]:
        """Each square that just one action changes, with that action's number and the action."""
        game, found = self.problem, dict[Square, list[tuple[int, Any]]]()

        def look() -> None:
            before = self._marks(state)
            is_a_choice = not (game.is_over(state) or game.chances(state))
            for move in enumerate(game.actions(state) if is_a_choice else ()):
                for square, _ in self._marks(game.result(state, move[1])).items() - before.items():
                    found.setdefault(square, []).append(move)

        try:
            guarded(look, 1)
        except Exception:  # the search meets the same fault, and reports it
            return {}
        return {square: moves[0] for square, moves in found.items() if len(moves) == 1}

    def fits_in_nodes(self, states: list[Any], side: float, least_text: float) -> bool:
        """Whether all these positions can be read, if each is drawn `side` wide."""
        if not self.has_squares:
            is_quick = self.pictured and len(states) <= MOST_PAINTED
            return is_quick and side >= 36 and self._has_matplotlib
        for marks in map(self._marks, states):
            least = 9 if {*marks.values()} <= {"", *SHAPES} else least_text * _longest(marks)
            if side < least * max(_size(marks)):
                return False
        return True

    def draw_in_node(self, canvas: Canvas, box: Box, state: Any) -> None:
        if self.has_squares:
            _draw_marks(canvas, box, self._marks(state))
            return
        canvas.rect(box, theme.PAPER, theme.FAINT)
        with canvas.axes(box.inset(1)) as axes:
            self._own_picture(axes, state)
            scale = box.w / PAINTED_SIDE
            for text in axes.texts:
                text.set_fontsize(float(text.get_fontsize()) * scale)
            for line in axes.lines:
                line.set(lw=line.get_linewidth() * scale, ms=line.get_markersize() * scale)
            for dots in axes.collections:
                if hasattr(dots, "get_sizes"):
                    dots.set(sizes=dots.get_sizes() * scale**2)

    def _marks(self, state: Any) -> dict[Square, str]:
        rows = self.problem.board_rows(state)
        return {
            (y, x): "" if (text := str(mark).strip()) in EMPTY else text
            for y, row in enumerate(rows.splitlines() if isinstance(rows, str) else rows)
            for x, mark in enumerate(row)
        }


def _size(marks: Mapping[Square, str]) -> tuple[int, int]:
    rows, columns = zip((0, 0), *marks, strict=True)
    return max(rows) + 1, max(columns) + 1


def _longest(marks: Mapping[Square, str]) -> int:
    return max(map(len, marks.values()))


def _draw_marks(canvas: Canvas, box: Box, marks: Mapping[Square, str]) -> dict[Square, Box]:
    rows, columns = _size(marks)
    side = min(box.w / columns, box.h / rows, LARGEST_SQUARE)
    left, top = box.centre[0] - columns * side / 2, box.centre[1] - rows * side / 2
    boxes = {(y, x): Box(left + x * side, top + y * side, side, side) for y, x in marks}
    centres = [each.centre for each in boxes.values()]
    canvas.shape(theme.SQUARE, centres, side, theme.PAPER, theme.MUTED, 0.6)
    for centre, mark in zip(centres, marks.values(), strict=True):
        if mark in SHAPES:
            shape, colour = SHAPES[mark]
            canvas.shape(shape, centre, 0.55 * side, edge=colour, width=max(1.4, side / 14))
        elif mark:
            canvas.text(centre, mark, 0.55 * side, font="bold", room=side)
    return boxes
