"""Two to four searches side by side, one expansion to a frame."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from ..._help import with_help
from ...search import Outcome, Result
from ...search.contenders import Strategies, contenders, listed_heuristics
from ...search.estimates import Heuristic
from ...search.games import Game
from ...search.profiles import as_problem, profile_of
from ...search.tracing.runner import uninterrupted
from ...search.tracing.timeline import Moment
from ...search.tracing.trace import Event
from ..choose import path_scene
from ..drawing.board import amount, plural
from ..drawing.canvas import Box, Canvas
from ..drawing.scene import FULL_HEIGHT, Scene, is_narrow, lanes_in
from ..games.race import GameRaceScene, game_lanes
from ..lane import FRAMES_TO_PLAY, UNSOLVED, AnyLane
from ..showing import Panels, with_panels
from ..widget import Player
from .scene import SearchScene, waiting_note

COUNTS_WIDTH = 124


class Lane(AnyLane):
    """One search. Frame n shows it after n expansions, and frame `finish` shows how it ended."""

    search: SearchScene
    result: Result

    def __init__(self, name: str, search: SearchScene) -> None:
        self.name, self.search, self.result = name, search, search.result
        title = search.algorithm.title.removesuffix(" search") if search.algorithm else name
        self.title = name if title in name else f"{title} ({name})"
        steps, visits = search.trace.steps, search.trace.visits
        self.expansions = [t for t, step in enumerate(steps) if step.event is Event.EXPAND]
        self.finish = len(self.expansions)
        children = [visits[steps[t].visit].children for t in self.expansions]
        self.generated = list(accumulate(children, initial=self.result.generated - sum(children)))

    def step(self, frame: int) -> int:
        """The step of the trace at which this frame's expansion has added all its children."""
        steps, timeline = self.search.trace.steps, self.search.timeline
        if frame >= self.finish:
            return len(steps) - 1
        if frame == 0:
            return 0
        step = self.expansions[frame - 1]
        end = min(timeline.next_pop(step), self.expansions[frame])
        this_pass = timeline.pass_at(step)
        changes = (t for t in range(step, end) if steps[t].event is not Event.NOT_GOAL)
        return max(t for t in changes if timeline.pass_at(t) is this_pass)

    def verdict(self) -> str:
        if self.result.plan is None:
            return UNSOLVED[self.result.outcome]
        if self.result.outcome is not Outcome.SOLVED:
            return f"Stopped: cost {amount(self.result.cost)} so far"
        return f"Cost {amount(self.result.cost)} in {plural(len(self.result.plan), 'action')}"

    def ending(self) -> str:
        how = "was stopped, with a plan," if self.result.solved else "ended with no plan"
        if self.result.outcome is Outcome.SOLVED:
            how = "finished"
        sentence = f"{self.name} {how} after {self.finish:,}."
        if self.result.outcome is Outcome.ERROR:
            return f"{sentence} {self.result.message}"
        return sentence

    def counts(self, frame: int, moment: Moment) -> list[str]:
        done = min(frame, self.finish)
        counts = [f"{done:,} expanded", f"{self.generated[done]:,} generated", waiting_note(moment)]
        return [count for count in counts if count]


class RaceScene(Scene):
    height = FULL_HEIGHT
    panels = ("board", "tree")
    unit = "expansion"
    milliseconds = 300

    def __init__(self, lanes: list[Lane]) -> None:
        self.lanes = lanes
        self.stride = max(1, len(self) // FRAMES_TO_PLAY)

    def __len__(self) -> int:
        return max(lane.finish for lane in self.lanes) + 1

    def caption(self, frame: int) -> str:
        by_finish = sorted(self.lanes, key=lambda lane: lane.finish)
        ended = [lane.ending() for lane in by_finish if lane.finish <= frame]
        return f"{plural(frame, 'expansion')}. {' '.join(ended) or 'All are still searching.'}"

    def left_out(self, large_text: bool) -> set[str]:
        lanes, board = len(self.lanes), self.lanes[0].search.board
        return {"tree"} if large_text or lanes == 4 or (lanes == 2 and board.needs_room) else set()

    def panel_height(self, name: str) -> float:
        if name == "tree":
            return 160
        return 380 if self.lanes[0].search.board.needs_room else 290

    def stack_height(self) -> float:
        return len(self.lanes) * (70 + super().stack_height())

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        if len(self.lanes) < 4 or is_narrow(canvas):
            boxes = lanes_in(canvas, box, len(self.lanes), gap=8)
        else:
            boxes = [half for row in box.rows(1, 1) for half in row.columns(1, 1, gap=8)]
        for lane, room in zip(self.lanes, boxes, strict=True):
            self._draw_lane(canvas, room, lane, frame)

    def _draw_lane(self, canvas: Canvas, box: Box, lane: Lane, frame: int) -> None:
        search, lanes = lane.search, len(self.lanes)
        moment = search.timeline.at(lane.step(frame))
        body = lane.draw_head(canvas, box, frame, narrow=lanes == 3 or is_narrow(canvas))
        counts = lane.counts(frame, moment)
        if lanes == 2 or is_narrow(canvas):
            strip, body = body.cut_top(20)
            counts = [" · ".join(counts)]
        elif lanes == 3:
            strip, body = body.cut_top(54)
        else:
            strip, body = body.columns(COUNTS_WIDTH, 300, gap=4)
        for row, count in enumerate(counts):
            canvas.text((strip.x, strip.y + 10 + 17 * row), count, 13, align=0, room=strip.w)
        boxes = self.arrange(canvas, body, (1, {"board": 68, "tree": 32}))
        if "tree" in boxes:
            search.tree.draw(canvas, boxes["tree"], moment)
        if "board" in boxes:
            search.draw_board(canvas, boxes["board"], moment, brief=lanes > 2)


class Race(Player):
    """A player for several searches at once. Frame n shows each after n expansions.

    In a game, it shows each after n nodes are generated.
    """

    def __init__(self, lanes: list[Any], large_text: bool = False) -> None:
        self._lanes = lanes
        scene = RaceScene(lanes) if isinstance(lanes[0], Lane) else GameRaceScene(lanes)
        super().__init__(scene, large_text)
        finishes = sorted(lane.finish for lane in lanes)
        self._add_to_transport(self._button("Next finish", lambda: self._go_to_next(finishes)))

    @property
    def results(self) -> dict[str, Any]:
        """What each search returned, by the name of its lane."""
        return {lane.name: lane.result for lane in self._lanes}


@with_help
def race(
    problem: Any,
    strategies: Strategies = None,
    *,
    heuristics: Iterable[Heuristic] = (),
    large_text: bool = False,
    panels: Panels = None,
    **limits: Any,
) -> Race:
    """Race two to four searches on one slider.

    With no strategies and no heuristics, breadth-first, uniform-cost, greedy and A* race.
    In a game, minimax and alpha-beta do.

    problem: any `Problem` or `Game`, or a grid string.
    limits: `max_nodes` and the other limits; and `ties` and `goal_test`, as for `worksheet`.
        A game also takes `state`, `cutoff`, `estimate` and its searches' other options.

    >>> from coastguard.worlds.graph import romania
    >>> race(romania(), "UC AS").at(5).caption
    '5 expansions. AS finished after 5.'
    """
    if isinstance(problem, Game):
        raced = game_lanes(problem, strategies, heuristics, limits)
        return with_panels(Race(raced, large_text), panels)
    problem = as_problem(problem)
    heuristics = listed_heuristics(heuristics)
    if strategies is None and not heuristics:
        strategies = profile_of(problem).raced
    searches = contenders(problem, strategies, heuristics)
    if not 2 <= len(searches) <= 4:
        raise ValueError(
            f"a race takes two to four strategies and heuristics in all, not {len(searches)}"
        )
    lanes = []
    for name, search in searches.items():
        lanes.append(Lane(name, path_scene(problem, search, **limits)))
        uninterrupted(lanes[-1].result)
    return with_panels(Race(lanes, large_text), panels)
