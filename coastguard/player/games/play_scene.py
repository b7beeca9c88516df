"""A game in play, a move to a frame: the position, the moves on offer, and the search's tree."""

from typing import NamedTuple

from ..drawing import theme
from ..drawing.board import board_for, shorten
from ..drawing.canvas import Box, Canvas
from ..drawing.scene import FULL_HEIGHT, SETTINGS_HEIGHT, Scene
from .board import GameBoard
from .play import Play
from .thought import NO_TREE_YET, TOO_LARGE, draw_no_tree

IN_A_ROW, MOST_OFFERED, OFFER_HEIGHT = 4, 16, 34


class Offer(NamedTuple):
    """A hotspot that plays the action with this number."""

    number: int


class PlayScene(Scene):
    unit, milliseconds, height = "move", 1500, FULL_HEIGHT - SETTINGS_HEIGHT
    panels = "board", "tree"

    def __init__(self, play: Play) -> None:
        self.play, self.positions, self.error = play, play.positions, play.error
        self.board = board_for(play.game)

    def __len__(self) -> int:
        return len(self.positions)

    def caption(self, frame: int) -> str:
        prompt = f" Your move, as {self.positions[frame].status}."
        return self.saved_caption(frame) + (prompt if self.play.awaits_person(frame) else "")

    def saved_caption(self, frame: int) -> str:
        here = self.positions[frame]
        if here.is_over:
            return f"{here.said} The game is over, and {here.status}."
        return f"{here.said} {self.play.stopped if frame == len(self) - 1 else ''}".strip()

    def last_searched(self, frame: int) -> int:
        """The number of the latest move that a search chose, or 0."""
        return next((n for n in range(frame, 0, -1) if self.positions[n].search), 0)

    def panel_height(self, name: str) -> float:
        return 460 if name == "tree" else 340

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        panels = self.arrange(canvas, box, (35, {"board": 1}), (65, {"tree": 1}))
        if "board" in panels:
            self._draw_position(canvas, panels["board"], frame)
        if "tree" in panels and not (self.error and frame == len(self) - 1):
            move = self.last_searched(frame)
            if thought := self.positions[move].thought:
                thought.draw(canvas, panels["tree"], move)
            else:
                draw_no_tree(canvas, panels["tree"], TOO_LARGE if move else NO_TREE_YET)

    def _draw_position(self, canvas: Canvas, box: Box, frame: int) -> None:
        here, board = self.positions[frame], self.board
        body = canvas.titled(box, "Game over" if here.is_over else f"{here.status} to move")
        count = len(here.actions) if self.play.awaits_person(frame) else 0
        if isinstance(board, GameBoard) and board.has_squares:
            moves = board.moves(here.state) if count else {}
            spots = {square: Offer(number) for square, (number, _) in moves.items()}
            if len({*spots.values()}) < count:
                body = self._draw_offers(canvas, body, frame)
            board.draw_squares(canvas, body, here.state, spots)
        else:
            body = self._draw_offers(canvas, body, frame) if count else body
            board.draw_state(canvas, body, here.state)

    def _draw_offers(self, canvas: Canvas, box: Box, frame: int) -> Box:
        """At the foot of `box`. Returns the room that is left."""
        actions = self.positions[frame].actions
        if len(actions) > MOST_OFFERED:
            body, foot = box.cut_top(-OFFER_HEIGHT)
            canvas.text(foot.centre, "Choose in the menu of moves.", 13, theme.MUTED, room=foot.w)
            return body
        across = min(len(actions), IN_A_ROW)
        rows = -(-len(actions) // across)
        body, foot = box.cut_top(-OFFER_HEIGHT * rows)
        lines = foot.inset(0, 2).rows(*[1] * rows, gap=4)
        places = [place for line in lines for place in line.columns(*[1] * across, gap=4)]
        for number, (action, place) in enumerate(zip(actions, places, strict=False)):
            canvas.rect(place, theme.PAPER, theme.ORANGE, 2)
            canvas.text(place.centre, shorten(action, 30), 15, room=place.w - 6)
            canvas.hotspots.append((place, Offer(number)))
        return body
