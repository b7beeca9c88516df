"""A position in the champion's look-ahead, drawn on the maze."""

from ....player.drawing.board import Board, board_for
from ....player.drawing.canvas import Box, Canvas
from ..rules import Agent
from ..teams.champion.chasing import Chase, Position
from .arena import Arena


@board_for.register(Chase)
class ChaseBoard(Board):
    pictured = True

    def draw_state(self, canvas: Canvas, body: Box, state: Position) -> None:
        view, start = self.problem.view, self.problem.initial.invader
        agents = list(view.state.agents)
        seen_at = {agents[i] and agents[i].cell: i for i in (3 - view.team, 1 - view.team)}
        invader = seen_at.get(start, seen_at.get(None, 1 - view.team))  # or else it is a guess
        agents[view.index] = view.me._replace(cell=state.ghost)
        agents[invader] = Agent(state.invader, carrying=self.problem.load + len(state.eaten))
        food = view.state.food.difference(state.eaten)
        Arena(canvas, body, view.layout).draw(view.state._replace(agents=tuple(agents), food=food))
