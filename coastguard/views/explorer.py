"""The stepper with sliders for the grid, and menus for the algorithm and the heuristic."""

from collections.abc import Iterable
from functools import partial

import ipywidgets as widgets

from ..lab.contenders import GENERAL, as_search, name_of
from ..search import astar, greedy
from ..search.problem import Heuristic
from ..search.runner import Search
from ..worlds.rescue import Grid, Rescue, parse_grid
from ..worlds.rescue.generate import gen_grid
from ..worlds.rescue.strategies import STRATEGIES
from .player import Builder, menu, slider
from .stepper import Stepper, trace_scene

ALGORITHMS = dict(
    zip(
        ["Breadth-first", "Depth-first", "Iterative deepening", "Uniform-cost", "Greedy", "A*"],
        GENERAL.values(),
        strict=True,
    )
)
HEURISTICS = {
    f"{code} {name_of(search.keywords['h'])}": search.keywords["h"]
    for code, search in STRATEGIES.items()
    if isinstance(search, partial) and "h" in search.keywords
}
FIRST_SEED = 7


class Explorer(Stepper):
    """A stepper that searches again whenever a setting changes."""

    def __init__(
        self, grid: Grid, search: Search, own: Iterable[Heuristic], by: str, large_text: bool
    ) -> None:
        self._grid = grid
        self._sliders = {
            "rows": slider("rows", min(max(grid.rows, 5), 15), 5, 15),
            "columns": slider("columns", min(max(grid.columns, 5), 15), 5, 15),
            "capacity": slider("capacity", min(max(grid.capacity, 30), 100), 30, 100),
            "ships": slider("ships", max(len(grid.ships), 1), 1, 12),
            "stations": slider("stations", len(grid.stations), 1, 8),
            "seed": slider("seed", FIRST_SEED, 0, 99),
        }
        heuristics = [*HEURISTICS.items(), *((name_of(h), h) for h in own)]
        h = heuristics[-1][1]
        if isinstance(search, partial):
            h = h if own else search.keywords["h"]
            search = search.func
        if search not in ALGORITHMS.values():
            raise ValueError(f"explore offers {', '.join(ALGORITHMS)}; for others, use stepper")
        self._algorithm = menu("", list(ALGORITHMS.items()), search)
        self._heuristic = menu("h", heuristics, h)
        super().__init__(self._builder()(True), by, large_text)
        sliders = list(self._sliders.values())
        narrow = "<style>.coastguard-row .widget-readout {min-width: 30px}</style>"
        self._add_row(*sliders[:3], self._algorithm, widgets.HTML(narrow))
        self._add_row(*sliders[3:], self._heuristic)
        self._algorithm.layout.width = self._heuristic.layout.width = "170px"
        self._settings.add_class("coastguard-row")
        self._watch(sliders, self._generate)
        self._watch([self._algorithm, self._heuristic], self._search_again)

    @property
    def grid(self) -> str:
        """The grid that is shown, as the course's grid string."""
        return str(self._grid)

    def _builder(self) -> Builder:
        problem, search = Rescue(self._grid), self._algorithm.value
        informed = search in (greedy, astar)
        self._heuristic.disabled = not informed
        options = {"h": self._heuristic.value} if informed else {}
        return lambda progress: trace_scene(problem, search, progress=progress, **options)

    def _search_again(self) -> None:
        self._rebuild(self._builder())

    def _generate(self) -> None:
        try:
            grid = gen_grid(**{name: control.value for name, control in self._sliders.items()})
        except ValueError as error:
            self._say(str(error))
        else:
            self._grid = parse_grid(grid)
            self._search_again()


def explore(
    grid: str | Grid | None = None,
    strategy: str = "AS2",
    *,
    heuristics: Iterable[Heuristic] = (),
    by: str = "line",
    large_text: bool = False,
) -> Explorer:
    """Step through any strategy on any grid. Your own `heuristics` join the menu.

    >>> explore("5,5;50;0,0;0,2;0,1,10;").result.cost
    (1, 0)
    """
    if grid is None:
        grid = gen_grid(FIRST_SEED, rows=6, columns=7, capacity=50, ships=2, stations=1)
    problem = Rescue(grid)
    own = [heuristics] if callable(heuristics) else list(heuristics)
    return Explorer(problem.grid, as_search(problem, strategy), own, by, large_text)
