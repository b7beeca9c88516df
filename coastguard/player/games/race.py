"""Game searches side by side, one node to a frame."""

from typing import Any

from ...search import Outcome
from ...search.contenders import Strategies
from ...search.games import Game
from ...search.tracing.runner import uninterrupted
from ..choose import game_scene
from ..drawing.board import plural, shorten
from ..drawing.canvas import Box, Canvas
from ..drawing.scene import FULL_HEIGHT, Scene, is_narrow, lanes_in
from ..lane import FRAMES_TO_PLAY, UNSOLVED, AnyLane
from .history import written
from .scene import GameScene, panels_of
from .searches import named
from .tree import GameTree


class GameLane(AnyLane):
    """Frame n shows a search when it has generated n nodes, and is about to generate another."""

    def __init__(self, name: str, search: GameScene) -> None:
        self.name, self.search, self.result = name, search, search.result
        is_said = name.lower().replace("_", "-") in search.title.lower().replace("_", "-")
        self.title = search.title if is_said else f"{search.title} ({name})"
        self.steps = [call.began - 1 for call in search.trace.calls if call.parent is not None]
        self.finish = len(self.steps)
        self.steps.append(len(search.trace) - 1)

    def verdict(self) -> str:
        if self.result.outcome is not Outcome.SOLVED:
            return UNSOLVED[self.result.outcome]
        if self.result.value is None:
            return "Finished"
        choice = "" if self.result.action is None else f", by “{shorten(self.result.action, 14)}”"
        return f"Value {written(self.result.value)}{choice}"

    def ending(self) -> str:
        how = "finished" if self.result.outcome is Outcome.SOLVED else "was stopped"
        why = f" {self.result.message}" if self.result.outcome is Outcome.ERROR else ""
        return f"{self.name} {how} after {self.finish:,}.{why}"


class GameRaceScene(Scene):
    height, unit, milliseconds = FULL_HEIGHT, "node", 300

    def __init__(self, lanes: list[GameLane]) -> None:
        self.lanes = lanes
        self.panels = panels_of(lanes[0].search.board)[:-1]
        self.stride = max(1, len(self) // FRAMES_TO_PLAY)

    def __len__(self) -> int:
        return max(lane.finish for lane in self.lanes) + 1

    def caption(self, frame: int) -> str:
        ended = [
            each for each in sorted(self.lanes, key=lambda e: e.finish) if each.finish <= frame
        ]
        said = " ".join(lane.ending() for lane in ended) or "All are still searching."
        if any(lane.result.outcome is Outcome.LIMIT for lane in ended):
            said += " Pass a later state, a lower cutoff, or a larger max_nodes and time_limit."
        return f"{plural(frame, 'node')} generated. {said}"

    def left_out(self, large_text: bool) -> set[str]:
        return {"board"}

    def panel_height(self, name: str) -> float:
        return 420 if name == "tree" else 180

    def stack_height(self) -> float:
        return len(self.lanes) * (50 + super().stack_height())

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        if len(self.lanes) == 2 or is_narrow(canvas):
            boxes = lanes_in(canvas, box, len(self.lanes), gap=8)
        else:
            boxes = [half for row in box.rows(1, 1) for half in row.columns(1, 1, gap=8)]
        for lane, room in zip(self.lanes, boxes, strict=False):
            search, step = lane.search, lane.steps[min(frame, lane.finish)]
            number = search.trace.steps[step].call
            body = lane.draw_head(canvas, room, frame, is_narrow(canvas))
            panels = self.arrange(canvas, body, (1, dict.fromkeys(self.panels, 1) | {"tree": 2}))
            if "board" in panels:
                search.board.draw_state(canvas, panels["board"], search.trace.calls[number].state)
            if "tree" in panels:
                tree = GameTree(canvas, search.history, number, step, board=search.board)
                tree.draw(panels["tree"])


def game_lanes(
    game: Game, strategies: Strategies, heuristics: Any, options: dict[str, Any]
) -> list[GameLane]:
    searches = named(game, strategies, heuristics, options.get("state"))
    if not 2 <= len(searches) <= 4:
        raise ValueError(f"a race takes two to four searches, not {len(searches)}")
    lanes = []
    for name, search in searches.items():
        if not isinstance(scene := game_scene(game, search, **options), GameScene):
            raise ValueError(f"{name} counts playouts, not nodes, so it can't race: use compare")
        uninterrupted(scene.result)
        lanes.append(GameLane(name, scene))
    return lanes
