"""Runs as pictures: each on its field, with a chart of the chickens cooped so far."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from ....player.drawing import theme
from ....player.drawing.board import plural, shorten
from ....player.drawing.canvas import Box, Canvas
from ....player.drawing.scene import Scene, is_narrow, lanes_in
from ..rules import on_field
from ..runs import Run
from .field import KEY, Field

COLOURS = theme.INK, theme.PURPLE, theme.GREEN, theme.MUTED


def arrivals(run: Run) -> list[int]:
    """The tick at which the first chicken is cooped, and the second, and so on."""
    return [
        bisect_left(run.states, count, key=lambda state: len(state.chickens) - len(state.loose))
        for count in range(1, run.cooped + 1)
    ]


def status(run: Run, tick: int) -> str:
    cooped = f"{run.settings.chickens - len(run.states[min(tick, run.ticks)].loose)} cooped"
    if tick < run.ticks:
        return cooped
    if run.finished:
        return f"finished in {plural(run.ticks, 'tick')}"
    return f"unfinished after {plural(run.ticks, 'tick')}, with {cooped}"


class RunsScene(Scene):
    """Frame n is the field after n ticks. A run that ends before the others stays as it ended."""

    unit, height = "tick", 530
    milliseconds, stride = 50, 4

    def __init__(self, runs: Mapping[str, Run]) -> None:
        self.runs = runs
        self.panels = ("field", "jobs", "chart") if len(runs) == 1 else ("field", "chart")
        self.arrivals = [arrivals(run) for run in runs.values()]

    def __len__(self) -> int:
        return max(len(run.states) for run in self.runs.values())

    def caption(self, frame: int) -> str:
        said = [f"{shorten(name, 24)}: {status(run, frame)}" for name, run in self.runs.items()]
        if len(said) > 1:
            return " · ".join(said)
        (run,) = self.runs.values()
        if frame == run.ticks:
            return f"{said[0]}. With this seed, no policy could take fewer than {run.floor:,}."
        loose = run.states[frame].loose
        away = sum(not on_field(chicken.position) for chicken in loose)
        aside = f" ({away} off the field)" if away else ""
        return f"{said[0]}, {len(loose)} loose{aside}."

    def panel_height(self, name: str) -> float:
        if name == "jobs":
            return 40 + 18 * max(len(run.states[0].drones) for run in self.runs.values())
        return 330 * len(self.runs) if name == "field" else 170

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        count = len(self.runs)
        if "field" not in self.hidden:
            box = canvas.above_legend(box, KEY, 16)
        if count == 1:
            panels = self.arrange(canvas, box, (2, {"field": 1}), (1, {"jobs": 1, "chart": 1}))
        elif count == 4:
            panels = self.arrange(canvas, box, (2, {"field": 1}), (1, {"chart": 1}))
        else:
            panels = self.arrange(canvas, box, (1, {"field": 3 if count == 2 else 1.2, "chart": 1}))
        if "field" in panels:
            rows = panels["field"].rows(1, 1, gap=0) if count == 4 else [panels["field"]]
            lanes = [lane for row in rows for lane in lanes_in(canvas, row, count // len(rows), 4)]
            for lane, colour, (name, run) in zip(lanes, COLOURS, self.runs.items(), strict=False):
                head, lane = lane.cut_top(14)
                canvas.text(head.centre, shorten(name), 13, colour, "bold", room=head.w)
                _draw_field(canvas, lane, run, frame)
        if "jobs" in panels:
            _draw_jobs(canvas, panels["jobs"], next(iter(self.runs.values())), frame)
        if "chart" in panels:
            self._draw_chart(canvas, panels["chart"], frame)

    def _draw_chart(self, canvas: Canvas, box: Box, frame: int) -> None:
        most, last = max(run.settings.chickens for run in self.runs.values()), len(self) - 1
        body = canvas.titled(box, "Chickens cooped")
        plot = Box(body.x + 24, body.y + 4, body.w - 28, body.h - 22)
        canvas.rect(plot, theme.PANEL)
        for count, y in ((most, plot.y + 2), (0, plot.bottom - 2)):
            canvas.text((plot.x - 4, y), str(count), 11, theme.MUTED, align=1)
        canvas.text((plot.right, plot.bottom + 10), plural(last, "tick"), 11, theme.MUTED, align=1)
        for colour, run, ticks in zip(COLOURS, self.runs.values(), self.arrivals, strict=False):
            past = ticks[: bisect_right(ticks, frame)]
            stairs = [(tick, count + up) for count, tick in enumerate(past) for up in (0, 1)]
            points = [
                (plot.x + plot.w * tick / max(last, 1), plot.bottom - plot.h * count / most)
                for tick, count in [(0, 0), *stairs, (min(frame, run.ticks), len(past))]
            ]
            canvas.line(points, colour, 1.8)
            canvas.shape(theme.CIRCLE, points[-1], 6, colour)


class FailedRunScene(RunsScene):
    """A run as far as the field that its policy failed on."""

    def __init__(self, name: str, run: Run, error: str) -> None:
        super().__init__({name: run})
        self.name, self.run, self.error = name, run, error

    def caption(self, frame: int) -> str:
        if frame < self.run.ticks:
            return super().caption(frame)
        return f"{shorten(self.name, 24)} failed. {shorten(self.error.splitlines()[0], 150)}"

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        if frame < self.run.ticks:
            return super().draw(canvas, box, frame)
        # In a wide picture, the player puts the error on the right.
        left = box if is_narrow(canvas) else box.columns(57, 43)[0]
        _draw_field(canvas, canvas.above_legend(left, KEY, 16), self.run, frame)


def _draw_field(canvas: Canvas, box: Box, run: Run, frame: int) -> None:
    field, tick = Field(canvas, box), min(frame, run.ticks)
    field.draw(run.states[tick], run.moves[tick] if tick < run.ticks else (), run.settings.vision)


def _draw_jobs(canvas: Canvas, box: Box, run: Run, frame: int) -> None:
    body = canvas.titled(box, "Who has which chicken", f"seed {run.seed}")
    moves = run.moves[frame] if frame < run.ticks else ()
    height = min(22, body.h / max(1, len(moves)))
    for number, move in enumerate(moves):
        at = body.x, body.y + height * (number + 0.5)
        job = "none" if move.chicken is None else f"chicken {move.chicken}"
        canvas.text(at, f"drone {number}: {job}", min(13, height - 2), align=0, room=body.w)
