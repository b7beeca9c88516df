"""The stepper with a sea that can be edited, and menus for the algorithm and the heuristic."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from ....limits.budget import Progress
from ....player.choose import path_scene
from ....player.drawing.board import Overlay, board_for
from ....player.drawing.canvas import Box, Canvas
from ....player.drawing.scene import Scene
from ....player.explorer import Chosen, Explorer
from ....player.paths.menus import algorithm_menu, is_informed, require_h
from ....player.paths.scene import SearchPanels
from ....player.paths.stepper import Stepper
from ....player.verbs import explorer_for
from ....player.widget import menu, repeating, slider
from ....search.contenders import as_search, listed_heuristics, name_of
from ....search.estimates import Heuristic
from ....search.tracing.runner import Search
from .. import Grid, Rescue, generate, parse
from ..strategies import STRATEGIES
from . import edits

HEURISTICS = {
    f"{code} {name_of(search.keywords['h'])}": search.keywords["h"]
    for code, search in STRATEGIES.items()
    if isinstance(search, partial) and "h" in search.keywords
}
FIRST_SEED = 7
ADVICE = "Try a smaller sea, or choose another algorithm or heuristic."
HEIGHT = 460  # leaves room on a projector for three rows of settings and a line of error
RANGES = {
    "rows": (5, 15),
    "columns": (5, 15),
    "capacity": (30, 100),
    "ships": (0, 12),
    "stations": (1, 8),
}
TOOLS = [
    ("adds or removes a ship", "ship"),
    ("adds or removes a station", "station"),
    ("moves the boat", "boat"),
    ("sets a ship's passengers", "passengers"),
]


class SeaAlone(SearchPanels):
    """The sea in the place where the stepper draws it, so that a user can go on clicking."""

    height = HEIGHT

    def __init__(self, grid: Grid) -> None:
        self.board = board_for(Rescue(grid))

    def caption(self, frame: int) -> str:
        return "Searching. You can go on editing the sea."

    def draw(self, canvas: Canvas, box: Box, frame: int) -> None:
        if room := self.boxes(canvas, box).get("board"):
            self.board.draw(canvas, room, Overlay([self.board.problem.root()]))


def amounts(grid: Grid) -> dict[str, int]:
    """What each slider should read."""
    values = (grid.rows, grid.columns, grid.capacity, len(grid.ships), len(grid.stations))
    return dict(zip(RANGES, values, strict=True))


class SeaExplorer(Explorer, Stepper):
    """A stepper that searches again whenever a setting changes."""

    def __init__(
        self,
        grid: Grid,
        search: Search,
        own: list[Heuristic],
        by: str,
        large_text: bool,
        **conventions: Any,
    ) -> None:
        self._conventions = conventions
        self._world = grid
        self._sliders = {name: slider(name, n, *RANGES[name]) for name, n in amounts(grid).items()}
        self._sliders["seed"] = slider("seed", FIRST_SEED, 0, 99)
        self._tool = menu("a click", TOOLS, "ship")
        style = {"description_width": "initial"}
        self._passengers = widgets.IntText(
            20, description="passengers", style=style, layout={"width": "145px", "flex": "none"}
        )
        self._text = widgets.Text(
            str(grid),
            description="grid",
            continuous_update=False,
            style=style,
            layout={"flex": "1 1 0", "width": "auto"},
        )
        heuristics = [*HEURISTICS.items(), *((name_of(h), h) for h in own)]
        h = heuristics[-1][1]
        if isinstance(search, partial) and search in STRATEGIES.values():
            h = h if own else search.keywords["h"]
            search = search.func
        algorithm, heuristic = algorithm_menu(Rescue(grid), search), menu("h", heuristics, h)
        algorithm.layout.width = heuristic.layout.width = "170px"
        self._choices = {"algorithm": algorithm, "h": heuristic}
        super().__init__(self._first_scene(), by, large_text)
        rows, columns, capacity, ships, stations, seed = self._sliders.values()
        self._history = [self._settings_now()]
        self._undo = self._button("Undo", self._take_back)
        self._undo.disabled = True
        repeating(self._undo)
        self._add_settings(rows, columns, capacity, algorithm)
        self._add_settings(ships, stations, seed, heuristic)
        self._add_settings(self._tool, self._passengers, self._text, self._undo)
        self._edit_on([rows, columns, seed], self._generated)
        self._edit_on([ships], lambda: edits.with_ships(self._world, ships.value, seed.value))
        self._edit_on(
            [stations], lambda: edits.with_stations(self._world, stations.value, seed.value)
        )
        self._edit_on([capacity], lambda: replace(self._world, capacity=capacity.value))
        self._edit_on([self._text], lambda: parse(self._text.value))
        self._on_click = self._clicked

    @property
    def grid(self) -> str:
        """The grid that is shown, as the course's grid string."""
        return str(self._world)

    def _build(self, chosen: Chosen, progress: Progress) -> Scene:
        problem, search = Rescue(chosen["world"]), chosen["algorithm"]
        options = {"h": chosen["h"]} if is_informed(search) else {}
        scene = path_scene(
            problem, search, progress=progress, advice=ADVICE, **options | self._conventions
        )
        scene.height = HEIGHT
        return scene

    def _update_controls(self) -> None:
        self._choices["h"].disabled = not is_informed(self._choices["algorithm"].value)

    def _settings_now(self) -> tuple[Grid, dict[Any, Any]]:
        """The sea, and the value of each control that can't be read from it."""
        controls = [self._sliders["seed"], *self._choices.values()]
        return self._world, {control: control.value for control in controls}

    def _run_again(self) -> None:
        if self._echoing:
            return
        if self._settings_now() != self._history[-1]:
            self._history.append(self._settings_now())
        self._undo.disabled = len(self._history) == 1
        self._say("")
        self._show(SeaAlone(self._world))
        super()._run_again()

    def _take_back(self) -> None:
        if len(self._history) > 1:  # the browser may send a click before it knows
            self._history.pop()
            self._world, values = self._history[-1]
            with self._quietly():
                for control, value in values.items():
                    control.value = value
                self._echo(accepted=True)
            self._run_again()

    def _echo(self, accepted: bool) -> None:
        for name, value in amounts(self._world).items():
            control, (least, most) = self._sliders[name], RANGES[name]
            control.min, control.max = min(least, value), max(most, value)
            control.value = value
        if accepted:  # a mistyped grid stays in the box, to be put right
            self._text.value = self.grid

    def _clicked(self, hotspot: tuple[str, Any]) -> None:
        kind, cell = hotspot
        if kind == "cell":
            grid, passengers = self._world, self._passengers.value
            tools = {
                "ship": lambda: edits.toggle_ship(grid, cell, passengers),
                "station": lambda: edits.toggle_station(grid, cell),
                "boat": lambda: replace(grid, boat=cell),
                "passengers": lambda: edits.set_passengers(grid, cell, passengers),
            }
            self._edit(tools[self._tool.value])

    def _generated(self) -> Grid:
        """A pasted grid may have stretched the sliders past what `generate` takes."""
        asked = {name: control.value for name, control in self._sliders.items()}
        capacity, ships = asked.pop("capacity"), asked.pop("ships")
        for side in ("rows", "columns"):
            least, most = RANGES[side]
            asked[side] = max(least, min(asked[side], most))
        grid = generate(ships=max(ships, 1), **asked)
        return replace(grid, capacity=capacity, ships=grid.ships[:ships])


@explorer_for.register(str | Grid | Rescue | None)
def explore_sea(
    grid: str | Grid | Rescue | None = None,
    strategy: str = "AS2",
    *,
    heuristics: Iterable[Heuristic] = (),
    by: str = "line",
    large_text: bool = False,
    ties: str | None = None,
    goal_test: str | None = None,
) -> SeaExplorer:
    if grid is None:
        grid = generate(FIRST_SEED, rows=6, columns=7, capacity=50, ships=2, stations=1)
    problem = grid if isinstance(grid, Rescue) else Rescue(grid)
    if type(problem) is not Rescue or problem.initial != Rescue(problem.grid).initial:
        raise TypeError(
            "explore makes a plain Rescue from each new grid, so it would lose what your "
            f"{type(problem).__name__} changes. Use stepper, or pass its grid"
        )
    search, own = as_search(problem, strategy), listed_heuristics(heuristics)
    require_h(search, own)
    return SeaExplorer(problem.grid, search, own, by, large_text, ties=ties, goal_test=goal_test)
