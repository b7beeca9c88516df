"""A maze with its controls: change it, and the agent learns it."""

from collections.abc import Sequence
from os import PathLike

import ipywidgets as widgets

from ....limits.budget import LONGEST_WAIT, Budget, LimitReached, Progress
from ....limits.guard import Exited, Overran, guarded
from ....limits.processes.failures import Failure
from ....player.drawing.scene import Scene
from ....player.explorer import Chosen, Explorer
from ....player.verbs import explorer_for
from ....player.widget import menu, repeating, slider
from ....search.result import SearchStopped
from .. import Escape, Maze, Memory, generate, learn, parse
from ..attempts import Attempt, Sensor
from ..compass import Cell
from .scenes import AttemptsScene, SideBySide, first_and_last, maze_scene

BRUSHES = [("wall", "#"), ("monster", "M"), ("entrance", "S"), ("exit", "E")]
EVERY, FIRST_AND_LAST = "every attempt", "first and last"
SECONDS, SPARE_SECONDS = 20, 2
STYLE = "<style>.coastguard-maze textarea {font: 13px/1.1 monospace; white-space: pre}</style>"


class MazeExplorer(Explorer):
    """`maze` is the maze as it has been edited, and `attempts` is how the agent learned it."""

    def __init__(
        self,
        maze: Maze,
        memory: Memory | None,
        sensors: Sensor | Sequence[Sensor],
        fog: bool,
        large_text: bool,
    ) -> None:
        self._world, self._memory, self._sensors = maze, memory, sensors
        self._learned: tuple[Maze | None, list[Attempt]] = None, []
        self._sliders = {
            "seed": slider("seed", 0, 0, 99),
            "size": slider("size", max(3, *maze.shape), 3, 40),
            "monsters": slider("monsters", len(maze.monsters), 0, 60),
            "openness": slider("openness", 0.1, 0, 1, 0.05),
        }
        self._history = [(maze, self._readings())]  # the last is the maze that is shown
        self._text = widgets.Textarea(
            str(maze),
            description="maze",
            continuous_update=False,
            style={"description_width": "initial"},
            layout={"width": "auto", "height": "44px", "flex": "1 1 175px"},
        )
        self._brush = menu("a click sets", BRUSHES, "#")
        view = menu("show", [EVERY, FIRST_AND_LAST], EVERY)
        thick = widgets.Checkbox(
            fog, description="thick fog", indent=False, layout={"width": "auto", "flex": "none"}
        )
        self._choices = {"view": view, "fog": thick}
        self._undo = self._button("Undo", self._take_back, "Go back to the maze before")
        self._undo.disabled = True
        super().__init__(self._first_scene(), large_text)
        skip = self._button("End of attempt", self._to_next_end, "Skip to how the attempt ends")
        repeating(self._undo)
        self._add_to_transport(skip)
        self._add_settings(*self._sliders.values())
        style = widgets.HTML(STYLE, layout={"display": "none"})
        self._add_settings(self._brush, self._undo, view, thick, self._text, style)
        self._settings.add_class("coastguard-maze")
        self._edit_on(list(self._sliders.values()), self._generated)
        self._edit_on([self._text], lambda: parse(self._text.value))
        self._on_click = self._clicked

    @property
    def maze(self) -> Maze:
        return self._world

    @property
    def attempts(self) -> list[Attempt]:
        learned, attempts = self._learned
        return attempts if learned == self.maze else []

    def _build(self, chosen: Chosen, progress: Progress) -> Scene:
        maze, (learned, attempts) = chosen["world"], self._learned
        if learned != maze:
            memory = Memory() if self._memory is None else self._memory
            try:
                attempts = guarded(
                    lambda: learn(
                        maze, memory, sensors=self._sensors, time_limit=SECONDS, progress=progress
                    ),
                    SECONDS + SPARE_SECONDS,
                    Budget(progress=False).look,
                    LONGEST_WAIT,
                )
            except SearchStopped:
                return maze_scene(maze, "This is too much to learn here. Try fewer monsters.")
            except (Exception, LimitReached) as stop:
                is_first = not callable(progress)
                if is_first and not isinstance(stop, Overran | Exited | LimitReached):
                    raise  # so that it stops the cell
                scene = maze_scene(maze, "The agent could not finish.")
                scene.error = str(Failure.of(stop))
                return scene
            if maze == self.maze:
                self._learned = maze, attempts
        if chosen["view"] == EVERY:
            return AttemptsScene(attempts, chosen["fog"])
        return SideBySide(first_and_last(attempts), chosen["fog"])

    def _opening_frame(self) -> int:
        """If only the fog has changed, stay at this frame."""
        same_view = isinstance(self._scene, AttemptsScene) == (self._chosen()["view"] == EVERY)
        return self.frame if self.attempts and same_view else -1

    def _edited(self, before: Maze) -> None:
        self._show(maze_scene(self.maze, "The agent is learning this maze."))
        super()._edited(before)

    def _readings(self) -> dict[str, float]:
        """What the sliders should read for the maze that is shown."""
        readings = {name: each.value for name, each in self._sliders.items()}
        return readings | {"size": max(3, *self.maze.shape), "monsters": len(self.maze.monsters)}

    def _echo(self, accepted: bool) -> None:
        if accepted:  # a mistyped maze stays in the box, to be put right
            self._text.value = str(self.maze)
            if self._history[-1][0] == self.maze:
                self._history.pop()
            self._history.append((self.maze, self._readings()))
        self._undo.disabled = len(self._history) == 1
        self._set_sliders()

    def _set_sliders(self) -> None:
        for name, value in self._history[-1][1].items():
            self._sliders[name].max = max(value, self._sliders[name].max)
            self._sliders[name].value = value

    def _take_back(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            with self._quietly():
                self._set_sliders()
            self._edit(lambda: self._history[-1][0])

    def _generated(self) -> Maze:
        seed, size, monsters, openness = (each.value for each in self._sliders.values())
        return generate(seed, size, size, monsters, openness)

    def _clicked(self, hotspot: tuple[str, Cell]) -> None:
        """A second click clears a wall or a monster."""
        cell, symbol = hotspot[1], self._brush.value
        clears = self.maze[cell] == symbol and symbol in "#M"
        self._edit(lambda: self.maze.edited(cell, "." if clears else symbol))

    def _to_next_end(self) -> None:
        starts = self._scene.starts if isinstance(self._scene, AttemptsScene) else []
        self._go_to_next(start - 1 for start in starts)


@explorer_for.register(Maze | Attempt | Escape)
def explore_maze(
    maze: Maze | Attempt | Escape,
    *,
    memory: Memory | str | PathLike[str] | None = None,
    sensors: Sensor | Sequence[Sensor] = (),
    fog: bool = False,
    large_text: bool = False,
) -> MazeExplorer:
    """With no `memory` the agent learns each maze afresh, and `maze.memory` is left alone."""
    if memory is not None and not isinstance(memory, Memory):
        memory = Memory(memory)
    maze = maze if isinstance(maze, Maze) else maze.maze
    return MazeExplorer(maze, memory, sensors, fog, large_text)
